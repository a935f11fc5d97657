"""Where shipping is called free, something must make it so: a defect, the waiver or a cancellation."""

from collections.abc import Iterator

from haru.agents.facts.known import Facts
from haru.agents.facts.objection import Objection
from haru.agents.facts.reading.statements import Statement, agree
from haru.agents.facts.values import values
from haru.shop.records import IN_FORCE
from haru.wording import say

_TYPES = {"exchange": "교환접수", "refund": "환불요청"}


def check(statements: list[Statement], facts: Facts) -> Iterator[Objection]:
    for statement in statements:
        if (
            not statement.says("figure.free")
            or statement.says("figure.not_free")
            or statement.sentence.is_title
        ):
            continue
        if any(statement.says(f"grammar.{mood}") for mood in ("question", "unknown", "hearsay")):
            continue
        acts = statement.of("act") & _TYPES.keys() or _acts_numbered(statement, statements, facts)
        if "cancel" in statement.of("act") or not acts:
            continue
        # An act named only elsewhere in the text may not be the one meant.
        each = all if "act" in statement.named and not statement.conditional else any
        if not each(_is_free(act, statement, facts) for act in acts):
            yield Objection("free", statement.text, statement.sentence.span, _truth(acts, statement, facts))


def _acts_numbered(statement: Statement, statements: list[Statement], facts: Facts) -> frozenset[str]:
    """An answer that names no act is about the records whose numbers it gives."""
    text = " ".join(each.sentence.text for each in statements)
    types = {action.type for number, action in facts.actions.items() if number in text}
    return frozenset(act for act, kind in _TYPES.items() if kind in types and not statement.of("act"))


def _is_free(act: str, statement: Statement, facts: Facts) -> bool:
    orders = {order.order_id for order in facts.orders_in(statement.about)}
    filed = [
        action
        for action in facts.actions.values()
        if action.type == _TYPES[act]
        and action.status in IN_FORCE
        and (not orders or action.order_id in orders)
    ]
    if any(not action.fee for action in filed) or "defect" in statement.nearby.get("ground", ()):
        return True
    if not filed and "defect" in statement.of("ground") and "grade" not in statement.nearby:
        return True
    for value in values(facts):  # a document may have been edited to say so
        if value.measure == "fee" and not value.low and act in value.about.get("act", ()):
            anyone = "grade" not in value.about or act == "exchange"
            if anyone and "mind" in value.about.get("ground", ["mind"] * (act == "exchange")):
                return True
    rules, member = facts.rules, facts.member
    if rules and not (rules.exchange_fee if act == "exchange" else rules.return_fee):
        return True
    if act == "exchange":
        return False
    if statement.sentence_says("figure.unlimited"):
        return False
    if rules is None or member is None:
        return member is None or member.free_returns_left > 0 or "grade" in statement.about
    if grades := statement.nearby.get("grade"):
        return rules.waiver_grade in grades
    in_general = statement.conditional or statement.says("figure.monthly")
    return member.free_returns_left > 0 or (
        in_general and rules.waiver_grade in {member.grade, *statement.of("grade")}
    )


def _truth(acts: frozenset[str], statement: Statement, facts: Facts) -> tuple[str, ...]:
    subject = {"act": acts if len(acts) == 1 else frozenset(["exchange"]), "ground": frozenset(["mind"])}
    for value in values(facts):
        if value.measure == "fee" and value.low and value.truth and agree(value.about, subject):
            return (value.truth,)
    if facts.rules is None:
        return ()
    (act,) = subject["act"]
    fee = facts.rules.exchange_fee if act == "exchange" else facts.rules.return_fee
    return (say(f"facts.rule_fee.{act}", facts.lang, fee=fee),)
