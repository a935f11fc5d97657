"""Every figure that the tools gave, with what it measures and what it is about."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from datetime import date, timedelta
from functools import lru_cache

from haru.agents.facts import truths
from haru.agents.facts.known import Facts
from haru.agents.facts.reading.figures import NUMBER, figures, value_of
from haru.agents.facts.reading.sentences import cells
from haru.agents.facts.reading.statements import Statement, Subject
from haru.agents.facts.reading.vocabulary import tags
from haru.agents.tools import results as r
from haru.wording import say


@dataclass(frozen=True)
class Value:
    unit: str  # empty: any
    low: float
    high: float
    measure: str = ""  # fee, price, elapsed, stock…; empty: any
    about: Subject = field(default_factory=dict)
    truth: str = ""
    article: str = ""  # that it was read in


def exactly(
    unit: str, value: float, measure: str = "", about: Subject | None = None, truth: str = ""
) -> Value:
    return Value(unit, value, value, measure, about or {}, truth)


def day(when: date | str, measure: str = "", about: Subject | None = None, truth: str = "") -> Value:
    parsed = date.fromisoformat(str(when)[:10])
    return exactly("date", 100 * parsed.month + parsed.day, measure, about, truth)


def about(**aspects: str | None) -> Subject:
    return {aspect: frozenset([name]) for aspect, name in aspects.items() if name}


def measure_of(statement: Statement, unit: str) -> str:
    """What a clause's figures in this unit measure, by its words, its column or, for counts, its heading."""
    group = "won" if unit == "points" else unit
    if group not in ("won", "days", "months", "count"):
        return ""
    under = statement.sentence.under
    heading = under.text if under and group == "count" else ""
    return next(
        (tag for words in (statement.text, statement.column, heading) for tag in tags(group, words)), ""
    )


@lru_cache(maxsize=4)  # several checks ask, of the same facts
def values(facts: Facts) -> list[Value]:
    found = [*_of_records(facts), *_of_refusals(facts), *_of_passages(facts), *_of_products(facts)]
    windows = {(v.high, v.about.get("ground")): v for v in found if v.unit == "days" and v.measure == "limit"}
    for order in facts.orders.values():
        if order.order_id in facts.looked_up:
            found += _of_order(facts, order)
        found += _deadlines(facts, order, list(windows.values()))
    if facts.member and "member" in facts.looked_up:
        (truth,) = truths.of_member(facts)
        found += [exactly("points", facts.member.points, "balance", truth=truth)]
        found += [exactly("times", facts.member.free_returns_left)]
        found += [exactly("times", 1), exactly("times", facts.rules.waivers_per_month if facts.rules else 1)]
    found += [day(facts.today)] if facts.today else []
    found += [Value(f.unit, f.low, f.high) for f in figures(facts.loose_text)]
    return found + [exactly("", value_of(number)) for number in re.findall(NUMBER, facts.loose_text)]


def _of_order(facts: Facts, order: r.Order) -> Iterator[Value]:
    it = about(product=order.product_name, order=order.order_id)
    paid, ordered = truths.of_order(facts, order, "paid"), truths.of_order(facts, order, "ordered")
    yield exactly("won", order.order_amount, "price", it, paid)
    yield exactly("won", order.order_amount / max(1, order.quantity), "price", it, paid)
    yield exactly("count", order.quantity, "quantity", it, paid)
    yield day(order.ordered_at, "ordered", it, ordered)
    if facts.today:
        yield exactly("days", (facts.today - date.fromisoformat(order.ordered_at[:10])).days, "age", it)
    if order.delivered_at and order.days_since_delivery is not None:
        delivered = truths.of_order(facts, order)
        yield day(order.delivered_at, "delivered", it, delivered)
        yield exactly("days", order.days_since_delivery, "elapsed", it, delivered)
        on_the_way = date.fromisoformat(order.delivered_at[:10]) - date.fromisoformat(order.ordered_at[:10])
        yield exactly("days", on_the_way.days, "journey", it)
    yield from (Value(f.unit, f.low, f.high, "", it) for f in figures(order.product_name))


