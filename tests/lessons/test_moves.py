"""The moves that pause a run, add a specialist, search a turn or test it."""

import json
import re

import pytest
from pydantic import ValidationError

from haru.lab.scenarios import Scenario
from haru.lessons import marking
from haru.lessons.lesson import Lesson
from haru.lessons.measures import measure
from haru.lessons.moves import Resume
from haru.lessons.player import Player
from haru.lessons.text import Text
from haru.lessons.verify import verify
from haru.wiring import Setup
from haru.wording import LANGUAGES
from tests.lessons.conftest import small_lesson

SAY = {"say": "안녕하세요"}
PAUSED = SAY | {"pause": True}
TABLE = "쿠폰,코드\n여름맞이,SUMMER10"
COUPON = {"specialist": "coupon", "name": "쿠폰", "description": "쿠폰 조회", "prompt": "-", "table": TABLE}


def attempt(player, step_id, **changes):
    """The step's exercise, with these fields of the student's move changed."""
    step = player.lesson.step(step_id)
    move = step.do[step.to_change].model_copy(update=changes)
    run = player.play(step, player.offline(Setup()), step.with_move(move))
    return run, marking.shortfalls(step, run, "en")


@pytest.mark.parametrize(
    "changes",
    [
        {"do": [{"look_for": "쿠폰"}]},
        {"do": [{"test": "outcome"}, SAY]},
        {"do": [SAY, {"test": "words", "actions": [{"type": "교환접수"}]}]},
        {"do": [SAY, {"resume": "approve"}]},
        {"do": [SAY, PAUSED]},
        {"do": [PAUSED], "compare": ["course", "solo"]},
        {"do": [PAUSED, {"resume": "approve", "args": {"quantity": 1}}]},
        {"do": [PAUSED, {"resume": "edit", "args": {"refund_amount": 1}}]},
        {"do": [COUPON | {"specialist": "order"}]},
        {"do": [COUPON | {"specialist": "쿠폰"}]},
        {"do": [SAY, SAY], "exercise": {"hint": "-", "solution": [{"say": "하나"}, {"say": "둘"}]}},
        {"do": [SAY, {"look_for": "하나"}], "exercise": {"hint": "-", "solution": [SAY, {"look_for": "둘"}]}},
    ],
)
def test_moves_that_cannot_work_are_refused_when_the_file_is_read(changes):
    with pytest.raises(ValidationError):
        Lesson.model_validate({"id": "small"} | small_lesson(**changes))


def test_an_added_specialist_stays_only_for_the_steps_that_continue(shop):
    asking = [{"say": "쿠폰 있나요?"}]
    steps = [
        small_lesson(id="add", do=[COUPON, SAY], expect={}),
        small_lesson(id="on", do=asking, continues=True, expect={"mentions": [["SUMMER10"]]}),
        small_lesson(id="afresh", do=asking, expect={"never": ["SUMMER10"]}),
    ]
    lesson = small_lesson() | {"id": "small", "steps": [each["steps"][0] for each in steps]}
    assert verify(shop, Lesson.model_validate(lesson), "ko") == []


def test_a_broken_table_stops_the_step_with_its_cause(shop):
    table = "customer_id,코드\nC999,X1"
    lesson = Lesson.model_validate({"id": "small"} | small_lesson(do=[COUPON | {"table": table}, SAY]))
    player = Player(shop, shop.ledger.scratch(), lesson)
    assert "C999" in player.play(lesson.steps[0], player.offline(Setup())).failure


@pytest.mark.parametrize("quantity", ["many", "5"])
def test_a_bad_edit_of_the_waiting_call_files_nothing(player_of, quantity):
    player = player_of("pausing")
    run, shortfalls = attempt(player, "your-review", args={"quantity": Text(ko=quantity)})
    assert run.complete and run.side().after == [] and shortfalls


def test_a_reloaded_run_keeps_each_turn_with_its_move(player_of):
    player = player_of("pausing")
    step = player.lesson.step("reject")
    moves = [step.do[0], Resume(resume="edit", args={"quantity": "many"}), Resume(resume="approve")]
    player.play(step, player.offline(Setup()), moves)
    paused, refused, resumed = player.run_of(step).side().moments
    assert (bool(paused.turn), refused.turn, "A00001" in resumed.answer) == (True, None, True)


@pytest.mark.parametrize(
    ("changes", "verdicts"),
    [
        ({"never": [Text(ko="A00417")]}, ["failed", "passed"]),
        ({"mentions": [Text(ko="A00417")]}, ["passed", "failed"]),
        ({"mentions": [Text(ko="없는 말")]}, ["failed", "failed"]),
    ],
)
def test_a_student_s_test_must_tell_the_broken_side_from_the_sound_one(player_of, changes, verdicts):
    run, shortfalls = attempt(player_of("test-your-agent"), "catch-it", **changes)
    assert [measure("test", run, side)[0] for side in run.sides] == verdicts
    assert bool(shortfalls) == (verdicts != ["failed", "passed"])


@pytest.mark.parametrize("lang", LANGUAGES)
def test_the_code_in_the_lessons_runs(library, lang):
    prose = "\n".join(step.explain(lang) for lesson in library.lessons for step in lesson.steps)
    programs, scenarios = (
        re.findall(rf"```{kind}\n(.*?)```", prose, re.DOTALL) for kind in ("python", "json")
    )
    assert programs and scenarios
    for program in programs:
        exec(program, {})
    for line in scenarios:
        assert Scenario.model_validate(json.loads(line)).lang == lang
