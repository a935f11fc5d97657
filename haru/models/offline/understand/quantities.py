"""Reads how many of an order's units a request is for."""

import re

from haru.models.offline.understand.meaning import SOME
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span
from haru.models.offline.vocabulary import cue, names

_NEAR = 9  # characters


def read_quantity(scope: Scope) -> tuple[int | None, bool]:
    """How many units, if only some are meant, and whether other words speak against that."""
    quantity, partly = _count(scope), scope.find("count.partly")
    if quantity == 1:
        return quantity, scope.has("count.plural") and not partly
    # "Both", or "two of them", and later "the second is fine".
    last = max([*_alls(scope), *(scope.find("count.word") if quantity else ())], default=Span(-1, 0))
    return quantity, quantity != SOME and any(span > last and not span.overlaps(last) for span in partly)


def limiting_counts(scope: Scope) -> list[Span]:
    """Counts that are followed by "only": "한 개만"."""
    return [count for count in scope.find("count.word") if scope.text.after(count, "count.only")]


def _count(scope: Scope) -> int | None:
    text, everything = scope.text, _alls(scope)
    counts = [span for span in scope.find("count.word") if _counts_units(scope, span)]
    only = [s for s in counts if text.after(s, "count.only") or text.before(s, "count.only_before")]
    only += scope.find("count.one_left")
    # "Only one is dented, but refund both": the later words stand beside the request.
    asked = [span for span in everything if text.has("act.refund|act.exchange", text.clause(span))]
    if only and max(only + asked) in only:
        return _number(max(only))
    if scope.has("count.some"):
        return SOME
    faulty = scope.find("count.the_faulty")
    fewer = [span for span in counts + faulty if not any(map(span.overlaps, everything))]
    if everything and everything[-1] > max(fewer, default=Span(0, 0)):
        return None
    return _number(counts[-1]) if counts else 1 if faulty else None


def _alls(scope: Scope) -> list[Span]:
    """Words for all of the units. A fault in "the other one" says so too, after a fault in the first."""
    text, found = scope.text, scope.find("count.all")
    for span in scope.find("count.the_other"):
        before, rest = Span(0, span.start), Span(span.end, text.clause(span).end)
        both = text.has("reason.defect", before) and text.has("reason.defect", rest)
        found += [span] * (both and not text.has("count.unharmed", rest))
    return sorted(found)


def _counts_units(scope: Scope, span: Span) -> bool:
    """Not "the one I bought", "책 한 권이 젖었어요" or "it leaks after one sip"."""
    text, goods = scope.text, [mention.span for mention in scope.mentions]
    of_goods = span.is_english and any(0 < each.start - span.end < _NEAR for each in goods)
    the_one = of_goods and text.flat[: span.end].endswith("the one")
    if text.after(span, "count.not_units") or (text.before(span, "count.not_before") and not the_one):
        return False
    if span.is_english:
        return of_goods or text.after(span, "count.of_them") or not text.before(span, "count.measure_before")
    nouns = [noun for noun in text.nouns(text.clause(span)) if not any(map(noun.overlaps, goods))]
    return all(noun.end != span.start for noun in nouns) or text.before(span, "count.of_units")


def _number(span: Span) -> int:
    if digits := re.match(r"\d+", span.value):
        return int(digits[0])
    return next((int(n) for n in names("number") if cue(f"number.{n}").opens(span.value)), 1)
