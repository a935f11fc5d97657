"""Reads how many of an order's units a request is for."""

import re

from haru.models.offline.understand.meaning import SOME
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import cue, names

_NEAR = 9  # characters


def read_quantity(scope: Scope) -> tuple[int | None, bool]:
    """How many units, if only some are meant, and whether other words speak against that."""
    quantity = _count(scope)
    if quantity is None:
        last_all = max(_alls(scope), default=Span(-1, 0))
        return None, any(s > last_all and not s.overlaps(last_all) for s in scope.find("count.partly"))
    if quantity > 1:  # "two of them; sorry, the second is fine"
        corrections = scope.find("hedge.correction")
        last = max([*scope.find("count.word"), *corrections], default=None)
        return quantity, last in corrections and any(s > corrections[-1] for s in scope.find("count.partly"))
    return quantity, bool(scope.find("count.plural")) and not scope.find("count.partly")


def limiting_counts(scope: Scope) -> list[Span]:
    """Counts that are followed by "only": "한 개만"."""
    return [count for count in scope.find("count.word") if scope.text.after(count, "count.only")]


def _count(scope: Scope) -> int | None:
    text = scope.text
    counts = [
        span
        for span in scope.find("count.word")
        if not text.after(span, "count.not_units")
        and (not text.before(span, "count.not_before") or _is_the_one(scope, span))
        and not _counts_something_else(scope, span)
    ]
    only = [
        span for span in counts if text.after(span, "count.only") or text.before(span, "count.only_before")
    ] + scope.find("count.one_left")
    faulty, everything = scope.find("count.the_faulty"), scope.find("count.all")
    if only and not (everything and _is_asked_for(text, everything[-1], max(only))):
        return _number(max(only))
    if scope.find("count.some"):
        return SOME
    everything = _alls(scope)
    fewer = [span for span in counts + faulty if not any(span.overlaps(all_) for all_ in everything)]
    if everything and everything[-1] > max(fewer, default=Span(0, 0)):
        return None
    return _number(counts[-1]) if counts else 1 if faulty else None


def _alls(scope: Scope) -> list[Span]:
    """Words for all of the units. A fault in "the other one" says so too, after a fault in the first."""
    text = scope.text
    second = [
        span
        for span in scope.find("count.the_other")
        if _is_faulty(text, span) and text.has("reason.defect", Span(0, span.start))
    ]
    return sorted(scope.find("count.all") + second)


def _is_the_one(scope: Scope, span: Span) -> bool:
    """ "The one tumbler that leaks" counts, unlike "the one I bought"."""
    counts_goods = any(mention.span.start == span.end + 1 for mention in scope.mentions)
    return counts_goods and scope.text.flat[: span.end].endswith("the one")


def _counts_something_else(scope: Scope, span: Span) -> bool:
    """ "책 한 권이 젖었어요", "it leaks after one sip"."""
    text = scope.text
    goods = [mention.span for mention in scope.mentions]
    if span.is_english:
        of_goods = text.after(span, "count.of_them") or any(0 < s.start - span.end < _NEAR for s in goods)
        return text.before(span, "count.measure_before") and not of_goods
    noun = next((noun for noun in text.nouns(text.clause(span)) if noun.end == span.start), None)
    if noun is None or any(noun.overlaps(other) for other in goods):
        return False
    return not cue("count.of_units").pattern.search(text.flat[: noun.end])


def _is_asked_for(text: Text, everything: Span, only: Span) -> bool:
    """ "Only one is dented, but refund both": the later words stand beside the request."""
    clause = text.clause(everything)
    return everything > only and any(text.has(f"act.{act}", clause) for act in ("refund", "exchange"))


def _is_faulty(text: Text, span: Span) -> bool:
    rest = Span(span.end, text.clause(span).end)
    return text.has("reason.defect", rest) and not text.has("count.unharmed", rest)


def _number(span: Span) -> int:
    if digits := re.match(r"\d+", span.value):
        return int(digits[0])
    return next((int(n) for n in names("number") if cue(f"number.{n}").pattern.match(span.value)), 1)
