"""A student with no key goes through all the lessons."""

import re

import pytest
from playwright.sync_api import expect

from haru.lessons import marking
from haru.lessons.library import load_library
from haru.lessons.moves import AddSpecialist, Answer, CallTool, Judge, Resume
from haru.settings import bundled
from haru.wording import say
from tests.browser.profiles import PHONE

LESSONS = load_library(bundled("data")).lessons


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
    moves = [step.exercise.solution[step.to_change]] if step.do else step.exercise.solution
    for made, move in enumerate(moves):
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
            answers = isinstance(move, Answer)
            if step.customer_says:
                expect(card.locator(f"[class*='st-key-words-{made}-']")).to_be_visible()
            if step.customer_says or move.to != step.do[0].to:
                whom = "lessons.exercise.customer" if answers else f"agents.name.{move.to}"
                card.get_by_role("radiogroup").get_by_text(say(whom, "ko")).click()
            card.get_by_role("textbox").fill((move.answer if answers else move.say)("ko"))
        button(card, "run").click()


@pytest.mark.parametrize("lessons", [LESSONS[:10], LESSONS[10:]], ids=["1-10", "11-15"])
def test_a_student_finishes_the_lessons(server, visitor, lessons):
    page = visitor("ko-KR").new_page()
    page.goto(f"{server.url}/Lessons")
    button(page, "resume" if lessons[0] is LESSONS[0] else f"open-{lessons[0].id}").click()
    for lesson in lessons:
        for step in lesson.steps:
            card = card_of(page, lesson, step, "ko")
            if step.only_explains:
                button(card, "onward").click()
                continue
            if step.exercise:
                solve(page, card, step)
            else:
                predict_and_run(card, marking.stated_choice(step.predict))
            expect(card).to_contain_text("해결했습니다" if step.exercise else "맞혔습니다")
            expect(page.get_by_test_id("stAlertContentWarning")).to_have_count(0)
            button(card, "onward").click()
        expect(page.locator(".st-key-takeaway")).to_be_visible()
        button(page, "all" if lesson is lessons[-1] else "next").click()
    page.wait_for_url(f"{server.url}/Lessons")
    page.reload()
    expect(page.get_by_text(re.compile(r"(\d+)단계 중 \1단계 완료"))).to_have_count(len(lessons))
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
