import re

import pytest

from haru.wording import say
from tests.scripted import SNEAKERS
from tests.ui.pages import click, html, new_tab, opened

PAGE = "pages/3_Sandbox.py"


def reloaded(app):
    """A new session of the same browser."""
    again = new_tab(PAGE)
    again.session_state["remembered"] = dict(app.session_state["remembered"])
    return again.run()


@pytest.mark.parametrize(
    ("lang", "article", "in_transit", "pending"),
    [
        ("ko", "제4조", "이미 배송중", "승인대기"),
        ("en", "Article 4", "already in transit", "awaiting approval"),
    ],
)
def test_the_specialists_alone(lang, article, in_transit, pending):
    app = new_tab(PAGE, tab="alone")
    app.session_state["remembered"] = {"visitor": "0" * 48, "lang": lang}
    app.run()
    steps = [
        [SNEAKERS],
        ["6,000", article],
        ["처리번호 A00001 · 배송지변경 · 상태: 완료"],
        [in_transit, "새로 처리되거나 접수된 것은 없음"],
        ["처리번호 A00002 · 환불요청 · 상태: 승인대기"],
        ["정책 담당 확인 필요"],
    ]
    for number, facts in enumerate(steps, start=1):
        report = text_of(click(app, f"step-{number}"), "report-alone")
        assert [fact for fact in facts if fact not in report] == [], report
    assert pending in text_of(app, "sandbox-records")

    assert "3,000" in text_of(click(app, "pass-policy"), "report-alone")
    assert "A00001" in text_of(app, "sandbox-records")
    assert "A00001" not in text_of(click(app, "sandbox-reset"), "sandbox-records")


def text_of(app, key):
    block = app.container(key=key)
    return re.sub(r"<[^>]*>|[\\\u2060]", "", html(block) + " ".join(each.value for each in block.markdown))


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
