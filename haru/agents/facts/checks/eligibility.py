"""Whether this order can be returned, exchanged, cancelled or redirected, as the rules would judge it."""

from collections.abc import Iterator

from haru.agents.facts import truths
from haru.agents.facts.known import Facts
from haru.agents.facts.objection import Objection
from haru.agents.facts.reading.statements import Statement
from haru.agents.facts.values import values
from haru.agents.tools import results as r
from haru.shop.catalogue import BEFORE_SHIPPING
from haru.wording import say


def check(statements: list[Statement], facts: Facts) -> Iterator[Objection]:
    for statement in statements:
        orders = facts.orders_in(statement.about) if "product" in statement.about else []
        acts = statement.named.get("act", frozenset())
        if not orders or not acts or not statement.asserted or _states_a_rule(statement):
            continue
        obstacles = [_obstacle(act, order, statement, facts) for act in sorted(acts) for order in orders]
        if statement.says("standing.cannot"):
            if not any(obstacles) and _nothing_else_stands_in_the_way(statement, orders, facts):
                yield Objection(
                    "eligibility", statement.text, statement.sentence.span, truths.of_orders(facts, orders)
                )
        elif statement.says("standing.can") and not statement.negated and all(obstacles):
            yield Objection("eligibility", statement.text, statement.sentence.span, tuple(obstacles[:1]))


def _states_a_rule(statement: Statement) -> bool:
    if "product" in statement.named:
        return statement.says("standing.not_yet")
    return statement.says("standing.rule")


def _windows(facts: Facts, ground: str) -> list[float]:
    """The rule's days, and those of a document that says otherwise."""
    read = [
        v.high for v in values(facts) if v.measure == "limit" and v.about.get("ground") == frozenset([ground])
    ]
    if facts.rules:
        read.append(facts.rules.change_of_mind_days if ground == "mind" else facts.rules.defect_days)
    return read


def _obstacle(act: str, order: r.Order, statement: Statement, facts: Facts) -> str:
    """Why it cannot be done, or nothing. A vague statement gets the benefit of the doubt."""
    status, denied = truths.of_order(facts, order), statement.says("standing.cannot")
    product = truths.product_name(facts, order.product_name)
    grounds = statement.of("ground") or frozenset(["mind" if denied else "defect"])
    for_a_change_of_mind = "mind" in grounds if denied else "defect" not in grounds
    if act in ("cancel", "address"):
        return (
            ""
            if order.status in BEFORE_SHIPPING
            else f"{status} {say('facts.only_before_shipping', facts.lang)}"
        )
    if for_a_change_of_mind and not order.returnable and (denied or "ground" in statement.nearby):
        return say("verdicts.not_returnable", facts.lang, product=product)
    if order.status in BEFORE_SHIPPING:
        return status if denied or act == "exchange" else ""  # a refund is a cancellation
    if order.status != "배송완료":
        return status
    ground = "mind" if for_a_change_of_mind else "defect"
    windows = _windows(facts, ground)
    if windows and (order.days_since_delivery or 0) > (window := min(windows) if denied else max(windows)):
        return f"{status} {say(f'facts.window.{ground}', facts.lang, days=int(window))}"
    return ""


def _nothing_else_stands_in_the_way(statement: Statement, orders: list[r.Order], facts: Facts) -> bool:
    numbers = {order.order_id for order in orders}
    stopped = [*facts.of_kind(r.Refused), *facts.of_kind(r.Held)]
    if stopped or any(action.order_id in numbers for action in facts.actions.values()):
        return False
    return not statement.sentence_says("standing.other_cause")
