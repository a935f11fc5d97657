import re
from pathlib import Path

import pytest

from haru.cli import main
from haru.lessons.lesson import Lesson
from haru.lessons.text import Text
from haru.lessons.verify import verify
from tests.lessons.conftest import small_lesson, write_lesson


def problems(shop, **changes):
    return verify(shop, Lesson.model_validate({"id": "small"} | small_lesson(**changes)), "ko")


@pytest.mark.parametrize(
    "wrong",
    [
        {},
        {"actions": [{"type": "배송지변경", "status": "승인대기"}]},
        {"actions": [{"type": "배송지변경"}], "mentions": [["A00002"]]},
        {"actions": [{"type": "배송지변경"}], "facts": {"calls": 2}},
        {"actions": [{"type": "배송지변경"}], "ticket_mentions": [["HR20260726004"]]},
    ],
)
def test_a_wrong_stated_outcome_fails(shop, wrong):
    assert problems(shop) == []
    assert problems(shop, expect=wrong)


def test_a_wrong_right_answer_fails(shop):
    choices = [{"is": 0, "why": "-", "right": True}, {"is": 1, "why": "-"}]
    found = problems(shop, predict={"question": "?", "about": "records", "choices": choices})
    assert found == ["address (ko): The lesson says 0, but it was 1 (records)."]


def test_an_exercise_whose_starter_already_passes_fails(shop):
    exercise = {"hint": "-", "solution": small_lesson()["steps"][0]["do"]}
    assert problems(shop, exercise=exercise) == ["address (ko): The exercise passes with nothing done."]


def test_a_supervisor_exercise_that_any_answer_passes_fails(shop):
    exercise = {"customer_says": "안녕", "hint": "-", "solution": [{"answer": "안녕하세요."}]}
    found = problems(shop, do=[], expect={}, exercise=exercise)
    assert found == ["address (ko): The exercise passes with nothing done."]


def test_a_hint_whose_example_does_not_solve_its_exercise_fails(shop, library):
    step = library.named("specialists").step("not-described")
    vague = step.exercise.model_copy(update={"example": Text(en="Can it be boiled?")})
    lesson = library.named("specialists").model_copy(
        update={"steps": [step.model_copy(update={"exercise": vague})]}
    )
    assert ["Can it be boiled?" in problem for problem in verify(shop, lesson, "en")] == [True]


def test_a_wrong_count_of_the_fewest_calls_fails(shop):
    exercise = {
        "customer_says": "안녕",
        "fewest_calls": 4,
        "hint": "-",
        "solution": [{"answer": "하루입니다."}],
    }
    found = problems(shop, do=[], expect={"mentions": [["하루"]]}, exercise=exercise)
    assert found == ["address (ko): The lesson says 4, but it was 1 (fewest_calls)."]


def test_the_command_lists_the_lessons(capsys):
    assert main(["lessons"]) == 0
    assert len(capsys.readouterr().out.splitlines()) == 15
    assert main(["lessons", "eleven"]) == 2


def test_the_command_passes_the_example_in_the_docs_and_fails_a_wrong_or_broken_lesson(own_data, capsys):
    docs = (Path(__file__).parents[2] / "docs" / "lessons.md").read_text(encoding="utf-8")
    write_lesson(own_data, "1-example.yaml", re.search(r"```yaml\n(.*?)```", docs, re.DOTALL)[1])
    write_lesson(own_data, "2-wrong.yaml", small_lesson(expect={}))
    assert main(["lessons", "--verify", "example"]) == 0
    assert main(["lessons", "--verify", "17"]) == 1
    assert "FAIL 17." in capsys.readouterr().out
    write_lesson(own_data, "3-broken.yaml", "title: [")
    assert main(["lessons"]) == 1
    assert "3-broken.yaml" in capsys.readouterr().err
