import pytest
from hypothesis import given
from hypothesis import strategies as st

from haru.policy import Document, Splitting
from haru.policy.chunks import LONGEST_ARTICLE, split
from tests.policy.conftest import refusal


def chunks(text, *splitting):
    return split([Document("약관", text)], Splitting(*splitting))


def labels(text):
    return [chunk.article for chunk in chunks(text)]


@pytest.mark.parametrize(
    ("written", "article", "heading"),
    [
        ("제1조(목적)\n본문입니다.", "제1조", "목적"),
        ("제10조 (계약의 성립)\n본문입니다.", "제10조", "계약의 성립"),
        ("제 25조\n본문입니다.", "제25조", ""),
        ("제 25 조 포인트\n본문입니다.", "제25조", "포인트"),
        ("제24조의2(특례)\n본문입니다.", "제24조의2", "특례"),
        ("제24조의 2 (특례)\n본문입니다.", "제24조의2", "특례"),
        ("### 제3조 반품 기간\n본문입니다.", "제3조", "반품 기간"),
        ("**제3조(반품)** 본문입니다.", "제3조", "반품"),
        ("**제3조 반품** 본문입니다.", "제3조", "반품"),
        ("**제3조** (반품)\n본문입니다.", "제3조", "반품"),
        ("제3조(반품) 본문입니다.", "제3조", "반품"),
        ("제3조(반품)본문입니다.", "제3조", "반품"),
        ("제3조 반품: 본문입니다.", "제3조", "반품"),
        ("제1조 본문입니다.", "제1조", ""),
        ("  제3조 [반품]\n본문입니다.", "제3조", "반품"),
        ("【제3조】 반품\n본문입니다.", "제3조", "반품"),
        ("제３조【반품】\n본문입니다.", "제3조", "반품"),
        ("■ 제3조. 반품\n본문입니다.", "제3조", "반품"),
        ("제2조(몰(Mall)의 정의)\n본문입니다.", "제2조", "몰(Mall)의 정의"),
        ("제5조 이 약관의 효력\n본문입니다.", "제5조", "이 약관의 효력"),
        ("## Article 4 (Fees)\n본문입니다.", "Article 4", "Fees"),
        ("Article 4. Fees\n본문입니다.", "Article 4", "Fees"),
    ],
)
def test_a_heading_is_read_in_every_usual_form(written, article, heading):
    assert [(c.article, c.heading, c.text) for c in chunks(written)] == [(article, heading, "본문입니다.")]


@pytest.mark.parametrize(
    "body", ["이 약관은 거래를 정합니다.", "① 회원은 탈퇴할 수 있습니다.", "에누리는 없습니다."]
)
def test_the_body_may_begin_on_the_heading_line(body):
    assert [(c.article, c.text) for c in chunks(f"제7조(목적) {body}")] == [("제7조", body)]


@pytest.mark.parametrize(
    "line",
    [
        "제17조부터 제19조까지의 규정은 비회원에게도 적용합니다.",
        "제2조에 따른 기간이 지나면 반품할 수 없습니다.",
        "제2조의 규정에도 불구하고 환불합니다.",
        "제2조 제1항의 경우",
        "제2조제2항이 정한 사항을 알립니다.",
        "제2조 및 제3조를 준용합니다.",
        "제2조, 제3조는 적용하지 않습니다.",
        "제2조(정의)에 따릅니다.",
        "제2조(정의)의 회원을 말합니다.",
        "제2조(정의) 제1항에 따릅니다.",
        "제24조의2에 따라 처리합니다.",
        "제9조 위반 시에는 이용을 제한할 수 있습니다.",
        "Article 2 applies to these as well.",
    ],
)
def test_a_mention_of_an_article_is_no_heading(line):
    assert [(c.article, c.text) for c in chunks(f"제1조(목적)\n첫 문장.\n{line}")] == [
        ("제1조", f"첫 문장.\n{line}")
    ]


