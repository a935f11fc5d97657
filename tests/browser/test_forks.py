import pytest
from playwright.sync_api import expect

from haru.agents.team import BUILT_IN
from haru.settings import Settings
from haru.wiring import Haru
from tests.browser.dashboard import say

REFUND = "운동화가 마음에 안 들어서 환불하고 싶어요."


@pytest.fixture
def chat(server, visitor):
    page = visitor().new_page()
    page.goto(f"{server.url}/Chat")
    return page


def test_a_model_step_opens_to_its_prompt(chat):
    say(chat, "제 포인트가 얼마예요?")
    chat.get_by_role("button", name="모델이 본 것").and_(chat.locator("[data-step]")).nth(2).click()
    opened = chat.locator(".haru-sight .haru-group")
    expect(opened).to_contain_text("3번째 호출: 주문조회")
    expect(opened.locator(".prompt")).to_have_text(BUILT_IN["order"].in_language("ko", "하루마켓").prompt)
    expect(opened.locator(".message.new").last).to_contain_text('"points":12400')

    chat.locator(".haru-call").last.click()
    expect(opened).to_contain_text("4번째 호출: 하루")


def test_a_fork_inside_the_action_agent_files_another_record_while_the_desk_keeps_the_first(server, chat):
    say(chat, REFUND)
    chat.locator(".haru-step:has(.model):has-text('request_refund') [data-to=seat]").click()
    box = chat.get_by_role("dialog")
    box.locator("[class*=st-key-seat-][class*=-tool] input").fill("create_ticket")
    chat.get_by_role("option", name="create_ticket").click()
    box.get_by_label("summary").fill("사람이 확인해 주세요")
    box.get_by_role("button", name="여기서부터 실행").click()

    expect(box.locator(".haru-branch.fork")).to_contain_text("T00001")
    expect(box.locator(".haru-branch.fork")).to_contain_text("사람이 확인해 주세요")
    expect(box.locator(".haru-branch.original")).to_contain_text("A00001 · 환불요청")
    expect(box.locator(".haru-branch.original")).not_to_contain_text("T00001")

    chat.goto(f"{server.url}/Desk")
    expect(chat.locator("[class*='st-key-pending-']")).to_have_count(1)
    expect(chat.locator("[class*='st-key-pending-']")).to_contain_text(REFUND)
    ledger = Haru(Settings(home=server.log.parent)).ledger
    with ledger.workspace().reading() as records:
        assert (records.actions.count(), records.tickets.count()) == (1, 0)
