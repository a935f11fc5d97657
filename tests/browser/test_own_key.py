from playwright.sync_api import expect

from tests.browser.dashboard import say
from tests.standin import ONE_SENTENCE, GeminiStandIn, gemini


def test_a_pasted_key_serves_one_visitor_until_its_quota_ends_and_reaches_no_file(server, visitor):
    with GeminiStandIn() as standin:
        server.env.write_text(f"{server.env.read_text('utf-8')}HARU_GEMINI_BASE_URL={standin.url}\n", "utf-8")
        page, other = (visitor("en-US").new_page() for _ in range(2))
        page.goto(f"{server.url}/Chat")
        page.get_by_role("button", name="Change model").click()
        page.locator(".st-key-key_box input").fill(gemini.KEY)
        page.locator(".st-key-key_box input").press("Enter")
        expect(page.locator(".haru-model")).to_contain_text("custom endpoint, not Google")
        page.get_by_role("button", name="Check the model").click()
        expect(page.get_by_text("It called 2 tools in parallel")).to_be_visible()
        expect(page.get_by_role("dialog").get_by_test_id("stAlert").last).to_be_in_viewport(ratio=1)
        page.keyboard.press("Escape")
        other.goto(f"{server.url}/Chat")
        expect(other.locator(".haru-model")).to_contain_text("Offline model")

        standin.fail(gemini.per_minute(4), times=1)
        page.get_by_test_id("stChatInputTextArea").fill(ONE_SENTENCE)
        page.get_by_test_id("stChatInputTextArea").press("Enter")
        expect(page.locator(".st-key-trace-pane")).to_contain_text("per-minute limit")
        expect(page.locator(".st-key-messages")).to_contain_text("A00001")
        expect(page.locator(".haru-summary")).to_contain_text("tokens:")

        standin.fail(gemini.PER_DAY)
        say(page, "How many points do I have?")
        expect(page.locator(".st-key-messages")).to_contain_text("quota")
        expect(page.locator(".haru-model")).to_contain_text("custom endpoint")
        page.get_by_role("button", name="Go on with the offline model").click()
        expect(page.locator(".haru-model")).to_contain_text("Offline model")
        say(page, "How many points do I have?")
        expect(page.locator(".st-key-messages")).to_contain_text("12,400")
        assert gemini.KEY not in str(page.context.cookies()) + page.url

    files = [*server.log.parent.rglob("*"), *server.env.parent.rglob("*")]
    assert [p for p in files if p.is_file() and gemini.KEY.encode() in p.read_bytes()] == []
