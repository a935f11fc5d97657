"""Where facts come from, and how a text is asked about one value."""

from dataclasses import replace

import pytest

from haru.agents.facts import Facts, objections, states
from haru.agents.facts.repair import mended
from haru.agents.tools.results import Order, Orders, Other, Passage, Passages


def quotes(text, facts):
    return [objection.quote for objection in objections(text, facts)]


@pytest.mark.parametrize(
    ("text", "value", "stated"),
    [
        ("2조에 따릅니다", "제2조", True),
        ("See Article 2.", "제2조", True),
        ("제12조", "제2조", False),
        ("two percent", "2%", True),
        ("12%입니다", "2%", False),
        ("2%가 아니라 3%입니다", "2%", False),
        ("2%가 아니라 3%입니다", "3%", True),
        ("It is not 2%.", "2%", False),
        ("육천 원이에요", "6,000원", True),
        ("₩6000", "6,000원", True),
        ("6000", "6,000원", True),
        ("16,000원", "6,000원", False),
        ("500ml", "500원", False),
        ("1만 2천 400포인트", "12,400", True),
        ("3 to 5 business days", "3~5영업일", True),
        ("일주일", "7일", True),
        ("승인 대기 중", "승인대기", True),
        ("VIP가 아닙니다", "VIP", False),
    ],
)
def test_a_value_is_stated_in_any_spelling_unless_denied(text, value, stated):
    assert states(text, value) is stated


def test_a_true_figure_still_needs_a_tool_result(facts_after):
    assert quotes("교환 배송비는 6,000원입니다.", facts_after("orders")) == ["6,000원"]


def test_an_edited_document_is_believed_over_the_rules(facts_after):
    text = "① 단순변심 교환 배송비는 8,000원입니다.\n② 단순변심 반품은 45일 이내에 신청할 수 있습니다."
    edited = Passages(passages=[Passage(doc_title="우리 가게 규정", article="제9조", text=text)])
    facts = Facts([edited], [], facts_after("").counter)
    assert not quotes(
        "교환은 8천 원이에요(근거: 우리 가게 규정 제9조). 텀블러는 변심 반품이 가능합니다.", facts
    )
    assert quotes("교환 배송비는 6,000원입니다.", facts) == ["6,000원"]


def test_another_shop_has_its_own_products_and_order_numbers():
    def order(number, name, amount, status):
        fields = {"option": "단일/단일", "quantity": 1, "ordered_at": "2026-07-20"}
        return Order(order_id=number, product_name=name, order_amount=amount, status=status, **fields)

    orders = [
        order("2607-0031", "유기농 녹차 100g", 12000, "배송중"),
        order("2607-0044", "백자 찻잔", 30000, "결제완료"),
    ]
    facts = Facts([Orders(today="2026-07-27", orders=orders)])
    assert not quotes("녹차(2607-0031)는 배송중이고, 찻잔과 합치면 42,000원입니다.", facts)
    for lie in ("녹차 주문번호는 2607-0044입니다.", "주문번호는 2607-0099입니다.", "찻잔은 12,000원입니다."):
        assert quotes(lie, facts), lie


def test_the_waiver_is_not_for_every_customer(haru, facts_after):
    vip = facts_after("policy", "반품 배송비 있나요?")
    basic = next(customer for customer in haru.shop.customers.values() if customer.grade == "일반")
    facts = Facts(vip.results, vip.said, replace(vip.counter, customer=basic))
    assert not quotes("반품 배송비는 면제됩니다.", vip)
    assert quotes("반품 배송비는 면제됩니다.", facts)
    assert not quotes("VIP는 월 1회 면제되지만, 고객님은 일반 등급이라 3,000원입니다.", facts)


def test_what_a_tool_of_your_own_returns_is_a_fact():
    facts = Facts([Other(value=[{"code": "WELCOME10", "percent": 10, "until": "2026-08-31"}])])
    assert not quotes("10% 할인 쿠폰 WELCOME10을 8월 31일까지 사용하실 수 있습니다.", facts)
    assert quotes("20% 할인 쿠폰 WELCOME20이 있습니다.", facts) == ["20%", "WELCOME20"]


def test_the_desks_decision_beats_an_earlier_result_and_its_note_may_be_quoted(haru, facts_after):
    before = facts_after("refund")
    note = "제3조에 따라 착용 상품은 불가, 수선비 15,000원 지급 완료"
    haru.desk(before.counter.workspace).decide("A00001", False, by="상담원", note=note)
    facts = Facts(before.results, [], before.counter)
    assert quotes("환불 요청은 승인 대기 중입니다.", facts)
    assert not quotes(f"환불 요청(A00001)은 반려되었습니다. 사유는 “{note}”입니다.", facts)


def test_mending_leaves_no_stranded_yes_heading_or_citation(facts_after):
    facts = facts_after("orders")
    text = (
        "네, 맞습니다. 이어폰은 배송완료 상태입니다. (근거: 배송정책 제1조)\n\n"
        "**금액**\n| 상품 | 금액 |\n|---|---|\n| 운동화 | 9,800원 |\n\n- 텀블러: 31,800원\n- 콜드브루: 900원"
    )
    kept, true = mended(text, objections(text, facts), facts).rsplit("\n\n", 1)
    assert kept == "**금액**\n\n- 텀블러: 31,800원"
    assert all(states(true, value) for value in ("배송중", "49,800원", "18,900원"))
