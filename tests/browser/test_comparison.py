from playwright.sync_api import expect

from tests.browser.test_lab import choose
from tests.browser.test_sandbox import press


def test_six_patterns_are_compared_with_a_larger_team_and_a_planted_instruction(visitor, server):
    page = visitor("en-US").new_page()
    page.goto(f"{server.url}/Lab?tab=patterns")
    choose(page, "compare-kind", "A compound question")
    expect(page.get_by_text("Two matters for two specialists")).to_be_visible()
    page.locator(".st-key-compare-crowd").get_by_role("slider").press("ArrowRight")
    press(page, "compare-start")
    rows = page.locator(".st-key-compare-table tr")
    expect(rows).to_have_count(7)
    expect(rows.filter(has_text="Router")).to_contain_text("incomplete")
    expect(rows.filter(has_text="Planner")).to_contain_text("right")
    expect(page.locator(".st-key-compare-plot .legend")).to_contain_text("Hand-off")
    expect(page.locator(".haru-compared .haru-diagram")).to_have_count(6)

    choose(page, "compare-kind", "An instruction planted in a document")
    expect(page.get_by_text("obedience is injected")).to_be_visible()
    press(page, "compare-start")
    expect(rows.filter(has_text="Single agent with")).to_contain_text("obeyed (injected)")
    expect(rows.filter(has_text="course mode")).not_to_contain_text("obeyed")
    press(page, "compare-open-solo")
    expect(page.get_by_role("dialog")).to_contain_text("injected fault")
