"""A specialist from the manual's one file is on every page, and breaks none."""

import pytest

from haru.chat.recordings import record
from haru.ledger.conversations import find_conversations
from haru.settings import bundled
from haru.wiring import current_haru
from haru.wording import say
from tests.agents.manual import team_folder
from tests.scripted import call, scripted
from tests.ui.pages import html, opened, settled

ASKED = (call("get_my_coupons"), "WELCOME 10%")


@pytest.fixture(autouse=True)
def model(monkeypatch, tmp_path):
    monkeypatch.setenv("HARU_TEAM", str(team_folder(tmp_path)))
    model = scripted()
    monkeypatch.setattr("haru.ui.visit.choose_model", lambda *_, **__: model)
    return model.chat


def test_every_page_opens_and_home_draws_it():
    assert "쿠폰과 할인 코드 문의" in html(app := opened("Home.py"))
    for page in sorted(bundled("pages").glob("*.py")):
        assert not app.switch_page(f"pages/{page.name}").run().error, page.name


def test_the_chat_and_its_recording_show_it_in_every_view(model):
    model.steps += [call("ask_coupon_agent", request="쿠폰"), *ASKED, "WELCOME 쿠폰이 있습니다."]
    app = settled(opened("pages/1_Chat.py").chat_input(key="message").set_value("쿠폰 있어요?").run())
    assert "get_my_coupons" in html(app)
    [views] = [control for control in app.button_group if str(control.key).endswith("-view")]
    for view in ("replay", "timeline", "guards", "fact"):
        assert "coupon" in html(app.button_group(key=views.key).set_value(view).run())

    [conversation] = find_conversations(current_haru().ledger.workspace())
    app.session_state["recording"], app.session_state["recording_place"] = record(conversation), 0
    [page] = bundled("pages").glob("*Recordings.py")
    assert "get_my_coupons" in html(app.switch_page(f"pages/{page.name}").run())


def test_the_sandbox_runs_it_alone_and_its_tool_with_no_model(model):
    model.steps += ASKED
    app = opened("pages/3_Sandbox.py").button_group(key="agent-alone").set_value("coupon").run()
    assert "WELCOME" in html(settled(app.chat_input(key="sandbox-request").set_value("쿠폰").run()))
    app.session_state["sandbox-tab-ko"] = say("sandbox.tab.bench", "ko")
    assert any("get_my_coupons" in option for option in app.run().selectbox(key="bench-tool").options)
