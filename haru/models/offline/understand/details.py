"""Reads the details of a request other than its option: where to, how many, and the time of its order."""

import re
from dataclasses import replace
from functools import lru_cache

from haru.models.offline.understand.meaning import SOME, When
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text, without_overlaps
from haru.models.offline.vocabulary import cue, table

_CORRECTS = "hedge.correction|place.number_corrected"
_UNIT = re.compile(r"\d+(동|층|호)(?![가이는은]? ?(?:아니|말고|대신))")
_NOT_BUT = re.compile(r"(\d[\d-]*) ?[이가]? ?(?:아니고|아니라|말고),? ?(\d[\d-]*)")
_LATE_UNIT = re.compile(r"(?:\d+동 ?|\d+층 ?)*\d+호(?=이?요|예요|에요|입니다|[.!]|$)")
_NEAR = 9  # characters
_DAYS_AGO = re.compile(r"(\d+)(?:일전| days ago)")
_PARTS = {"date.late": (21, 31), "date.early": (1, 10)}  # of a month


def read_address(scope: Scope) -> tuple[str, bool]:
    """The address that is not the one being left, and whether another may be meant."""
    text = scope.text
    found = [address for part in scope.parts for address in text.addresses(part)]
    kept = [a for a in found if not (text.beside(a, "place.old") or text.before(a, "option.rejected_before"))]
    if not kept:
        return "", False
    aimed = [a for a in kept if text.beside(a, "place.aimed")]
    between = Span(kept[-2].end, kept[-1].start) if len(kept) > 1 else Span(0, 0)
    corrected = text.has(_CORRECTS, between)
    address = aimed[0] if len(aimed) == 1 and not corrected else kept[-1]
    # An address that comes after the one aimed at may be a correction in words that are not listed.
    settled = corrected or (len(aimed) == 1 and address == kept[-1])
    rivalled = len({a.value for a in kept}) > 1 and not settled
    rest = Span(address.end, scope.parts[-1].end if address == found[-1] else address.end)
    amended = _amended(text, address.value, rest)
    # "…, sorry, it is 150": a number is corrected, but it is not clear which.
    later = [text.flat[word.end : text.sentence(word).end] for word in text.find(_CORRECTS, rest)]
    return amended, rivalled or (amended == address.value and bool(re.search(r"\d", "".join(later))))


def _amended(text: Text, address: str, rest: Span) -> str:
    """The unit may be corrected, or come as an afterthought."""
    words = text.words(rest)
    if text.has("hedge.correction", rest) or text.has("place.unit_corrected", rest):
        for unit in _UNIT.finditer(words):
            address = re.sub(rf"\d+{unit[1]}", unit[0], address)
    for old, new in _NOT_BUT.findall(words):
        address = re.sub(rf"(?<![\d-]){old}(?![\d-])", new, address)
    late = None if re.search(r"\d호", address) else _LATE_UNIT.search(words)
    return f"{address} {late[0]}" if late else address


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
    return next((int(n) for n in table("number") if cue(f"number.{n}").opens(span.value)), 1)


@lru_cache(maxsize=64)
def read_when(scope: Scope) -> When | None:
    """A time said of an order comes before any other."""
    text = scope.text
    dates = _dates(text)
    found = []
    for span in without_overlaps([*scope.find_any("when"), *filter(scope.holds, dates)]):
        when = dates.get(span) or When(span.value)
        if when.kind in ("last_month", "this_month", "month"):
            parts = [days for cue, days in _PARTS.items() if text.after(span, cue) or text.before(span, cue)]
            when = replace(when, numbers=(*when.numbers, *(parts[0] if parts else (1, 31))))
        delivered = text.after(span, "date.delivered") or text.before(span, "date.delivered_before")
        ordered = text.after(span, "date.ordered") or text.before(span, "date.ordered_before")
        names_product = any(0 <= m.span.start - span.end <= 1 for m in scope.mentions)
        anchored = delivered or ordered or names_product or when.kind in ("latest", "earliest")
        when = replace(when, delivered=delivered and not ordered, anchored=anchored)
        found.append(replace(when, words=text.words(span)))
    return max(found, key=lambda when: (when.anchored, when.kind in ("day", "weekday")), default=None)


@lru_cache(maxsize=64)
def _dates(text: Text) -> dict[Span, When]:
    found = {Span(*m.span()): When("days_ago", (int(m[1]),)) for m in _DAYS_AGO.finditer(text.flat)}
    for number, pattern in enumerate(table("calendar")["weekdays"]):
        found |= {Span(*m.span()): When("weekday", (number,)) for m in re.finditer(pattern, text.flat)}
    days = {r"(?<![\d월])(\d{1,2})일(?=에|날|자)|(?<=the )(\d{1,2})(?:st|nd|rd|th)(?! of)": 0}  # of any month
    for month, name in enumerate(table("calendar")["months"], start=1):
        named = rf"(?:(?<!\d)0?{month}월|(?<![a-z])(?:{name}))"
        found |= {Span(*m.span()): When("month", (month,)) for m in re.finditer(named, text.flat)}
        month_first = rf"(?:{named} ?|(?<![\d/])0?{month}/)(\d{{1,2}})(?!\d)"
        days[rf"{month_first}|(\d{{1,2}})(?:st|nd|rd|th)? (?:of )?{named}"] = month
    for pattern, month in days.items():
        for match in re.finditer(pattern, text.flat):
            found[Span(*match.span())] = When("day", (month, int(match[1] or match[2])))
    return found
