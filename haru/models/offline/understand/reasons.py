"""Reads the reason for an exchange or refund. Unless signs and classifier make it clear, there is none."""

from dataclasses import dataclass
from functools import lru_cache

from haru.models.offline.learned import chances
from haru.models.offline.understand.meaning import DEFECT, MIND, OWN_FAULT, WRONG_ITEM
from haru.models.offline.understand.options import option_spans
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.signs import Signs, find_signs
from haru.models.offline.understand.text import Span

_CATEGORIES = {"mind": MIND, "defect": DEFECT, "wrong": WRONG_ITEM, "own": OWN_FAULT, "none": ""}
# How sure the classifier must be of a reason.
_SURE_OUTRIGHT, _SURE_WITH_A_SIGN, _SURE_AMONG_SIGNS = 0.2, 0.6, 0.8
_SURE_WITHOUT, _SURE_AGAINST_A_SIGN = 0.85, 0.98
_LONGEST_REASON = 120


@dataclass(frozen=True)
class Reason:
    category: str = ""
    words: str = ""
    faint: bool = False  # told by the classifier alone


@lru_cache(maxsize=64)
def read_reason(scope: Scope, *, supposed: bool = False) -> Reason:
    """ "If it is broken" counts only when `supposed`."""
    text, signs = scope.text, find_signs(scope, supposed)
    if signs.unsettled:
        return Reason()
    odds = _odds(signs, signs.words)
    if sign := signs.span:
        clauses = Span(text.clause(sign).start, text.clause(Span(sign.end - 1, sign.end)).end)
        # Other errands in the message may drown it out, so its own sentence is weighed too.
        near = signs.words.without(Span(0, clauses.start), Span(text.sentence(sign).end, text.whole.end))
        chance = max(odds[signs.category], 0 if signs.mixed else _odds(signs, near)[signs.category])
        outright = 0 if supposed else _SURE_OUTRIGHT
        if chance > (_SURE_AMONG_SIGNS if signs.mixed else outright if signs.outright else _SURE_WITH_A_SIGN):
            return Reason(signs.category, text.as_typed(clauses)[:_LONGEST_REASON])
    category, chance = next(iter(odds.items()))
    sure = chance > (_SURE_AGAINST_A_SIGN if sign else _SURE_WITHOUT)
    if not (category and sure and (supposed or not scope.has("reason.supposing"))):
        return Reason()
    # Asking for another size is no reason in itself: the words around the request must tell it.
    asking = [Span(act.start, text.clause(act).end) for act in text.find("act.any")]
    if _odds(signs, signs.words.without(*asking, *option_spans(scope)))[category] < _SURE_WITH_A_SIGN:
        return Reason()
    return Reason(category, text.as_typed(scope.parts[0])[:_LONGEST_REASON], faint=True)


def _odds(signs: Signs, words: Scope) -> dict[str, float]:
    return {_CATEGORIES[label]: chance for label, chance in chances("reasons", words, signs.hints).items()}
