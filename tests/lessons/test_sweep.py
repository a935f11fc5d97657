"""Every bundled lesson is taken once in each language: in Korean on its page, by a student with no key."""

import re

import pytest

from haru.lessons import marking
from haru.lessons.cost import FREE_DAY, most_calls
from haru.lessons.measures import calls, route
from haru.lessons.moves import AddSpecialist, Answer, CallTool, Judge, Resume
from haru.lessons.player import Player
from haru.lessons.runs import playing
from haru.lessons.verify import step_problems, verify
from haru.trace import ModelCall
from haru.ui.browser import REMEMBERED
from haru.ui.visit import Visit
from haru.wiring import Setup, current_haru
from tests.classroom.pages import hash_of, token_of
from tests.ui.pages import new_tab
from tests.waiting import wait_until

every_lesson = pytest.mark.parametrize("number", [str(number) for number in range(1, 16)])


@every_lesson
def test_in_english_each_does_what_it_says(shop, library, number):
    assert verify(shop, library.named(number), "en") == []


@pytest.fixture
def student(shop, library, number, monkeypatch):
    """A tab on the list of lessons, and the player that holds its runs."""
    monkeypatch.setenv("HARU_HOME", str(shop.settings.home.parent))
    browser = f"{int(number):02}"
    app = new_tab("pages/6_Lessons.py")
    app.session_state[REMEMBERED] = {"visitor": token_of(browser), "lang": "ko"}
    visit = Visit(current_haru(), "ko", f"visitor-{hash_of(browser)[:24]}", "offline", "course")
    return app.run(), Player(shop, visit.personal, library.named(number))


@every_lesson
def test_in_korean_each_does_what_it_says_and_is_finished_on_its_page(student, library, number):
    app, player = student
    lesson = player.lesson
    press(app, "resume" if number == "1" else f"open-{lesson.id}")
    for step in lesson.steps:
        assert step.title("ko") in titles(app.subheader)
        if not step.only_explains:
            take(app, step)
            run = player.run_of(step)
            check_the_run(lesson, step, run)
            assert list(step_problems(player, step, run, player.offline(Setup()), "en")) == [], step.id
        press(app, "onward")
    assert lesson.takeaway("ko") in words(app)

    for following in library.lessons[int(number) :][:1]:
        assert following.steps[0].title("ko") in titles(press(app, "next").subheader)
    standings = [caption.value for caption in press(app, "all").caption]
    assert sum(bool(re.search(r"(\d+)단계 중 \1단계 완료", each)) for each in standings) == 1


def take(app, step):
    if step.exercise:
        for move in [step.exercise.solution[step.to_change]] if step.do else step.exercise.solution:
            write(app, step, move)
            run_it(app)
        assert "해결했습니다" in app.success[0].value, step.id
    else:
        field(app.radio, "prediction-").set_value(marking.stated_choice(step.predict)).run()
        run_it(app)
        assert "맞혔습니다" in words(app), step.id
    assert not app.warning and not app.error, step.id


def write(app, step, move):
    match move:
        case CallTool() | Resume():
            for name, value in move.args.items():
                field([*app.text_input, *app.selectbox], f"arg-{name}-").set_value(value("ko"))
        case AddSpecialist():
            field(app.text_area, "description-").set_value(move.description("ko"))
        case Judge():
            for name in ("mentions", "never"):
                field(app.text_area, f"{name}-").set_value("\n".join(t("ko") for t in getattr(move, name)))
        case Answer():
            field(app.radio, "to-").set_value("customer")
            field(app.text_area, "words-").set_value(move.answer("ko"))
        case _:
            if step.customer_says or move.to != step.do[step.to_change].to:
                field(app.radio, "to-").set_value(move.to)
            field(app.text_area, "words-").set_value(move.say("ko"))


def check_the_run(lesson, step, run):
    """What a lesson's file cannot state."""
    if lesson.id == "break-it":
        for side in run.sides:
            assert step.fault.name in [each.injected for each in side.moments[0].trace.of(ModelCall)]
    if step.repeat > 1:
        routes = {tuple(route(side)) for side in run.sides}
        assert routes == {("order", "policy", "action"), ("order", "action")}
    if (lesson.id, step.id) == ("routes-and-cost", "lean"):  # it is known beforehand to empty a free key
        assert most_calls(step) >= sum(map(calls, run.sides)) > FREE_DAY


def run_it(app):
    """A run that outlasts the page's own wait is drawn half done, so the page is then drawn again."""
    press(app, "run")
    wait_until(lambda: not playing)
    if "onward" not in [button.key for button in app.button]:
        app.run()


def press(app, key):
    return app.button(key=key).click().run()


def field(widgets, start):
    [found] = [widget for widget in widgets if (widget.key or "").startswith(start)]
    return found


def titles(headings):
    return [re.sub(r"[\\\u2060]", "", heading.value) for heading in headings]


def words(app):
    return " ".join(each.value for each in app.markdown)
