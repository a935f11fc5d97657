from playwright.sync_api import expect


def press(page, key):
    page.locator(f".st-key-{key} button:visible").click()


def sandbox(visitor, server, locale="ko-KR", tab="alone"):
    page = visitor(locale).new_page()
    page.goto(f"{server.url}/Sandbox?tab={tab}")
    return page


def test_a_specialist_alone_reports_files_and_is_reset(visitor, server):
    """`sandbox/test_page.py` takes all six steps, in both languages."""
    page = sandbox(visitor, server, "en-US")
    report, records = page.locator(".st-key-report-alone"), page.locator(".st-key-sandbox-records")
    press(page, "step-5")
    expect(report).to_contain_text("처리번호 A00001 · 환불요청 · 상태: 승인대기")
    expect(records).to_contain_text("awaiting approval")
    press(page, "sandbox-reset")
    expect(records).not_to_contain_text("A00001")


def test_a_tool_is_switched_off_and_two_runs_stand_side_by_side(visitor, server):
    page = sandbox(visitor, server)
    page.locator(".st-key-tools-alone-order button", has_text="get_my_orders").click()
    page.locator(".st-key-restore-alone").wait_for()
    press(page, "step-1")
    expect(page.locator(".st-key-report-alone")).to_contain_text("get_my_orders 끔")
    expect(page.locator(".st-key-report-alone")).not_to_contain_text("HR20260721001")

    page.get_by_role("tab", name="둘을 나란히").click()
    press(page, "compare-tool_off")
    expect(page.locator(".st-key-report-left")).to_contain_text("A00001")
    expect(page.locator(".st-key-report-right")).to_contain_text("[시스템 확인]")
    expect(page.locator(".st-key-report-right")).not_to_contain_text("A00001")


def test_the_date_turns_day_seven_into_day_eight(visitor, server):
    page = sandbox(visitor, server, tab="bench")
    reply = page.locator(".st-key-bench-reply")
    press(page, "bench-last_day")
    expect(reply).to_contain_text("수령 후 7일")
    expect(reply).to_contain_text("허용")
    page.get_by_role("slider").press("ArrowRight")
    expect(reply).to_contain_text("수령 후 8일")
    expect(reply).to_contain_text("여기서 멈춤")


def test_a_paused_refund_is_edited_after_a_reload(visitor, server):
    page = sandbox(visitor, server)
    now = page.locator(".st-key-pause-now")
    page.get_by_role("tab", name="멈추고 승인받기").click()
    press(page, "pause-example")
    expect(now).to_contain_text("결정을 기다리는 호출")
    page.reload()
    now.get_by_test_id("stNumberInputField").fill("1")
    press(page, "pause-approve")
    expect(now).to_contain_text("A00001")
    expect(now).to_contain_text("15,900원")
