"""Turns a time as it was said into the orders that fall in it."""

from datetime import date, timedelta

from haru.models.offline.seen.results import Result
from haru.models.offline.understand.meaning import When

_DAYS_AGO = {"today": 0, "yesterday": 1, "two_days": 2}
_WEEKS_AGO = {"this_week": 0, "last_week": 1, "week_before": 2}
_MONTHS_AGO = {"this_month": 0, "last_month": 1}


def orders_at(when: When, orders: list[Result], today: date | None) -> list[Result]:
    field = "delivered_at" if when.delivered else "ordered_at"
    dated = sorted((order for order in orders if order[field]), key=lambda order: order[field], reverse=True)
    if when.kind in ("latest", "earliest"):
        return dated[:1] if when.kind == "latest" else dated[-1:]
    if today is None:
        return dated
    found = [order for order in dated if _holds(when, date.fromisoformat(order[field][:10]), today)]
    # "Last week's" said on a Monday is not last night's, although that too was last week.
    before_yesterday = [order for order in found if order[field][:10] < str(today - timedelta(days=1))]
    return before_yesterday or found if when.kind == "last_week" else found


def _holds(when: When, day: date, today: date) -> bool:
    ago = (today - day).days
    match when.kind, when.numbers:
        case kind, _ if kind in _DAYS_AGO:
            return ago == _DAYS_AGO[kind]
        case kind, _ if kind in _WEEKS_AGO:
            return (ago - today.weekday() + day.weekday()) // 7 == _WEEKS_AGO[kind]
        case kind, (first, last) if kind in _MONTHS_AGO:
            months = (today.year - day.year) * 12 + today.month - day.month
            return months == _MONTHS_AGO[kind] and first <= day.day <= last
        case "month", (month, first, last):
            return day.month == month and first <= day.day <= last
        case "day", (month, number):
            return day.day == number and month in (0, day.month)
        case "days_ago", (days,):
            return ago == days
        case "weekday", (weekday,):
            return day.weekday() == weekday and ago <= 7
        case _:
            return day.weekday() >= 5 and ago <= 7  # the weekend
