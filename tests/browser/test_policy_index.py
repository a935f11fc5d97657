import re

from playwright.sync_api import expect


def test_a_fee_changed_in_the_document_reaches_the_agent_after_a_rebuild(server, visitor):
    page = visitor("ko-KR").new_page()
    page.goto(f"{server.url}/Policy_index")
    views, best_hit = page.locator(".st-key-index-view"), page.locator(".haru-chunk").first
    expect(best_hit).to_contain_text("6,000원")

    views.get_by_text("문서 고치기").click()
    editor = page.get_by_label("문서 내용")
    expect(editor).to_have_value(re.compile("6,000원"))
    editor.fill(editor.input_value().replace("6,000원", "7,000원"))
    editor.blur()  # the text reaches the server only now; a click in the same instant could overtake it
    expect(page.get_by_text("아직 저장하지 않았습니다")).to_be_visible()
    page.locator(".st-key-save-document button").click()
    page.locator(".st-key-rebuild-now button").click()
    expect(page.get_by_text("새 인덱스로 바꿨습니다")).to_be_visible()

    views.get_by_text("검색", exact=True).click()
    expect(best_hit).to_contain_text("7,000원")
    page.locator(".st-key-ask-agent button").click()
    report = page.locator(".st-key-agent-answer").get_by_test_id("stMarkdown").filter(has_text="근거").first
    expect(report).to_contain_text("7,000원")
    expect(report).to_contain_text("제4조")
    expect(page.get_by_text("7,000원으로 적혀 있지만, 코드는 6,000원을 적용합니다")).to_be_visible()

    views.get_by_text("문서 고치기").click()
    page.locator("input[type=file]").set_input_files({"name": "약관.hwp", "mimeType": "x/y", "buffer": b"x"})
    expect(page.get_by_text("다른 이름으로 저장하기")).to_be_visible()
    page.get_by_role("button", name="원본으로 되돌리기").click()
    page.locator(".st-key-restore-documents button").click()
    expect(page.get_by_text("적혀 있지만")).to_have_count(0)
    expect(editor).to_have_value(re.compile("6,000원"))
