"""Picks the sentences of the retrieved passages that answer a query. It knows no policy itself."""

import re
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

from haru.models.offline.understand.terms import count_in, novel_words, terms
from haru.models.offline.understand.text import prepared

# A query that names one of a pair is not answered by a sentence that names only the other.
_RIVALS = ({"idea:exchange", "idea:return"}, {"idea:mind", "idea:defect"}, {"idea:cancel", "idea:address"})
_FIGURES = {f"idea:{name}" for name in ("fee", "window", "timing", "expiry", "rate", "spend", "minimum")}
_NUMBERING = re.compile(r"^\s*(?:[①-⑳]|\(?\d{1,2}[.)](?!\d)|[가-하]\.|[-*•]|A[.:])\s*")
_SENTENCE_END = re.compile(r"(?<=[다요a-z)]\.)\s+(?!\()")
_NEAR_BEST = 0.8
_MOST_SENTENCES = 3


@dataclass(frozen=True)
class Table:
    column: str
    rows: tuple[tuple[str, str], ...]

    def __str__(self) -> str:
        return f"{self.column} {' '.join(' '.join(row) for row in self.rows)}"


@dataclass(frozen=True)
class Quote:
    parts: tuple[str | Table, ...]
    doc_title: str
    article: str

    def days(self) -> list[int]:
        return [int(n) for part in self.parts for n in re.findall(r"(\d+)\s?(?:일|days)", str(part))]


def excerpt(query: str, passages: list[dict[str, Any]]) -> Quote | None:
    """From the best passage that has an answer. An article is preferred to the FAQ that repeats it."""
    wanted = terms(query)
    found = sorted((p for p in passages if p.get("found", True)), key=lambda p: p["article"] == "FAQ")
    # In a customer's own question, the things that it names say which passage is meant.
    own = query.endswith("?") and not prepared(query).has("detail.any")
    novel = novel_words(prepared(query), []) if own else frozenset()
    rare = (novel and novel_words(prepared(query), [], of_a_rule=True)) or novel

    def held(words: object) -> tuple[int, int]:
        return count_in(rare, str(words)), count_in(novel, str(words))

    scores = [held(f"{passage.get('heading')} {passage['text']}") for passage in found]
    if rare and scores and max(scores)[0] >= min(2, len(rare) / 2):
        passage = found[scores.index(max(scores))]
        sentences = sentences_of(passage["text"])
        return _quote([s for s in sentences if held(s) == max(map(held, sentences))], passage, query)
    for passage in found if not own or any(":" in term for term in wanted) else ():
        if parts := _answering(wanted, sentences_of(passage["text"]), terms(passage.get("heading", ""))):
            return _quote(parts, passage, query)
    return None


def _quote(parts: list[str | Table], passage: dict[str, Any], query: str) -> Quote:
    said = tuple(_narrowed(part, query) for part in parts[:_MOST_SENTENCES])
    return Quote(said, passage["doc_title"], passage["article"])


def _answering(
    wanted: frozenset[str], parts: tuple[str | Table, ...], heading: frozenset[str]
) -> list[str | Table]:
    points = {term for term in wanted if term.startswith("detail:")} or wanted & {"idea:waiver"}
    required = points or {term for term in wanted if term in _FIGURES or term.startswith("service:")}
    scores = {}
    for part in parts:
        held = terms(str(part))
        rivalled = any(wanted & pair and held & pair and not wanted & held & pair for pair in _RIVALS)
        if required <= held and wanted & held and (points or not (rivalled or "idea:waiver" in held)):
            # What the heading already says does not tell its sentences apart.
            scores[part] = sum((1 + (":" in term)) / (1 + (term in heading)) for term in wanted & held)
    if required & _FIGURES:
        return [part for part in scores if "figure:stated" in terms(str(part))]
    best = max(scores.values(), default=0)
    return [part for part, score in scores.items() if score >= best * _NEAR_BEST]


@lru_cache(maxsize=512)
def sentences_of(text: str) -> tuple[str | Table, ...]:
    """Sentences, and each table as a whole."""
    parts: list[str | Table] = []
    for block in re.split(r"((?:^\s*\|.*\n?)+)", text, flags=re.MULTILINE):
        if block.strip().startswith("|"):
            cells = [re.split(r"\s*\|\s*", row.strip(" |")) for row in block.strip().splitlines()]
            rows = tuple((row[0], ", ".join(row[1:])) for row in cells[1:] if row[0].strip(":- "))
            parts.append(Table(", ".join(cells[0][1:]), rows))
            continue
        for line in re.split(r"\n|(?=[①-⑳])", block.replace("**", "")):
            if not re.match(r"\s*(?:Q[.:]|#)", line):
                parts += filter(None, _SENTENCE_END.split(_NUMBERING.sub("", line).strip()))
    return tuple(parts)


def _narrowed(part: str | Table, query: str) -> str | Table:
    """Of a table, only the rows that the query names."""
    if isinstance(part, str):
        return part
    keys = {term for term in terms(query) if term.startswith(("grade:", "payment:"))}
    return Table(part.column, tuple(row for row in part.rows if keys & terms(row[0])) or part.rows)
