from streamlit.testing.v1 import AppTest

from haru.settings import bundled
from haru.wording import say
from tests.scripted import SNEAKERS
from tests.ui.pages import click, html, opened

PAGE = "pages/3_Sandbox.py"


def reloaded(app):
    """A new session of the same browser."""
    again = AppTest.from_file(str(bundled("Home.py")), default_timeout=120)
    again.session_state["remembered"] = dict(app.session_state["remembered"])
    return again.run().switch_page(PAGE).run()


def test_an_edited_prompt_survives_a_reload_and_an_idle_tab_until_it_is_restored():
    app = opened(PAGE)
    app.session_state["agent-alone"] = "policy"
    own = app.run().text_area[0].value
    idle = reloaded(app)
    idle.session_state["agent-alone"] = "policy"
    idle.run()
    app.text_area[0].set_value("반말로 답한다.").run()
    idle.run()
    app = reloaded(app)
    assert app.text_area(key="prompt-alone-policy").value == "반말로 답한다."
    assert reloaded(click(app, "restore-alone")).text_area[0].value == own


def test_another_customer_finds_no_report_or_order_of_the_last_one():
    app = click(opened(PAGE), "step-1")
    assert SNEAKERS in html(app.main)
    assert SNEAKERS not in html(app.selectbox(key="sandbox-customer").set_value("C001").run().main)

    def on_the_bench(customer):
        app.session_state["sandbox-customer"] = customer
        app.session_state["sandbox-tab-ko"] = say("sandbox.tab.bench", "ko")
        app.run()
        return app.session_state["bench-arg-order_id"], app.session_state["bench-arg-new_address"]

    order, address = on_the_bench("C003")
    other_order, other_address = on_the_bench("C001")
    assert address and not other_address and other_order != order
