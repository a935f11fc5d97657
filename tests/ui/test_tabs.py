import pytest

from haru.wording import say
from tests.ui.pages import keys, opened, settled


@pytest.mark.parametrize(
    ("page", "tab", "button"),
    [
        ("pages/5_Lab.py", "patterns", "compare-start"),
        ("pages/3_Sandbox.py", "team", "team-example"),
        ("pages/5_Lab.py", "no such tab", "lab-start"),
    ],
)
def test_an_address_opens_its_tab_which_outlasts_a_change_of_language(page, tab, button):
    app = opened(page, tab=tab)
    assert keys(app, button)
    assert keys(app.button_group(key="lang_switch").set_value("en").run(), button)


def test_home_leads_to_the_comparison_and_to_a_team_of_ones_own():
    links = {(link.proto.page, link.proto.query_string) for link in opened("Home.py").get("page_link")}
    assert {("Lab", "tab=patterns"), ("Sandbox", "tab=team")} <= links


def test_resetting_the_sandbox_drops_a_paused_run():
    app = opened("pages/3_Sandbox.py", tab="pause")

    def press(key):
        app.button(key=key).click()
        app.session_state["sandbox-tab-ko"] = say("sandbox.tab.pause", "ko")
        settled(app.run())

    press("pause-example")
    assert keys(app, "pause-approve")
    press("sandbox-reset")
    assert keys(app, "pause-") == ["pause-example"]
