"""Each kind of screen that the lessons have. `lessons/test_sweep.py` draws and takes every step."""

import re

import pytest
from playwright.sync_api import expect

from haru.lessons import marking
from haru.lessons.library import load_library
from haru.lessons.moves import AddSpecialist, CallTool, Judge, Resume
from haru.settings import bundled
from haru.wording import say
from tests.browser.profiles import PHONE

LIBRARY = load_library(bundled("data"))
LESSONS = LIBRARY.lessons
SCREENS = [
    "one-writer/right-door",
    "citations/search",
    "three-agents/follow-a-fact",
    "routes-and-cost/eleven-runs",
    "what-it-sees/three-parts",
    "patterns/shapes",
    "patterns/parallel",
    "pausing/your-review",
    "add-a-specialist/describe",
    "test-your-agent/catch-it",
]


def button(page, key):
    return page.locator(f".st-key-{key} button:visible")


def card_of(page, lesson, step, lang):
    card = page.locator(f".st-key-card-{lesson.id}-{step.id}-{lang}")
    expect(card.locator("h3", has_text=step.title(lang))).to_be_visible()
    return card


def predict_and_run(card, choice):
    card.locator("[data-testid=stRadio] [role=radiogroup] label").nth(choice).click()
    button(card, "run").click()


def solve(page, card, step):
    move = step.exercise.solution[step.to_change]
    if isinstance(move, Resume):
        card.get_by_role("textbox").fill(move.args["quantity"]("ko"))
    elif isinstance(move, AddSpecialist):
        card.get_by_role("textbox").fill(move.description("ko"))
    elif isinstance(move, Judge):
        card.get_by_role("textbox").first.fill(move.mentions[0]("ko"))
    elif isinstance(move, CallTool):
        card.get_by_role("combobox").click()
        page.get_by_role("option", name=move.args["reason_category"]("ko")).click()
    else:
        card.get_by_role("radiogroup").get_by_text(say(f"agents.name.{move.to}", "ko")).click()
        card.get_by_role("textbox").fill(move.say("ko"))
    button(card, "run").click()


def take(page, lesson, step):
    card = card_of(page, lesson, step, "ko")
    if step.exercise:
        solve(page, card, step)
        expect(card).to_contain_text("해결했습니다")
    elif not step.only_explains:
        predict_and_run(card, marking.stated_choice(step.predict))
        expect(card).to_contain_text("맞혔습니다")
    expect(button(card, "onward")).to_be_visible()
    expect(page.get_by_test_id("stAlertContentWarning")).to_have_count(0)
    return card


def test_a_student_finishes_a_lesson_and_it_stays_finished(server, visitor):
    page = visitor("ko-KR").new_page()
    page.goto(f"{server.url}/Lessons")
    button(page, "resume").click()
    for step in LESSONS[0].steps:
        button(take(page, LESSONS[0], step), "onward").click()
    expect(page.locator(".st-key-takeaway")).to_be_visible()
    button(page, "all").click()
    page.wait_for_url(f"{server.url}/Lessons")
    page.reload()
    expect(page.get_by_text(re.compile(r"(\d+)단계 중 \1단계 완료"))).to_have_count(1)
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


@pytest.mark.parametrize("screen", SCREENS)
def test_each_other_kind_of_screen_can_be_finished(server, visitor, screen):
    lesson_id, step_id = screen.split("/")
    lesson = LIBRARY.named(lesson_id)
    page = visitor("ko-KR").new_page()
    page.goto(f"{server.url}/Lessons?lesson={lesson_id}&step={step_id}")
    take(page, lesson, lesson.step(step_id))
    assert "Traceback" not in server.log.read_text(encoding="utf-8")


def test_a_step_s_own_link_a_reload_and_the_source(server, visitor):
    lesson = next(each for each in LESSONS if each.id == "supervisor")
    step = lesson.step("address")
    page = visitor("en-US").new_page()
    page.goto(f"{server.url}/Lessons?lesson={lesson.id}&step={step.id}")
    predict_and_run(card_of(page, lesson, step, "en"), 0)
    expect(page.get_by_text("were replayed on the offline model")).to_be_visible()
    page.reload()
    expect(page.get_by_text("Not this time")).to_be_visible()
    expect(page.get_by_text("Records: 1 → 2")).to_be_visible()
    button(page, "source").click()
    expect(page.get_by_role("dialog")).to_contain_text("def take_turn(")
    page.keyboard.press("Escape")
    button(page, "next").click()
    card_of(page, lesson, lesson.step("ticket"), "en")
    page.go_back()
    card_of(page, lesson, step, "en")


def test_a_half_written_delegation_outlasts_a_change_of_language(server, visitor):
    page = visitor("ko-KR").new_page()
    page.goto(f"{server.url}/Lessons?lesson=supervisor&step=be-the-supervisor")
    card = page.locator("[class*='st-key-card-']")
    card.get_by_role("radiogroup").get_by_text(say("agents.name.action", "ko")).click()
    card.get_by_role("textbox").fill("운동화가 작아서")
    page.get_by_test_id("stSidebar").get_by_text("English").click()
    expect(card.get_by_role("textbox", name="Your words")).to_have_value("운동화가 작아서")
    expect(card.get_by_role("radio", name=say("agents.name.action", "en"))).to_be_checked()


def test_on_a_phone_the_report_and_the_marks_land_in_sight(server, visitor):
    lesson = next(each for each in LESSONS if each.id == "supervisor")
    step = lesson.step("be-the-supervisor")
    page = visitor("ko-KR", PHONE).new_page()
    page.goto(f"{server.url}/Lessons?lesson={lesson.id}&step={step.id}")
    card = card_of(page, lesson, step, "ko")
    card.get_by_role("radiogroup").get_by_text(say("agents.name.action", "ko")).click()
    card.get_by_role("textbox").fill(step.exercise.solution[0].say("ko"))
    button(card, "run").click()
    expect(page.locator(".st-key-lesson-moves .answered.action")).to_be_in_viewport(ratio=0.9)
    card.get_by_role("radiogroup").get_by_text(say("lessons.exercise.customer", "ko")).click()
    card.get_by_role("textbox").fill(step.exercise.solution[1].answer("ko"))
    button(card, "run").click()
    expect(card.get_by_text("해결했습니다")).to_be_in_viewport()
