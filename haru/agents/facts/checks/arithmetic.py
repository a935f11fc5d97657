"""What can be worked out from known figures. A sum must fit its sentence, or any amount would pass."""

import re
from collections.abc import Iterator
from datetime import date, timedelta
from itertools import combinations, product
from operator import mul

from haru.agents.facts.known import Facts
from haru.agents.facts.reading.statements import Statement, agree
from haru.agents.facts.reading.vocabulary import says
from haru.agents.facts.values import Value
from haru.agents.tools.results import Order

_MOST_OPERANDS = 12
_MOST_IN_A_BASKET = 3
_SMALL_NUMBER = re.compile(r"(?<![\d,.])\d\d?(?![\d%]|[,.]\d)")


def amounts(
    statement: Statement, measure: str, facts: Facts, known: list[Value], in_play: list[Value]
) -> set[float]:
    """`in_play` are the figures that the customer gave, and those that the answer has rightly stated."""
    fitting = [value for value in known if agree(value.about, statement.subject)]
    fees = {value.low for value in known if value.measure == "fee"}
    if measure == "fee":
        compared = statement.says("figure.comparison")
        return _pairs(fees) | {fee * times for fee in fees for times in (0.5, 2)} if compared else set()

    prices = {value.low for value in fitting if value.measure == "price" and "product" in value.about}
    net = {price - v.low for price in prices for v in fitting if v.measure == "fee"}
    asked_to = any(says("figure.total", question) for question in facts.said[-1:])
    if not (statement.sentence_says("figure.arithmetic") or asked_to):
        return net if measure in ("refund", "") else set()
    if measure == "balance" and not statement.says("figure.arithmetic"):
        return set()

    stated = [value.low for value in in_play if value.unit in ("won", "points")][-_MOST_OPERANDS:]
    points = {value.low for value in known if value.measure == "balance"}
    totals = set(_totals(statement, facts))
    counts = {value.low for value in in_play if value.unit == "count"}
    counts |= {figure.low for figure in statement.figures if figure.unit == "count"} | {2}
    for text in (statement.text, *facts.said[-1:]):  # of sets, packs or whatever
        counts |= set(map(float, _SMALL_NUMBER.findall(text)[:_MOST_OPERANDS]))
    totals |= _baskets(statement, facts, counts)
    rates = {value.low for value in (*fitting, *in_play) if value.unit == "percent"}
    if facts.member:
        rates |= {
            v.low for v in known if v.unit == "percent" and facts.member.grade in v.about.get("grade", ())
        }
    bases = prices | set(stated)
    earned = {base * rate / 100 for base in bases | totals for rate in rates}
    found = net | totals | earned | {base * count for base in bases for count in counts}
    spends = statement.says("figure.spending")
    if (
        statement.says("figure.total")
        and not spends
        and not statement.nearby.get("product")
        and measure == "price"
    ):
        return totals | {sum(stated)} | {base * count for base in stated for count in counts}
    found |= {base / count for base in bases for count in counts if count}
    found |= {total / len(facts.orders) for total in totals if facts.orders}
    found |= {balance + gain for balance in points for gain in earned} | {sum(stated)}
    found |= {abs(base - other) for base in bases | totals for other in points | set(stated)}
    return found | _pairs(set(stated) | (prices if len(prices) <= 2 else set()))


def payout_days(facts: Facts, known: list[Value]) -> set[float]:
    """The dates on which a refund would arrive, were it approved today."""
    if facts.today is None:
        return set()
    following: list[date] = [facts.today + timedelta(days) for days in range(1, 60)]
    working = [100 * when.month + when.day for when in following if when.weekday() < 5]
    ends = {int(end) for value in known if value.measure == "payout" for end in (value.low, value.high)}
    return {working[end - 1] for end in ends if 0 < end <= len(working)}


def _pairs(operands: set[float]) -> set[float]:
    return {result for a, b in combinations(operands, 2) for result in (a + b, abs(a - b))}


def _totals(statement: Statement, facts: Facts) -> Iterator[float]:
    """Of all orders, of those named, of the rest, and of those that share a status or a month."""
    seen = [order for order in facts.orders.values() if order.order_id in facts.looked_up]
    groups: list[list[Order]] = [seen]
    for subject in (statement.named, statement.nearby, statement.about):
        named = [order for order in facts.orders_in(subject) if order in seen]
        groups += [named, [order for order in seen if order not in named]]
    alike = [[o for o in seen if o.ordered_at[:7] == month] for month in {o.ordered_at[:7] for o in seen}]
    for status in {order.status for order in seen}:
        alike += [[o for o in seen if o.status == status], [o for o in seen if o.status != status]]
    meant = facts.orders_in(statement.named) if "product" in statement.named else []
    groups += [group for group in alike if all(order in group for order in meant)]
    counted = {figure.low for figure in statement.figures if figure.unit == "orders"}
    for group in groups:
        if group and (not counted or len(group) in counted):
            yield sum(order.order_amount for order in group)


def _baskets(statement: Statement, facts: Facts, counts: set[float]) -> set[float]:
    """What the catalogue's products would cost together, each in any quantity that was spoken of."""
    prices = [facts.listings[name].price for name in statement.of("product") if name in facts.listings]
    quantities = {1, *sorted(counts)[:_MOST_OPERANDS]} if len(prices) <= _MOST_IN_A_BASKET else {1}
    return {sum(map(mul, prices, each)) for each in product(quantities, repeat=len(prices))} - {0}
