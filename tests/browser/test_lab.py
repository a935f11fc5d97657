import json

from playwright.sync_api import expect

from tests.browser.dashboard import say
from tests.browser.test_sandbox import press


def choose(page, key, option):
    page.locator(f".st-key-{key} input").click()
    page.get_by_role("option", name=option, exact=True).click()


def test_a_chat_is_saved_run_five_times_opened_and_exported(visitor, server):
    page = visitor().new_page()
    page.goto(f"{server.url}/Chat")
    say(page, "운동화가 작아요. 검정 270으로 교환해 주세요.")
    page.get_by_role("button", name="더 보기").click()
    press(page, "save_scenario")
    page.get_by_text("시나리오로 저장했습니다").wait_for()

    page.goto(f"{server.url}/Lab")
    choose(page, "lab-group", "내 시나리오")
    page.get_by_role("button", name="실행(모두 5회)").click()
    expect(page.locator(".st-key-lab-scores")).to_contain_text("5/5")
    expect(page.locator(".st-key-lab-scores")).to_contain_text("시뮬레이션")
    expect(page.locator(".st-key-lab-sankey-0")).to_contain_text("교환접수 ×5")
    expect(page.locator(".st-key-lab-pass-k")).to_contain_text("pass^5")
    with page.expect_download() as download:
        press(page, "lab-export-json")
    assert json.loads(download.value.path().read_bytes())["configurations"][0]["pass_k"] == [1] * 5
    press(page, "cell-right-0-0-3")
    expect(page.get_by_role("dialog")).to_contain_text("request_exchange")


def test_a_batch_outlives_a_reload_and_can_be_stopped(visitor, server):
    page = visitor("en-US").new_page()
    page.goto(f"{server.url}/Lab")
    choose(page, "lab-group", "All scenarios")
    page.get_by_role("button", name="Run (125 in all)").wait_for()
    runs = page.locator(".st-key-lab-runs input")
    runs.fill("20")
    runs.press("Enter")
    page.get_by_role("button", name="Run (500 in all)").click()
    page.locator(".st-key-lab-stop").wait_for()
    page.reload()
    press(page, "lab-stop")
    expect(page.get_by_text("of 500 runs. It was stopped.")).to_be_visible()


def test_an_upload_is_checked_listed_and_removable(visitor, server):
    page = visitor("en-US").new_page()
    page.goto(f"{server.url}/Lab?tab=own")
    line = json.dumps({"id": "mine", "kind": "k", "lang": "en", "turns": [{"say": "<b>Hello</b>"}]})

    def upload(text):
        file = {"name": "mine.jsonl", "mimeType": "text/plain", "buffer": text.encode()}
        page.locator(".st-key-lab-upload input").set_input_files(file)

    upload(line + "\n{")
    expect(page.get_by_text("mine.jsonl, line 2")).to_be_visible()
    upload(line)
    page.get_by_text("mine · <b>Hello</b>").click()
    press(page, "lab-remove-mine")
    expect(page.get_by_text("You have no scenarios of your own yet")).to_be_visible()
