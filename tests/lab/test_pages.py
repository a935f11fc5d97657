"""The two pages without a browser."""

import pytest
from streamlit.testing.v1 import AppTest

from haru.agents.team import BUILT_IN
from haru.chat.history import running
from haru.lab import background
from haru.settings import bundled
from haru.wiring import current_haru
from haru.wording import say
from tests.models.conftest import point_at
from tests.standin import GeminiStandIn
from tests.standin.gemini import BAD_KEY
from tests.waiting import wait_until


@pytest.fixture(autouse=True)
def no_batches(monkeypatch):
    monkeypatch.setattr(background, "_latest", {})


def opened(page):
    return AppTest.from_file(str(bundled("Home.py")), default_timeout=120).run().switch_page(page).run()


def settled(app):
    wait_until(lambda: not running and not any(batch.running for batch in background._latest.values()))
    return app.run()


def on_tab(app, name):
    app.session_state["sandbox-tab-ko"] = say(f"sandbox.tab.{name}", "ko")
    return app.run()


def real_actions():
    with current_haru().ledger.workspace().reading() as records:
        return records.actions.count()


def test_the_sandbox_reaches_the_real_desk_only_by_choice():
    app = opened("pages/3_Sandbox.py")
    settled(app.button(key="step-3").click().run())
    assert real_actions() == 0
    app.toggle(key="sandbox-real").set_value(True).run()
    settled(app.button(key="step-3").click().run())
    assert real_actions() == 1
    assert app.button(key="sandbox-reset").disabled


def test_a_long_request_is_refused_and_not_lost():
    app = opened("pages/3_Sandbox.py")
    app.chat_input(key="sandbox-request").set_value("가" * 2001).run()
    assert "2,001" in app.error[0].value.replace("\\", "")
    assert app.code[0].value == "가" * 2001


def test_every_tool_can_be_called_from_its_form_as_it_first_appears():
    app = on_tab(opened("pages/3_Sandbox.py"), "bench")
    for tool in BUILT_IN.tools:
        app.selectbox(key="bench-tool").set_value(tool)
        on_tab(app, "bench").button(key="bench-call").click()
        on_tab(app, "bench")
        assert not app.error, tool
        assert '"ok"' in app.json[0].value


def test_the_open_tab_outlasts_a_change_of_language():
    app = on_tab(opened("pages/3_Sandbox.py"), "bench")
    app.session_state["sandbox-tab-ko"] = say("sandbox.tab.bench", "ko")
    app.button_group(key="lang_switch").set_value("en").run()
    assert app.button(key="bench-call").label == say("sandbox.bench.write", "en")


def test_the_bench_needs_no_key(monkeypatch):
    monkeypatch.setenv("HARU_MODEL", "gemini")
    app = on_tab(opened("pages/3_Sandbox.py"), "bench")
    assert "A00001" in app.json[0].value


def test_the_lab_asks_before_it_spends_a_key_and_stops_at_a_bad_one(monkeypatch):
    with GeminiStandIn() as gemini:
        point_at(gemini, monkeypatch)
        gemini.fail(BAD_KEY)
        app = opened("pages/5_Lab.py")
        assert "실제 모델을 약" in app.warning[0].value
        assert app.button(key="lab-start").disabled
        app.checkbox[0].check().run()
        settled(app.button(key="lab-start").click().run())
    assert gemini.calls == 1
    assert "GOOGLE" in app.error[0].value
