"""How things stand: an order's status and address, and the customer's grade."""

import re
from collections.abc import Iterator

from haru.agents.facts import truths
from haru.agents.facts.known import Facts
from haru.agents.facts.objection import Objection
from haru.agents.facts.reading.references import ADDRESS, squeezed
from haru.agents.facts.reading.statements import Statement
from haru.agents.facts.reading.vocabulary import pattern, says, tags
from haru.shop.catalogue import BEFORE_SHIPPING
from haru.wording import term

_TRUE_OF = {
    "unshipped": {*BEFORE_SHIPPING, "취소완료"},
    "undelivered": {*BEFORE_SHIPPING, "배송중", "취소완료"},
    "delivered": {"배송완료", "환불완료"},
    "transit": {"배송중"},
    "shipped": {"배송중", "배송완료", "환불완료"},
    "preparing": set(BEFORE_SHIPPING),
    "paid": set(BEFORE_SHIPPING),
}


def check(statements: list[Statement], facts: Facts) -> Iterator[Objection]:
    for statement in statements:
        yield from _no_order(statement, facts)
        if statement.asserted:
            yield from _status(statement, facts)
            yield from _latest(statement, facts)
            yield from _grade(statement, facts)
            yield from _address(statement, facts)
            yield from _payment(statement, facts)


def _no_order(statement: Statement, facts: Facts) -> Iterator[Objection]:
    """A look-up by a wrong number does not show that the customer never ordered the product."""
    orders = facts.orders_in(statement.named) if "product" in statement.named else []
    narrowed = statement.figures or statement.conditional or statement.says("record.anew")
    by_number = "order" in facts.question or "order" in statement.nearby
    if orders and statement.says("standing.no_order") and not (narrowed or by_number):
        yield Objection("status", statement.text, statement.sentence.span, truths.of_orders(facts, orders))


def _status(statement: Statement, facts: Facts) -> Iterator[Objection]:
    said = next(iter(tags("status", statement.text)), None)
    heading = statement.sentence.under
    if (
        said is None
        and heading
        and heading.is_title
        and len(heading.text) < 20
        and "product" in statement.named
    ):
        said = next(iter(tags("status", heading.text.rstrip(":"))), None)  # a list, sorted by status
    if said is None or not facts.orders or statement.says("standing.not_the_order"):
        return
    if statement.negated and not said.startswith("un"):
        return
    if statement.sentence_says("standing.general") and "product" not in statement.named:
        return
    products = statement.of("product")
    each = all if "product" in statement.named and not statement.sentence_says("grammar.each") else any
    subjects = [statement.about | {"product": frozenset([name])} for name in products] or [{}]
    if statement.says("standing.all_orders") and "product" not in statement.nearby:
        each, subjects = all, [{"order": frozenset([number])} for number in facts.orders]
    if not each(any(order.status in _TRUE_OF[said] for order in facts.orders_in(s)) for s in subjects):
        truth = truths.of_orders(facts, facts.orders_in(statement.about))
        yield Objection("status", statement.text, statement.sentence.span, truth)


def _latest(statement: Statement, facts: Facts) -> Iterator[Objection]:
    named = facts.orders_in(statement.named) if "product" in statement.named else []
    if not named or not statement.says("standing.latest") or statement.negated:
        return
    latest = max(facts.orders.values(), key=lambda order: order.ordered_at)
    narrowed = "delivered" in tags("date", statement.text)  # "the latest order that arrived"
    if not narrowed and all(order.ordered_at < latest.ordered_at for order in named):
        yield Objection("status", statement.text, statement.sentence.span, truths.of_orders(facts, [latest]))


def _grade(statement: Statement, facts: Facts) -> Iterator[Objection]:
    for grade in statement.named.get("grade", ()) if facts.member else ():
        name = f"(?<![a-z])(?:{re.escape(grade)}|{re.escape(term(grade, 'en'))})(?![a-z])"
        marked = re.sub(name, "◇", statement.text, flags=re.IGNORECASE)
        is_theirs = facts.member is not None and grade == facts.member.grade
        claimed = says("standing.own_grade", marked) and not statement.negated
        if says("standing.not_own_grade", marked) if is_theirs else claimed:
            yield Objection("grade", statement.text, statement.sentence.span, truths.of_member(facts))


def _address(statement: Statement, facts: Facts) -> Iterator[Objection]:
    if not statement.says("standing.goes_to") or statement.negated or not facts.orders:
        return
    if statement.sentence_says("grammar.request") or pattern("promise.act").search(statement.text):
        return
    streets = [squeezed(address["street"]) for address in ADDRESS.finditer(statement.sentence.text[:600])]
    orders = facts.orders_in(statement.about)
    holds = any(squeezed(order.address).count(street) for order in orders for street in streets)
    if orders and not holds and not statement.says("standing.former"):
        truth = truths.of_orders(facts, orders, "address")
        yield Objection("address", statement.text, statement.sentence.span, truth)


def _payment(statement: Statement, facts: Facts) -> Iterator[Objection]:
    named, orders = statement.named.get("payment"), facts.orders_in(statement.about)
    if not named or not statement.says("standing.paid_by") or statement.negated or "act" in statement.nearby:
        return
    used = {method for order in orders for method in tags("payment", order.payment_method)}
    if used and not named & used:
        truth = truths.of_orders(facts, orders, "payment")
        yield Objection("payment", statement.text, statement.sentence.span, truth)
