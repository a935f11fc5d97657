"""Reads the time by which a customer points at an order: 어제, 지난주, 6월 말, last Saturday."""

import re
from dataclasses import replace
from functools import lru_cache

from haru.models.offline.understand.meaning import When
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text, without_overlaps
from haru.models.offline.vocabulary import table

_DAYS_AGO = re.compile(r"(\d+)(?:일전| days ago)")
_PARTS = {"date.late": (21, 31), "date.early": (1, 10)}  # of a month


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
