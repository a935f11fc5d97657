from dataclasses import replace

import pytest

from haru.files.rules import load_rules
from haru.policy import Document
from haru.policy.drift import find_drift
from haru.settings import bundled
from tests.policy.conftest import raise_fee

RULES = load_rules(bundled("data"))


def test_the_bundled_documents_agree_with_the_rules(library):
    assert find_drift(library.documents(), RULES) == []


def test_the_warning_names_the_place_and_both_figures(library):
    raise_fee(library)
    (drift,) = find_drift(library.documents(), RULES)
    assert drift.message("ko") == (
        "반품교환환불정책 제4조에는 교환 배송비가 7,000원으로 적혀 있지만, "
        "코드는 6,000원을 적용합니다(rules.toml)."
    )
    assert "7,000 won" in drift.message("en")


@pytest.mark.parametrize(
    ("old", "new", "rule", "stated"),
    [
        ("3,000원", "2500원", "return_fee", 2500),
        ("6,000원", "7천 원", "exchange_fee", 7000),
        ("6,000원", "1만 2천원", "exchange_fee", 12_000),
        ("6,000 won", "7,000 won", "exchange_fee", 7000),
        *(
            ("6,000 won", written, "exchange_fee", 8000)
            for written in ("₩8,000", "￦ 8000", "KRW 8,000", "8,000 Won", "8,000KRW", "**8,000** Korean won")
        ),
        ("6,000원", "팔천 원", "exchange_fee", 8000),
        ("6,000원", "1.2만 원", "exchange_fee", 12_000),
        ("6,000원", "8천5백원", "exchange_fee", 8500),
        ("30 days", "60 Days", "defect_days", 60),
        ("왕복 6,000원", "무료", "exchange_fee", None),
        ("7일 이내", "2주 이내", "change_of_mind_days", 14),
        ("7일 안에", "10일 안에", "change_of_mind_days", 10),
        ("30 days", "60 days", "defect_days", 60),
        ("월 1회", "월 2회", "waivers_per_month", 2),
        ("waived once", "waived twice", "waivers_per_month", 2),
        ("② VIP 회원은", "② 골드 회원은", "waiver_grade", "골드"),
    ],
)
def test_each_changed_figure_is_noticed(library, old, new, rule, stated):
    documents = [replace(d, text=d.text.replace(old, new)) for d in library.documents()]
    assert [(d.rule, d.stated) for d in find_drift(documents, RULES)] == [(rule, stated)]


def test_changed_rules_are_noticed_in_both_languages(library):
    drifts = find_drift(library.documents(), replace(RULES, return_fee=4000))
    assert [(d.lang, d.stated, d.applied) for d in drifts] == [("ko", 3000, 4000), ("en", 3000, 4000)]


def test_another_shops_wording_and_other_figures_raise_no_alarm():
    text = """제1조(배송비) 50,000원 이상 사면 반품 배송비를 돌려드립니다. 기본 배송비는 2,500원입니다.
반품 배송비는 3천원, 교환 배송비는 6000원입니다.
제2조(기간) 단순 변심은 7일, 불량은 30일 이내입니다. 불량품은 3영업일 안에 회수합니다."""
    assert find_drift([Document("안내", text)], replace(RULES, waivers_per_month=0)) == []
