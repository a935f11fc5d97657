"""An answer can be wrong as a whole: it denies a change that was made, or hails one that was not."""

from collections.abc import Mapping, Sequence
from typing import Any

from haru.agents.facts.checks.deeds import claimed, how_it_stands, records
from haru.agents.facts.known import Facts
from haru.agents.facts.objection import Objection
from haru.agents.facts.reading.references import ARTICLE, CITATION
from haru.agents.facts.reading.sentences import sentences
from haru.agents.facts.reading.statements import Reader, Statement
from haru.agents.facts.reading.vocabulary import tags
from haru.agents.facts.wishes import Unmet
from haru.agents.tools.results import Filed, Outcome

_ACTS = {
    "배송지변경": {"address"},
    "교환접수": {"exchange"},
    "환불요청": {"refund"},
    "주문취소요청": {"cancel", "refund"},
}
_DENIALS = ("standing.cannot", "record.not_filed", "record.failed", "deed.rejected")


def denial_of(record: Mapping[str, Any], answer: str) -> str | None:
    """The sentence that denies a new record. If another says that something was done, it may mean others."""
    if record.get("status") in ("반려", "철회"):  # the desk has decided since, and the denial is true
        return None
    statements = Reader({}).read(answer)
    if any(set(claimed(statement)) - {"rejected"} for statement in statements):
        return None
    return next((each.sentence.text for each in statements if _denies(each, record)), None)


def denials(answer: str, outcomes: Sequence[Outcome]) -> list[Objection]:
    """For a turn in which nothing was refused, so that no "cannot" can be about a refusal."""
    if not all(outcome.ok for outcome in outcomes):
        return []
    denied = {denial_of(each.as_dict(), answer): each.words for each in outcomes if isinstance(each, Filed)}
    found = (sentence for sentence in sentences(answer) if sentence.text in denied)
    return [Objection("deed", each.text, each.span, (denied[each.text],)) for each in found]


def glossed_over(answer: str, unmet: Unmet, facts: Facts, caught: bool = False) -> list[Objection]:
    """What was asked for did not happen, so here the burden of proof turns round. An answer that neither
    asks, refuses nor supposes, or that was `caught` claiming a deed, leaves the customer thinking that it did
    happen, whatever its words. Of such an answer, only what states a checked fact may stay.
    """
    statements = facts.read(answer)
    if not caught and any(map(_owns_up, statements)):
        return []
    factual = {each.sentence for each in statements if _states_a_fact(each, facts)}
    return [
        Objection("deed", each.text, each.sentence.span, how_it_stands(each, facts))
        for each in statements
        if each.sentence not in factual and (caught or not each.sentence_says("grammar.pleasantry"))
        if unmet.wholly or each.named.get("product", frozenset()) & unmet.products
    ]


def _owns_up(statement: Statement) -> bool:
    signs = ("grammar.request", "grammar.regret", "standing.cannot", "standing.general", "standing.sold_out")
    hedged = statement.negated or statement.conditional or any(map(statement.says, signs))
    return hedged and not statement.says("grammar.relief")


def _states_a_fact(statement: Statement, facts: Facts) -> bool:
    signs = ("grammar.request", "standing.cannot", "standing.sold_out", "record.not_filed", "count.stock")
    measured = any(figure.unit != "count" for figure in statement.figures)
    if measured or tags("status", statement.text) or any(map(statement.says, signs)):
        return True
    cites = CITATION.search(statement.sentence.text) or ARTICLE.search(statement.sentence.text)
    return bool(cites or statement.sentence.columns or records(statement.about, facts))


def _denies(statement: Statement, record: Mapping[str, Any]) -> bool:
    if not (statement.asserted and any(map(statement.says, _DENIALS))):
        return False
    if statement.says("figure.waiver") or statement.says("record.anew"):  # "cannot be free", "no second one"
        return False
    acts = statement.named.get("act", frozenset())
    if "ticket_id" in record:
        return not acts and statement.says("record.person")
    return not acts or bool(acts & _ACTS.get(record.get("type", ""), acts))