@pytest.mark.parametrize("addenda", ["부칙\n", "## 부 칙\n", "부칙 <2026. 1. 1.>\n", "[부칙]\n", "부칙 "])
def test_addenda_start_again_without_taking_the_first_articles_label(addenda):
    found = chunks(f"제1조(목적) 정합니다.\n제2조(정의) 뜻합니다.\n{addenda}제1조(시행일) 오늘 시행합니다.")
    assert (found[0].article, found[-1].article, found[-1].text) == (
        "제1조",
        "부칙 제1조",
        "오늘 시행합니다.",
    )


def test_a_table_of_contents_and_chapter_titles_make_no_chunks():
    text = "제1조(목적)\n제2조(정의)\n부칙\n"
    text += "제1장 총칙\n제1조(목적)\n가.\n제2장 용어\n제2조(정의)\n나.\n부칙\n시행합니다."
    assert [(c.article, c.text) for c in chunks(text)] == [
        ("제1조", "가."),
        ("제2조", "나."),
        ("부칙", "시행합니다."),
    ]


def test_articles_run_together_on_one_line_are_parted():
    text = "제1조(목적) 정합니다.제2조(정의)① 뜻합니다. 제1조(목적)에 따릅니다. 제3조(효력) 생깁니다."
    assert labels(text) == ["제1조", "제2조", "제3조"]


def test_a_subheading_stays_in_its_article_and_a_peer_ends_it():
    assert labels("## 제1조 (배송)\n가.\n### 섬 지역\n나.\n## 고객센터\n다.") == ["제1조", ""]


def test_each_faq_entry_is_a_chunk():
    text = "## FAQ\n**Q1. 언제 와요?**\nA1. 내일요.\n### 얼마예요?\n무료예요.\nQ: 되나요? A: 됩니다."
    assert [(c.article, c.heading, c.text) for c in chunks(text)] == [
        ("FAQ", "언제 와요?", "내일요."),
        ("FAQ", "얼마예요?", "무료예요."),
        ("FAQ", "되나요?", "됩니다."),
    ]


@pytest.mark.parametrize("text", ["반품은 일주일 안에 됩니다.", "# 반품은 일주일 안에 됩니다."])
def test_text_with_no_articles_is_kept(text):
    assert [(c.article, c.text) for c in chunks(text)] == [("", "반품은 일주일 안에 됩니다.")]


def test_a_long_article_is_cut_between_paragraphs_and_keeps_its_label():
    paragraphs = [f"{number}. " + "긴 문장입니다. " * 20 + "끝." for number in range(30)]
    found = chunks("제1조(목적)\n" + "\n".join(paragraphs))
    assert {(c.article, c.heading) for c in found} == {("제1조", "목적")}
    assert max(len(c.text) for c in found) <= LONGEST_ARTICLE
    assert [line for c in found for line in c.text.splitlines()] == paragraphs


def test_chunks_by_size_overlap_and_carry_the_label_of_their_middle():
    text = "\n".join(f"제{n}조(제목) " + " ".join(f"낱말{n}-{i}" for i in range(40)) for n in (1, 2))
    found = chunks(text, "size", 80, 20)
    assert found[0].text.split()[-1] in found[1].text
    for chunk in found:
        assert len(chunk.text) <= 80
        if ("낱말1" in chunk.text) != ("낱말2" in chunk.text):
            assert chunk.article == ("제1조" if "낱말1" in chunk.text else "제2조")


PIECES = [
    "제1조(목적)",
    "제2조",
    "부칙",
    "## ",
    "Q. 왜?",
    "FAQ",
    "\n",
    "\n\n",
    " ",
    "본문입니다.",
    "①",
    "가" * 70,
]


@given(st.lists(st.sampled_from(PIECES), max_size=40), st.integers(50, 120), st.integers(0, 25))
def test_no_splitter_loses_a_sentence(pieces, size, overlap):
    text = "".join(pieces) + "\n마지막문장"
    for found in (chunks(text), chunks(text, "size", size, overlap)):
        assert any("마지막문장" in chunk.passage for chunk in found)


def test_sizes_that_make_no_sense_are_refused():
    assert refusal(Splitting, "size", 0, 0) == "policy.splitting.size"
    assert refusal(Splitting, "size", 100, 100) == "policy.splitting.overlap"
