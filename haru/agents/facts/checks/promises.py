"""What is promised needs a ticket or a record that will bring it about. An offer is no promise."""

from collections.abc import Iterator

from haru.agents.facts.checks.deeds import records
from haru.agents.facts.known import Facts
from haru.agents.facts.objection import Objection
from haru.agents.facts.reading.statements import Statement
from haru.agents.facts.reading.vocabulary import says, tags
from haru.agents.tools import results as r
from haru.shop.records import IN_FORCE
from haru.wording import say


def check(statements: list[Statement], facts: Facts) -> Iterator[Objection]:
    asks = any(s.says("grammar.request") and not s.says("grammar.anything_else") for s in statements)
    for statement in statements:
        if statement.says("grammar.question") or statement.says("grammar.unknown") or statement.negated:
            continue
        broken = [name for name in tags("pledge", statement.text) if not _may_pledge(name, statement, facts)]
        broken += [
            name for name in tags("promise", statement.text) if not _is_kept(name, statement, facts, asks)
        ]
        if broken:
            yield Objection(
                "promise", statement.text, statement.sentence.span, _truth(broken[0], statement, facts)
            )


def _may_pledge(name: str, statement: Statement, facts: Facts) -> bool:
    """No tool of the shop gives a day, a guarantee or a gift; a document or a tool of your own may."""
    if statement.says("grammar.hearsay") or facts.of_kind(r.Other):
        return True
    if name == "at_once":
        return "points" in statement.nearby.get("payment", ())
    if name == "gift":
        if facts.tickets and statement.says("record.person") and not statement.figures:
            return True
        return says("product.gift", facts.source_text)
    return name == "day" and statement.says("figure.deadline")


def _is_kept(name: str, statement: Statement, facts: Facts, asks: bool) -> bool:
    if statement.sentence_says("grammar.offer"):
        return True
    in_force = [action for action in records(statement.about, facts) if action.status in IN_FORCE]
    match name:
        case "contact":
            return bool(facts.tickets or in_force) or _depends(statement)
        case "hand_over":
            return bool(facts.tickets or in_force) or asks
        case "waiting":
            return asks or bool(facts.tickets or in_force)
    waits = in_force and all(action.status == "승인대기" for action in in_force)
    if waits and statement.says("record.soon") and not statement.sentence_says("record.approval"):
        return False
    by_ticket = bool(facts.tickets) and ("act" not in statement.named or statement.says("record.person"))
    return bool(in_force) or by_ticket or asks or _depends(statement) or statement.says("grammar.condition")


def _depends(statement: Statement) -> bool:
    """On a request that is yet to be made; "after checking" is no such condition."""
    return statement.conditional and "act" in statement.about and not statement.says("record.checking")


def _truth(name: str, statement: Statement, facts: Facts) -> tuple[str, ...]:
    if name in ("contact", "hand_over", "waiting"):
        return (say("facts.no_ticket", facts.lang),)
    if name == "act" and not records(statement.about, facts):
        return (say("facts.nothing_filed", facts.lang),)
    return (say("facts.no_day" if name == "day" else "facts.no_pledge", facts.lang),)
