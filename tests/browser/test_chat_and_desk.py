import csv
import io
from pathlib import Path

import pytest
from playwright.sync_api import expect

from haru.settings import Settings
from haru.shop.verdicts import Request
from haru.wiring import Haru
from tests.browser.dashboard import say
from tests.browser.profiles import PHONE
from tests.scripted import COLD_BREW, SNEAKERS

APPROVE = "[class*='st-key-approve-'] button"


@pytest.fixture
def served(server):
    """The server's own ledger, emptied."""
    haru = Haru(Settings(home=server.log.parent))
    haru.ledger.workspace().reset()
    return haru


def file_refund(haru, order_id, reason="작아요"):
    request = Request("refund", order_id, reason=reason, reason_category="단순변심")
    haru.counter(haru.ledger.workspace(), "C003").submit(request, [reason])


def statuses(haru):
    with haru.ledger.workspace().reading() as records:
        return [action.status for action in records.actions.find()]


def tab(context, url):
    page = context.new_page()
    page.goto(url)
    return page


def double_click(button, pause):
    """Two clicks on one spot, so many milliseconds apart."""
    button.hover()
    for wait in (pause, 0):
        button.page.mouse.down()
        button.page.mouse.up()
        button.page.wait_for_timeout(wait)


def test_a_refund_filed_in_one_tab_is_approved_in_another_and_shows_in_the_first(server, served, visitor):
    context = visitor()
    desk = tab(context, f"{server.url}/Desk")
    expect(desk.get_by_text("기다리는 환불이 없습니다")).to_be_visible()
    chat = tab(context, f"{server.url}/Chat")
    say(chat, "운동화가 마음에 안 들어서 환불하고 싶어요.")
    expect(chat.locator(".st-key-trace-pane")).to_contain_text("[시스템 확인] 처리번호 A00001")
    expect(chat.locator(".st-key-messages")).not_to_contain_text("[시스템 확인]")

    expect(desk.locator("[class*='st-key-pending-']")).to_contain_text(
        "“운동화가 마음에 안 들어서 환불하고 싶어요.”"
    )
    desk.locator(APPROVE).click()
    expect(chat.get_by_text("A00001 환불요청이 승인되었습니다")).to_be_visible()
    assert statuses(served) == ["승인완료"]


def test_one_click_from_home_runs_a_live_turn_that_outlives_a_reload_and_a_page_switch(
    server, served, visitor
):
    page = tab(visitor("en-US"), server.url)
    expect(page.locator(".haru-model")).to_contain_text("not an LLM")
    page.get_by_role("button", name="Start a first conversation").click()
    expect(page.locator(".haru-node.lit").first).to_be_visible()
    page.reload()
    page.get_by_role("link", name="Recordings").click()
    page.get_by_role("link", name="Chat").first.click()
    expect(page.locator(".st-key-messages")).to_contain_text("A00001")
    assert statuses(served) == ["승인대기"]


