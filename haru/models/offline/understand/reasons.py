"""Reads the reason for an exchange or refund. Unless signs and classifier make it clear, there is none."""

from dataclasses import dataclass

from haru.models.offline.learned import chances
from haru.models.offline.understand.meaning import DEFECT, MIND, OWN_FAULT, WRONG_ITEM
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


def read_reason(scope: Scope, *, supposed: bool = False) -> Reason:
    """ "If it is broken" counts only when `supposed`."""
    text, signs = scope.text, find_signs(scope, supposed)
    if signs.unsettled:
        return Reason()
    sign = signs.span
    odds = _odds(signs, signs.words)
    if sign and _is_borne_out(signs, max(odds[signs.category], _beside_its_act(signs, sign)), supposed):
        clauses = Span(text.clause(sign).start, text.clause(Span(sign.end - 1, sign.end)).end)
        return Reason(signs.category, text.as_typed(clauses)[:_LONGEST_REASON])
    category, chance = next(iter(odds.items()))
    sure = chance > (_SURE_AGAINST_A_SIGN if sign else _SURE_WITHOUT)
    if category and sure and (supposed or not scope.find("reason.supposing")):
        return Reason(category, _telling_words(scope), faint=True)
    return Reason()


def _odds(signs: Signs, words: Scope) -> dict[str, float]:
    return {_CATEGORIES[label]: chance for label, chance in chances("reasons", words, signs.hints).items()}


def _beside_its_act(signs: Signs, sign: Span) -> float:
    """The chance in "껴서 270으로 바꿔" alone, which other errands in the message may drown out."""
    text = signs.words.text
    acts = text.find("act.any", Span(sign.end, text.sentence(sign).end))
    if signs.mixed or not acts:
        return 0.0
    outside = Span(0, text.clause(sign).start), Span(acts[0].end + 1, text.whole.end)
    return _odds(signs, signs.words.without(*outside))[signs.category]


def _is_borne_out(signs: Signs, chance: float, supposed: bool) -> bool:
    if signs.mixed:
        return chance > _SURE_AMONG_SIGNS
    if signs.outright:
        return supposed or chance > _SURE_OUTRIGHT
    return chance > _SURE_WITH_A_SIGN


def _telling_words(scope: Scope) -> str:
    """The sentence that is likeliest to hold a reason."""
    sentences = [s for s in scope.text.sentences if any(s.overlaps(part) for part in scope.parts)]
    best = min(sentences, key=lambda sentence: chances("reasons", scope.only(sentence))["none"])
    return scope.text.as_typed(best)[:_LONGEST_REASON]
