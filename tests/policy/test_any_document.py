"""Whatever a file holds, the readers give its text or a message, and the splitters lose none of it."""

from collections import Counter
from contextlib import suppress

from hypothesis import HealthCheck, given, seed, settings
from hypothesis import strategies as st

from haru.files.rules import load_rules
from haru.files.table import read_table
from haru.files.text import decode_text
from haru.policy import Document, Splitting
from haru.policy.chunks import split
from haru.policy.drift import find_drift
from haru.policy.merge import merge
from haru.policy.pages import join_pages
from haru.policy.reading import read_document, tidy_text
from haru.settings import bundled
from haru.wording import HaruError
from tests.policy.test_reading import pdf, word

RULES = load_rules(bundled("data"))
PIECES = [
    *(
        "제1조",
        "제2조(기간)",
        "제24조의2",
        "Article 3",
        "부칙",
        "제1장 ",
        "FAQ",
        "Q. ",
        "A. ",
        "# ",
        "### ",
        "---",
    ),
    *(
        "반품 배송비 ",
        "3,000",
        "원",
        "₩",
        "만",
        "천",
        "7일",
        "월 1회 면제",
        "1" * 30,
        "٣",
        "①",
        "word",
        "가" * 70,
    ),
    *" \t\n*.,?:()[]|",
    *("\n\n", " " * 60),
]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=60).map("".join)
by_size = st.integers(50, 120).flatmap(
    lambda n: st.builds(Splitting, st.just("size"), st.just(n), st.integers(0, n // 2))
)
SAMPLES = {
    "a.pdf": pdf(["Article 1 (Returns)", "Within 7 days."]),
    "a.docx": word("<w:p><w:r><w:t>글</w:t></w:r></w:p>"),
}
quick = settings(max_examples=150, deadline=None, database=None, suppress_health_check=list(HealthCheck))


@seed(1)
@quick
@given(texts, by_size)
def test_any_text_is_split_and_checked(text, splitting):
    document = Document("t", tidy_text("t", f"a\n{text}"))
    assert all(0 < len(chunk.text) <= 1500 for chunk in split([document], Splitting()))
    chunks = split([document], splitting)
    assert all(len(chunk.text) <= splitting.size for chunk in chunks)
    assert Counter("".join(document.text.split())) <= Counter("".join(chunk.text for chunk in chunks))
    assert all(drift.message("ko") for drift in find_drift([document], RULES))


@seed(2)
@quick
@given(st.sampled_from(list(SAMPLES)), st.floats(0, 1), st.integers(0, 20), st.binary(max_size=8))
def test_a_damaged_file_is_read_or_refused(name, where, lost, put):
    at = int(where * len(raw := SAMPLES[name]))
    with suppress(HaruError):
        assert read_document(name, raw[:at] + put + raw[at + lost :]).strip()


@seed(3)
@quick
@given(st.binary(max_size=40), texts)
def test_any_bytes_are_read_or_refused_and_utf8_is_always_itself(raw, text):
    with suppress(HaruError):
        assert read_document("a.txt", raw).strip()
    text = tidy_text("t", f"a {text}")
    assert tidy_text("t", decode_text(text.encode(), "t")) == tidy_text("t", text)


@seed(4)
@quick
@given(st.lists(texts, max_size=3))
def test_any_pages_are_joined(pages):
    assert join_pages([f"Text.\n{page}" for page in ["", *pages]]).strip()


@seed(5)
@quick
@given(
    st.lists(st.sampled_from([*',;\t"\n|-?.:+0９', "id", "20260725", "2026-07-", " 10:00", "9" * 30])).map(
        "".join
    )
)
def test_any_table_is_read_or_refused(tmp_path, body):
    (tmp_path / "t.csv").write_text(f"id,value\n1,{body}", encoding="utf-8")
    with suppress(HaruError):
        for row in read_table(tmp_path / "t.csv", "id", "value").values():
            assert all(row.items("value"))
            with suppress(HaruError):
                assert row.number("value") >= 0
            assert row.moment("value").year > 1899


@seed(6)
@quick
@given(*[st.tuples(st.integers(0, 6), st.integers(0, 2))] * 2)
def test_a_merge_holds_both_edits_or_is_refused(mine, theirs):
    lines = [f"line {number}" for number in range(6)]
    one, other = (
        [*lines[:at], new, *lines[at + cut :]] for new, (at, cut) in (("mine", mine), ("theirs", theirs))
    )
    if merged := merge(*("\n".join(text) + "\n" for text in (lines, one, other))):
        assert sorted(merged.splitlines()) == sorted({*one} & {*other} | {"mine", "theirs"})
    else:
        assert abs(mine[0] - theirs[0]) < 2