@pytest.mark.parametrize("pause", [0, 120, 400])
def test_a_double_click_decides_one_card_with_no_error_and_no_card_moves(server, served, visitor, pause):
    file_refund(served, SNEAKERS)
    file_refund(served, COLD_BREW)
    desk = tab(visitor(), f"{server.url}/Desk")
    expect(desk.locator(APPROVE)).to_have_count(2)
    expect(desk.get_by_role("button", name="CSV").first).to_be_attached()
    desk.locator(APPROVE).first.hover()  # Playwright scrolls while it waits for a new card to take clicks
    second = desk.locator(APPROVE).last.bounding_box()
    double_click(desk.locator(APPROVE).first, pause)
    expect(desk.locator("[class*='st-key-approved-']")).to_contain_text("A00001")
    expect(desk.get_by_text("아무것도 바꾸지 않았습니다")).to_have_count(0, timeout=1)
    expect(desk.get_by_role("button", name="결정한 카드 치우기")).to_be_attached()
    expect(desk.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
    assert desk.locator(APPROVE).bounding_box() == second
    assert statuses(served) == ["승인완료", "승인대기"]
    desk.get_by_role("button", name="결정한 카드 치우기").click()
    expect(desk.locator("[class*='st-key-pending-']")).to_have_count(1)


def test_a_double_click_sends_an_example_line_once(server, served, visitor):
    page = tab(visitor(), f"{server.url}/Chat")
    double_click(page.locator(".st-key-example-1 button"), 60)
    for pause, then in ((0, "검정 270"), (250, "콜드브루")):
        double_click(page.get_by_role("button", name="다음 예시"), pause)
        expect(page.get_by_role("button", name="다음 예시")).to_contain_text(then)
    expect(page.get_by_test_id("stChatMessage")).to_have_count(6)


def test_on_a_phone_the_menu_closes_and_everything_is_in_sight(server, served, visitor):
    page = tab(visitor("en-US", PHONE), server.url)
    page.get_by_role("button", name="Start a first conversation").wait_for()
    page.get_by_test_id("stExpandSidebarButton").click()
    page.get_by_test_id("stSidebarNav").get_by_role("link", name="Chat").click()
    expect(page.get_by_test_id("stSidebar")).not_to_be_in_viewport(ratio=0.1)
    page.get_by_role("button", name="Orders", exact=True).click()
    expect(page.locator(".haru-table td").nth(6)).to_be_in_viewport(ratio=1)
    page.keyboard.press("Escape")
    page.locator(".st-key-example-3 button").click()
    expect(page.locator("[class*='st-key-inspect-']")).to_be_in_viewport()
    expect(page.get_by_test_id("stChatInput")).to_be_in_viewport(ratio=1)
    page.locator("[class*='st-key-inspect-'] button").click()
    expect(page.locator(".haru-summary")).to_be_in_viewport(ratio=1)
    page.goto(f"{server.url}/Sandbox")
    expect(page.get_by_role("tab", name="My team")).to_be_in_viewport(ratio=1)


def test_rejecting_needs_a_note_and_text_stays_text_in_page_and_csv(server, served, visitor):
    awkward = "=SUM(1) 3~5일, 7~10일 김*윤 이*희 $1 2$ :smile: ![x](http://localhost:1/x.png) <b>굵게</b>"
    file_refund(served, SNEAKERS, awkward)
    context = visitor()
    chat = tab(context, f"{server.url}/Chat")
    say(chat, awkward)
    desk = tab(context, f"{server.url}/Desk")
    desk.get_by_role("button", name="반려").click()
    expect(desk.get_by_text("메모에 사유를 적어 주세요")).to_be_visible()
    desk.locator("[class*='st-key-note-'] input").fill(awkward)
    desk.get_by_role("button", name="반려").click()

    notice = chat.get_by_test_id("stAlert").filter(has_text="반려되었습니다")
    assert awkward in notice.inner_text().replace("\u2060", "")
    expect(chat.get_by_test_id("stChatMessage").first).to_contain_text(awkward)
    assert chat.locator("img[src*='x.png']").count() == desk.locator("img[src*='x.png']").count() == 0

    expect(desk.locator("[class*='st-key-rejected-']")).to_be_visible()
    with desk.expect_download() as download:
        desk.get_by_role("button", name="CSV").first.click()
    rows = csv.DictReader(io.StringIO(Path(download.value.path()).read_text(encoding="utf-8-sig")))
    assert next(rows)["note"] == f"'{awkward}"


def test_a_recording_plays_with_no_write_and_the_language_switch_lasts(server, served, visitor):
    page = tab(visitor(), f"{server.url}/Chat")
    say(page, "콜드브루 주문을 취소해 주세요.")
    page.get_by_role("button", name="더 보기").click()
    with page.expect_download() as download:
        page.get_by_role("button", name="녹화 파일로 저장").click()
    saved = {
        "name": "a.json",
        "mimeType": "application/json",
        "buffer": Path(download.value.path()).read_bytes(),
    }
    served.ledger.workspace().reset()

    page.get_by_role("radio", name="English").click()
    expect(page.get_by_role("link", name="Recordings")).to_be_visible()
    page.goto(f"{server.url}/Recordings")
    page.locator("input[type=file]").set_input_files(saved)
    expect(page.get_by_text("This is a recording · Offline model, not an LLM")).to_be_visible()
    expect(page.locator(".st-key-trace-pane")).to_contain_text("A00001")
    assert statuses(served) == []
