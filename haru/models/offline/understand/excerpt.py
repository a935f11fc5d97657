"""Picks the sentences of the retrieved passages that answer a query. It knows no policy itself."""

import re
from functools import lru_cache
from heapq import nlargest
from typing import Any, NamedTuple

from haru.models.offline.understand.terms import count_in, novel_words, terms, touches
from haru.models.offline.understand.text import prepared
from haru.wording import language_of, say

# A query that names one of a pair is not answered by a sentence that names only the other.
_RIVALS = ({"idea:exchange", "idea:return"}, {"idea:mind", "idea:defect"}, {"idea:cancel", "idea:address"})
_FIGURES = {f"idea:{name}" for name in ("fee", "window", "timing", "expiry", "rate", "spend", "minimum")}
_NUMBERING = re.compile(r"^\s*(?:[①-⑳]|\(?\d{1,2}[.)](?!\d)|[가-하]\.|[-*•]|A[.:])\s*")
_SENTENCE_END = re.compile(r"(?<=[다요a-z)]\.)\s+(?!\()")
_OF_A_RULE = ("idea:", "detail:", "service:")
_MOST_SENTENCES, _SHORT_ARTICLE = 3, 5
_NEAR_BEST, _CLEAR_HIT = 0.8, 0.2  # a share of the best sentence's score; search's own score


class Quote(NamedTuple):
    text: str
    doc_title: str
    article: str
    subject: str = ""  # the heading, if the article is about something that no rule knows

    def days(self) -> list[int]:
        return [int(n) for n in re.findall(r"(\d+)\s?(?:일|days)", self.text)]


def excerpt(query: str, passages: list[dict[str, Any]]) -> Quote | None:
    """From the best passage that has an answer. An article is preferred to the FAQ that repeats it."""
    wanted, own = terms(query), query.endswith("?")  # the model's own queries are keywords
    if own and passages and _is_on_a_new_subject(query, best := passages[0]):
        parts = sentences_of(best["text"])  # search is trusted here, and a short article is quoted whole
        closest = nlargest(_SHORT_ARTICLE, parts, key=lambda part: len(wanted & terms(part)))
        text = " ".join(part for part in parts if part in closest)
        return Quote(text, best["doc_title"], best["article"], best["heading"])
    novel = novel_words(prepared(query)) if own and not prepared(query).has("detail.any") else frozenset()
    found = sorted((p for p in passages if p.get("found", True)), key=lambda p: p["article"] == "FAQ")
    held = [count_in(novel, f"{passage.get('heading')} {passage['text']}") for passage in found]
    named = novel and max(held, default=0) >= min(2, len(novel) / 2)  # its words say which passage is meant
    for passage in [found[held.index(max(held))]] if named else found:
        parts = sentences_of(passage["text"], wanted)
        if named:
            fits = {part: (count_in(novel, part), len(wanted & terms(part))) for part in parts}
            parts = [part for part in parts if fits[part] == max(fits.values())]
        else:
            parts = _answering(wanted, parts, terms(passage.get("heading", "")))
        if parts and (named or not own or any(term.startswith(_OF_A_RULE) for term in wanted)):
            return Quote(" ".join(parts[:_MOST_SENTENCES]), passage["doc_title"], passage["article"])
    return None


def _is_on_a_new_subject(query: str, passage: dict[str, Any]) -> bool:
    heading = prepared(passage.get("heading", "") * (passage["article"] != "FAQ"))
    is_new = heading.raw and (novel_words(heading) or not heading.has("topic.ruled"))
    shared = touches(heading.raw, query) or touches(query, passage["text"])
    return bool(is_new) and (shared or passage.get("score", 0) >= _CLEAR_HIT)


def _answering(wanted: frozenset[str], parts: list[str], heading: frozenset[str]) -> list[str]:
    points = {term for term in wanted if term.startswith("detail:")} or wanted & {"idea:waiver"}
    required = points or {term for term in wanted if term in _FIGURES or term.startswith("service:")}
    scores = {}
    for part in parts:
        held = terms(part)
        rivalled = any(wanted & pair and held & pair and not wanted & held & pair for pair in _RIVALS)
        if required <= held and wanted & held and (points or not (rivalled or "idea:waiver" in held)):
            # What the heading already says does not tell its sentences apart.
            scores[part] = sum((1 + (":" in term)) / (1 + (term in heading)) for term in wanted & held)
    if required & _FIGURES:
        stated = [part for part in scores if "figure:stated" in terms(part)]
        return [part for part in stated if "idea:defect" in wanted & terms(part)] or stated
    best = max(scores.values(), default=0)
    return [part for part, score in scores.items() if score >= best * _NEAR_BEST]


@lru_cache(maxsize=512)
def sentences_of(text: str, wanted: frozenset[str] = frozenset()) -> list[str]:
    """A table is one sentence, with only the rows that are wanted if any are."""
    parts, lang = [], language_of(text)
    keys = {term for term in wanted if term.startswith(("grade:", "payment:"))}
    for block in re.split(r"((?:^\s*\|.*\n?)+)", text, flags=re.MULTILINE):
        if block.strip().startswith("|"):
            head, *cells = [re.split(r"\s*\|\s*", row.strip(" |")) for row in block.strip().splitlines()]
            cells = [row for row in cells if keys & terms(row[0])] or [r for r in cells if r[0].strip(":- ")]
            rows = [say("offline.table.row", lang, key=key, value=", ".join(rest)) for key, *rest in cells]
            parts.append(say("offline.table.whole", lang, column=", ".join(head[1:]), rows=", ".join(rows)))
            continue
        for line in re.split(r"\n|(?=[①-⑳])", block.replace("**", "")):
            if not re.match(r"\s*(?:Q[.:]|#)", line):
                parts += filter(None, _SENTENCE_END.split(_NUMBERING.sub("", line).strip()))
    return parts
