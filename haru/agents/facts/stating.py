"""Does this text state this value, in any spelling?"""

import re
from collections.abc import Sequence
from functools import lru_cache

from haru.agents.facts.reading.figures import NUMBER, Figure, figures, value_of
from haru.agents.facts.reading.references import ARTICLE, article_number, squeezed
from haru.agents.facts.reading.sentences import clauses, sentences
from haru.agents.facts.reading.vocabulary import says


def states(text: str, value: str) -> bool:
    """2조 states 제2조 and "two percent" states 2%; neither "12%" nor "not 2%" does.

    A value that is no figure or article is looked for as words, whatever their spacing and case.
    """
    if not squeezed(value):  # a sign, such as a question mark
        return value.strip() in text
    pieces = [text] if len(_clauses(value)) > 1 else _clauses(text)
    return any(not _denied(words, span) for words in pieces for span in places(words, value))


def _clauses(text: str) -> list[str]:
    return [words for sentence in sentences(text) for _, _, words in clauses(sentence.text)]


@lru_cache(maxsize=4096)  # a whole class follows one fact through the same results
def places(text: str, value: str) -> Sequence[tuple[int, int]]:
    """Where a value stands in a text, denied or not."""
    value = value.strip()
    if article := ARTICLE.fullmatch(value):
        return [m.span() for m in ARTICLE.finditer(text) if article_number(m) == article_number(article)]
    if re.fullmatch(NUMBER, value):
        spelt = [f.span for f in figures(text) if value_of(value) in f.value]
        numbers = re.finditer(rf"(?<![\dA-Za-z]){NUMBER}", text)
        return spelt or [m.span() for m in numbers if value_of(m[0]) == value_of(value)]
    if (wanted := figures(value)) and squeezed(wanted[0].text) == squeezed(value):
        return [f.span for f in figures(text) if _same(f, wanted[0])] or _bare(text, wanted[0])
    letters = r"[\W_]{0,3}".join(map(re.escape, squeezed(value))) or "(?!)"
    whole = rf"(?<![a-z\d](?=[a-z\d])){letters}(?!(?<=\d)\d)"
    return [match.span() for match in re.finditer(whole, text, re.IGNORECASE)]


def _same(one: Figure, other: Figure) -> bool:
    return one.value == other.value and (
        one.unit == other.unit or {one.unit, other.unit} == {"won", "points"}
    )


def _bare(text: str, wanted: Figure) -> list[tuple[int, int]]:
    """The number alone will do, if no other unit follows it."""
    taken = [figure.span for figure in figures(text) if figure.text[-1:].isalpha() or figure.unit != "won"]
    taken += [article.span() for article in ARTICLE.finditer(text)]
    numbers = (
        m for m in re.finditer(rf"(?<![\dA-Za-z]){NUMBER}", text) if (value_of(m[0]),) * 2 == wanted.value
    )
    return [m.span() for m in numbers if not any(start <= m.start() < end for start, end in taken)]


def _denied(text: str, span: tuple[int, int]) -> bool:
    start, end = span
    return says("figure.denied_before", text[:start][-40:]) or says("figure.denied_after", text[end:][:20])
