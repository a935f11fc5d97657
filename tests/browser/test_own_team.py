from playwright.sync_api import expect

from haru.cli import main


def press(page, key):
    page.locator(f".st-key-{key} button:visible").click()


def fill(page, field, text):
    page.locator(f"[class*='st-key-team-{field}-']").locator("input, textarea").fill(text)


def my_team(context, server):
    page = context.new_page()
    page.goto(f"{server.url}/Sandbox?tab=team")
    return page


def test_a_team_built_in_the_browser_passes_haru_eval(visitor, server, tmp_path):
    page = my_team(student := visitor(), server)
    press(page, "team-example")
    press(page, "team-ask")
    answer = page.locator(".st-key-team-answer")
    expect(answer).to_contain_text("BDAY15")
    expect(answer).not_to_contain_text("HELLO20")  # another customer's
    press(page, "team-spoil")
    expect(page.locator(".st-key-team-trace .haru-summary")).to_contain_text("정책안내")

    press(page, "team-add")
    fill(page, "name", "매장안내")
    fill(page, "key", "stores")
    fill(page, "description", "매장의 영업시간을 조회한다.")
    fill(page, "table", "매장\t영업시간\n강남점\t10시~21시\n판교점\t11시~20시\n")
    press(page, "team-save")
    expect(page.get_by_text("‘프롬프트’ 칸을 채우세요.")).to_be_visible()
    fill(page, "prompt", '매장 담당이다. """ {x} \\')
    press(page, "team-save")
    expect(page.locator(".st-key-team-card-stores")).to_contain_text("look_up_stores")

    page = my_team(student, server)  # a second tab has the same team
    box = page.get_by_test_id("stChatInputTextArea")
    box.fill("판교점 영업시간 알려 주세요")
    box.press("Enter")
    expect(page.locator(".st-key-team-answer")).to_contain_text("11시~20시")
    with page.expect_download() as download:
        press(page, "team-download")
    download.value.save_as(file := tmp_path / download.value.suggested_filename)

    assert main(["eval", "--agent", str(file), "--threshold", "1"]) == 0
