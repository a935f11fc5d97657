import pytest

from haru.policy import PolicyStore
from haru.policy.guessing import likest

CANDIDATES = ["연령", "판매", "구분", "배송비", "결제일", "법원", "없는낱말쀍", "refund"]


@pytest.mark.parametrize(("word", "meant"), [("나이", "연령"), ("팔다", "판매"), ("나누다", "구분")])
def test_an_everyday_word_is_nearest_its_formal_one(word, meant):
    assert next(iter(likest(word, CANDIDATES))) == meant


@pytest.mark.parametrize("word", ["쀍쀍", "다다다다", "sell"])
def test_a_word_that_kiwi_lacks_gets_no_guess(word):
    assert likest(word, CANDIDATES) == {}


def test_a_guess_orders_the_hits_but_does_not_make_one(tmp_path):
    (tmp_path / "policies").mkdir()
    terms = "제1조 예약은 전화로 받습니다.\n제2조 예약은 오전에 받습니다.\n제3조 주차는 안 됩니다."
    (tmp_path / "policies" / "약관.txt").write_text(terms, encoding="utf-8")
    index = PolicyStore(tmp_path, tmp_path / "home").shared()
    first, second, *_ = index.search("아침에 예약돼요?")
    assert first.article == "제2조" and first.score > second.score
    assert not index.search("아침에는요?")[0].found