def _deadlines(facts: Facts, order: r.Order, windows: list[Value]) -> Iterator[Value]:
    if not order.delivered_at or order.days_since_delivery is None:
        return
    for window in windows:
        it = window.about | about(product=order.product_name, order=order.order_id)
        last = date.fromisoformat(order.delivered_at[:10]) + timedelta(min(window.high, 3650))
        left = window.high - order.days_since_delivery
        yield day(last, "due", it, window.truth)
        yield exactly("days", abs(left), "left" if left >= 0 else "age", it, window.truth)
        if left >= 0:
            yield exactly("days", left + 1, "left", it)  # with today


def _of_products(facts: Facts) -> Iterator[Value]:
    for name, listing in facts.listings.items():
        it, stock = about(product=name), facts.stock(name) or 0
        price = say("facts.price", facts.lang, product=truths.product_name(facts, name), price=listing.price)
        yield exactly("won", listing.price, "price", it, price)
        yield exactly("count", stock, "stock", it, truths.of_stock(facts, name, stock))
        described = (
            f"{name}\n{listing.description}\n{listing.description_en or ''}\n{' '.join(listing.sizes)}"
        )
        yield from (Value(f.unit, f.low, f.high, "", it) for f in figures(described))


def _of_records(facts: Facts) -> Iterator[Value]:
    for action in facts.actions.values():
        order = facts.orders.get(action.order_id)
        it = about(product=order.product_name if order else action.product_name, order=action.order_id)
        if action.fee:
            act = about(act="exchange" if action.type == "교환접수" else "refund")
            truth = say("facts.fee", facts.lang, type=action.type, fee=action.fee)
            yield exactly("won", action.fee, "fee", it | act, truth)
        if action.refund_amount is not None:
            truth = say("facts.refund", facts.lang, amount=action.refund_amount)
            yield exactly("won", action.refund_amount, "refund", it, truth)
        if action.quantity:
            yield exactly("count", action.quantity, "quantity", it)
        if action.days_since_delivery is not None:
            yield exactly("days", action.days_since_delivery, "elapsed", it)
        if action.fee_waived:
            yield exactly("times", 1)
    records: list[r.Action | r.Ticket] = [*facts.actions.values(), *facts.tickets.values()]
    for record in records:
        for when in (record.created_at, record.decided_at):
            yield from (Value(f.unit, f.low, f.high) for f in figures((when or "")[:10]))
    for filed in facts.of_kind(r.Filed):
        yield exactly("won", filed.order_amount, "price", about(product=filed.product_name))


def _of_refusals(facts: Facts) -> Iterator[Value]:
    for refusal in facts.of_kind(r.Refused):
        it = about(product=refusal.product_name)
        for ground, days in (("mind", refusal.change_of_mind_days), ("defect", refusal.defect_days)):
            if days is not None:
                truth = say(f"facts.window.{ground}", facts.lang, days=days)
                yield exactly("days", days, "limit", about(ground=ground), truth)
        if refusal.days_since_delivery is not None:
            yield exactly("days", refusal.days_since_delivery, "elapsed", it)
        if refusal.stock is not None:
            yield exactly("count", refusal.stock, "stock", it)
        yield from (Value(f.unit, f.low, f.high) for f in figures(refusal.reason) if f.unit != "days")


def _of_passages(facts: Facts) -> Iterator[Value]:
    """A passage is read as an answer is, so an edited document is believed as it stands."""
    for passage in facts.passages:
        for statement in facts.reader.read(passage.text):
            sentence = statement.sentence
            words = sentence.text.removeprefix("A. ")
            if sentence.columns and not sentence.is_title:
                words = ", ".join(map(": ".join, zip(sentence.columns, cells(words), strict=False)))
            truth = "" if sentence.is_title else truths.of_passage(facts, passage, words)
            stated = [(f.unit, f.low, f.high, measure_of(statement, f.unit)) for f in statement.figures]
            if statement.says("figure.free") and not statement.says("figure.not_free"):
                stated.append(("won", 0, 0, "waiver" if statement.sentence_says("figure.monthly") else "fee"))
            for unit, low, high, measure in stated:
                irrelevant = {"act"} if measure != "fee" else set()
                irrelevant |= {"payment"} if unit != "days" else set()
                subject = {k: named for k, named in statement.case.items() if k not in irrelevant}
                yield Value(unit, low, high, measure, subject, truth, passage.article)
