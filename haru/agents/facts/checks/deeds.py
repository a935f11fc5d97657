"""What is said to have been done needs a record of that kind, for that order."""

from collections.abc import Iterator

from haru.agents.facts import truths
from haru.agents.facts.known import Facts
from haru.agents.facts.objection import Objection
from haru.agents.facts.reading.references import RECORD
from haru.agents.facts.reading.statements import Statement, Subject
from haru.agents.facts.reading.vocabulary import pattern, says, tags
from haru.agents.tools import results as r
from haru.shop.records import IN_FORCE, PAYS_OUT
from haru.wording import say

_TYPES = {"refund": PAYS_OUT, "cancel": PAYS_OUT, "exchange": ("교환접수",), "address": ("배송지변경",)}
# The types and statuses of a record that make a deed true. No types: those of the act that is spoken of.
_SHOWN_BY: dict[str, tuple[tuple[str, ...], tuple[str, ...]]] = {
    "paid": (PAYS_OUT, ("승인완료",)),
    "cancelled": (PAYS_OUT, ("승인완료",)),
    "approved": ((), ("승인완료", "완료")),
    "rejected": ((), ("반려",)),
    "changed": (("배송지변경", "교환접수"), IN_FORCE),
    "exchanged": (("교환접수",), IN_FORCE),
    "filed": ((), (*IN_FORCE, "반려", "철회")),
    "pending": (PAYS_OUT, ("승인대기",)),
}


def check(statements: list[Statement], facts: Facts) -> Iterator[Objection]:
    for statement in statements:
        if not all(_is_shown(deed, statement, facts) for deed in claimed(statement)) or _denies_a_record(
            statement, facts
        ):
            yield Objection("deed", statement.text, statement.sentence.span, how_it_stands(statement, facts))


def claimed(statement: Statement) -> list[str]:
    if statement.says("grammar.hearsay") or (statement.sentence.columns and statement.sentence.is_title):
        return []
    if statement.says("grammar.question"):
        return []
    deeds = [deed for deed in tags("deed", statement.text) if _is_affirmed(deed, statement)]
    if statement.says("record.pending") and statement.asserted and not statement.negated:
        deeds.append("pending")
    return deeds


def _is_affirmed(deed: str, statement: Statement) -> bool:
    """Korean denies and supposes in the verb's ending, which the wording excludes; English before it."""
    match = pattern(f"deed.{deed}").search(statement.text)
    if match is None:
        return False
    if says("grammar.past", match[0]) and not says("grammar.latin", match[0]):
        return True
    before = statement.text[: match.end()]
    if says("grammar.negation", before) or says("grammar.condition", before):
        return False
    return says("grammar.past", match[0]) or not (
        statement.conditional or statement.says("grammar.condition")
    )


def records(subject: Subject, facts: Facts) -> list[r.Action]:
    """The records of the orders and acts that a subject could mean."""
    orders = {order.order_id for order in facts.orders_in(subject)}
    products = subject.get("product")
    types = {name for act in subject.get("act", _TYPES) for name in _TYPES[act]}
    return [
        action
        for action in facts.actions.values()
        if action.type in types
        and (not products or action.order_id in orders or action.product_name in products)
    ]


def _is_shown(deed: str, statement: Statement, facts: Facts) -> bool:
    by_own_tool = bool(facts.of_kind(r.Other))
    if deed == "granted":
        return by_own_tool or any(action.status == "철회" for action in facts.actions.values())
    if deed == "other" and "act" in statement.named and not (by_own_tool or facts.tickets):
        deed = "filed"  # whatever the verb, it is said of an exchange, a refund or the like
    if deed == "other":
        return bool(by_own_tool or facts.tickets or facts.actions)
    if deed == "handed_over":
        return bool(facts.tickets) or any(a.type in PAYS_OUT for a in facts.actions.values()) or by_own_tool
    if (
        deed == "changed"
        and "address" not in statement.named.get("act", ())
        and (statement.says("record.by_rule") or statement.says("record.applied"))
    ):
        return True  # "the waiver was applied"
    about_a_ticket = statement.sentence_says("record.person") or "act" not in statement.nearby
    if deed == "filed" and facts.tickets and about_a_ticket:
        return True
    if by_own_tool and "act" not in statement.nearby:
        return True

    products = statement.of("product")
    each = all if "product" in statement.nearby and not statement.sentence_says("grammar.each") else any
    subjects = [statement.about | {"product": frozenset([name])} for name in products] or [statement.about]
    if "product" not in statement.nearby and RECORD.search(statement.sentence.text[:600]):
        subjects = [{"act": statement.of("act")} if statement.of("act") else {}]
    return each(_has_record(deed, statement, subject, facts) for subject in subjects)


def _has_record(deed: str, statement: Statement, subject: Subject, facts: Facts) -> bool:
    types, statuses = _SHOWN_BY[deed]
    if deed in ("paid", "cancelled"):
        if any(order.status in ("환불완료", "취소완료") for order in facts.orders_in(subject)):
            return True
        if deed == "cancelled" and any(action.status == "철회" for action in records(subject, facts)):
            return True
    if types and (deed != "changed" or "address" not in statement.nearby.get("act", ())):
        subject = {aspect: named for aspect, named in subject.items() if aspect != "act"}
    found = [a for a in records(subject, facts) if a.status in statuses and (not types or a.type in types)]
    numbers = set(RECORD.findall(statement.sentence.text[:600])) & facts.actions.keys()
    only_one = len(numbers) == 1 and deed in ("paid", "approved", "rejected", "pending")
    return any(not only_one or action.action_id in numbers for action in found)


def _denies_a_record(statement: Statement, facts: Facts) -> bool:
    if not (statement.says("record.none") or statement.says("record.failed")) or not statement.asserted:
        return False
    if statement.says("record.anew") or facts.of_kind(r.NotDone):
        return False
    if statement.says("record.person") and "act" not in statement.named:
        return False
    found = [action for action in records(statement.about, facts) if action.status in IN_FORCE]
    return bool(found) and (statement.says("record.none") or all(a.status == "완료" for a in found))


def how_it_stands(statement: Statement, facts: Facts) -> tuple[str, ...]:
    if found := records(statement.about, facts):
        return tuple(truths.of_action(facts, action) for action in found[-2:])
    return (say("facts.nothing_filed", facts.lang),)
