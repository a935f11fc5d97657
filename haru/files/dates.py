"""Dates as people and spreadsheets write them."""

import re
import unicodedata
from datetime import datetime, timedelta

_KOREA = timedelta(hours=9)
_MOMENT = re.compile(
    r"(?:(?P<year>\d{4}) ?[-./년] ?(?P<month>\d{1,2}) ?[-./월] ?(?P<day>\d{1,2})[.일]?|(?P<packed>\d{8}))"
    r"(?: ?\([월화수목금토일]\)| [월화수목금토일]요일)?"
    r"(?:[ T](?:(?P<before>오전|오후|AM|PM) )?(?P<hour>\d{1,2}):(?P<minute>\d\d)(?::[\d.]+)?"
    r"(?: ?(?P<after>오전|오후|AM|PM))?"
    r"(?: ?(?P<zone>Z|UTC|GMT|KST)?(?:(?P<sign>[+-])(?P<hours>\d\d?)(?::?(?P<minutes>\d\d))?)?))?"
)


def read_moment(text: str) -> datetime:
    """Year first only, since 01/02/2026 could be either of two days. A time with a zone becomes Korea's."""
    written = _MOMENT.fullmatch(" ".join(unicodedata.normalize("NFKC", text).upper().split()))
    if not written:
        raise ValueError("write the date as year-month-day, such as 2026-07-25")
    part = written.groupdict("")
    day = part["packed"] or f"{part['year']}{part['month']:0>2}{part['day']:0>2}"
    hour = int(part["hour"] or 0)
    if half := part["before"] or part["after"]:
        hour = hour % 12 + (12 if half in ("오후", "PM") else 0)
    moment = datetime(int(day[:4]), int(day[4:6]), int(day[6:]), hour, int(part["minute"] or 0))
    if not 1900 < moment.year < 3000:
        raise ValueError("the year is out of range")
    if part["sign"] or part["zone"] not in ("", "KST"):
        offset = timedelta(hours=int(part["hours"] or 0), minutes=int(part["minutes"] or 0))
        moment += _KOREA + (offset if part["sign"] == "-" else -offset)
    return moment
