import pytest

from haru.policy import PolicyStore, Splitting
from haru.policy.map import chunk_map
from haru.policy.scoring import QUESTIONS_FILE, load_questions, score
from haru.settings import bundled
from tests.policy.conftest import FEE_QUESTION, RETURNS, refusal

QUESTIONS = load_questions(bundled("data") / QUESTIONS_FILE)
OTHER_SHOP = """제1조(재화의 공급) 회사는 대금을 받은 날부터 2영업일 이내에 재화를 발송합니다.
제2조(청약철회) 이용자는 재화를 공급받은 날부터 10일 이내에 청약을 철회할 수 있습니다.
제3조(청약철회의 효과) 재화의 반환에 필요한 비용은 이용자가 부담합니다.
제4조(국외 배송) 국외 운임은 무게에 따라 정합니다.
제5조(재판 관할) 소송은 이용자 주소지의 법원에 제기합니다.
자주 묻는 질문
Q. 반품 택배비는 누가 내나요?
A. 고객님이 냅니다.
Q. 강아지와 함께 가도 되나요?
A. 강아지도 환영합니다.
"""


def test_a_search_gives_five_hits_best_first_with_the_article_before_its_faq(bundled_index):
    hits = bundled_index.search("사이즈가 안 맞아서 바꾸고 싶은데 택배비를 내야 하나요?")
    assert [(hit.doc_title, hit.article) for hit in hits[:2]] == [(RETURNS, "제4조"), (RETURNS, "FAQ")]
    assert len(hits) == 5
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)
    assert all(hit.found == (hit.score >= bundled_index.cutoff()) for hit in hits)


def test_an_english_question_gets_the_english_documents(bundled_index):
    hits = bundled_index.search("How much does an exchange cost?")
    assert hits[0].article == "Article 4"
    assert all(hit.doc_title.isascii() for hit in hits)


def test_everyday_questions_find_their_article_and_others_find_nothing(bundled_index):
    result = score(bundled_index, QUESTIONS)
    assert result.within(1) >= 0.8 * len(result.answerable)
    assert result.within(3) >= 0.95 * len(result.answerable)
    assert result.rightly_not_found == len(result.unanswerable) > 0


def test_cutting_across_articles_lowers_the_score(bundled_index, data, home):
    small = PolicyStore(data, home).shared()
    small.rebuild(Splitting("size", 60, 0))
    assert score(small, QUESTIONS).within(1) < score(bundled_index, QUESTIONS).within(1)


@pytest.mark.parametrize("query", ["?!", "ㅋㅋㅋ", "🙂", "쀍" * 5000, "\udc80"], ids=lambda q: ascii(q[:3]))
def test_nonsense_finds_nothing(bundled_index, query):
    assert not any(hit.found for hit in bundled_index.search(query))


def test_an_empty_query_is_refused(bundled_index):
    assert refusal(bundled_index.search, " \n") == "policy.index.empty_query"


def test_everyday_words_reach_another_shops_legal_ones(tmp_path, chroma_url):
    (tmp_path / "policies").mkdir()
    (tmp_path / "policies" / "약관.txt").write_text(OTHER_SHOP, encoding="cp949")
    index = PolicyStore(tmp_path, tmp_path / "home", chroma_url).shared()
    expected = {
        "반품은 며칠 안에 해야 돼요?": "제2조",
        "반품 택배비는 누가 내나요?": "제3조",
        "미국으로도 보내 주나요?": "제4조",
        "Where can I sue you?": "제5조",
        "강아지 데려가도 돼요?": "FAQ",
    }
    best = {question: index.search(question)[0] for question in expected}
    assert {question: hit.article for question, hit in best.items() if hit.found} == expected


def test_the_map_puts_a_question_nearer_its_best_hit_than_most_chunks(bundled_index):
    drawn = chunk_map(bundled_index, FEE_QUESTION, bundled_index.search(FEE_QUESTION))
    x, y = drawn.query
    by_distance = sorted(drawn.points, key=lambda point: (point.x - x) ** 2 + (point.y - y) ** 2)
    assert 1 in [point.rank for point in by_distance[: len(by_distance) // 3]]
    assert {point.chunk.lang for point in drawn.points} == {"ko"}


def test_one_chunk_is_enough_to_search_and_draw(tmp_path):
    (tmp_path / "policies").mkdir()
    (tmp_path / "policies" / "note.md").write_text("Returns are free.", encoding="utf-8")
    index = PolicyStore(tmp_path, tmp_path / "home").shared()
    hits = index.search("Are returns free?")
    assert [(hit.article, hit.found) for hit in hits] == [("", True)]
    assert len(chunk_map(index, "returns", hits).points) == 1
