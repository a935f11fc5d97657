"""Reads the reason for an exchange or refund. Unless signs and classifier make it clear, there is none."""

import re
from functools import lru_cache
from typing import NamedTuple

from haru.models.offline.learned import chances
from haru.models.offline.understand.meaning import DEFECT, MIND, OWN_FAULT, WRONG_ITEM
from haru.models.offline.understand.options import option_spans
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import cue, table

_CATEGORIES = {"mind": MIND, "defect": DEFECT, "wrong": WRONG_ITEM, "own": OWN_FAULT, "none": ""}
# How sure the classifier must be of a reason.
_SURE_OUTRIGHT, _SURE_WITH_A_SIGN, _SURE_AMONG_SIGNS = 0.2, 0.6, 0.8
_SURE_WITHOUT, _SURE_AGAINST_A_SIGN = 0.85, 0.98
_LONGEST_REASON = 120
_KINDS = ("named_mind", "wrong", "defect", "mind")
_NAMES_BOTH = 3  # the product, what was ordered and what came
_NEGATIVE = re.compile("안|않|not|never|no ")


class Reason(NamedTuple):
    category: str = ""
    words: str = ""
    faint: bool = False  # told by the classifier alone


class Signs(NamedTuple):
    words: Scope  # what may tell the reason: all but asides, and signs that are denied or of something else
    hints: tuple[str, ...]  # the kinds of sign that were found, for the classifier to weigh
    category: str = ""  # the reason that the weightiest sign tells of
    span: Span | None = None
    unsettled: bool = False  # a sign is only supposed, or it is open whose doing the damage is
    mixed: bool = False  # other signs speak for another reason
    outright: bool = False  # the reason is given by its name, or said straight of the product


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
    alone = _SURE_WITH_A_SIGN if scope.has("reason.labelled") else _SURE_WITHOUT
    sure = chance > (_SURE_AGAINST_A_SIGN if sign else alone)
    denied = category == DEFECT and "sound" in signs.hints  # "nothing is wrong with it"
    if denied or not (category and sure and (supposed or not scope.has("reason.supposing"))):
        return Reason()
    # Asking for another size is no reason in itself: the words around the request must tell it.
    asking = [Span(act.start, text.clause(act).end) for act in text.find("act.any")]
    if _odds(signs, signs.words.without(*asking, *option_spans(scope)))[category] < _SURE_WITH_A_SIGN:
        return Reason()
    return Reason(category, text.as_typed(scope.parts[0])[:_LONGEST_REASON], faint=True)


def _odds(signs: Signs, words: Scope) -> dict[str, float]:
    return {_CATEGORIES[label]: chance for label, chance in chances("reasons", words, signs.hints).items()}


def find_signs(scope: Scope, supposed: bool) -> Signs:
    """The listed signs of a reason, without those that are denied, feared or about something else."""
    text = scope.text
    asides = text.find("reason.aside")

    def named(name: str) -> list[Span]:
        """Not the lift that is out of order, or the pair from another shop that fell apart."""
        spans = [span for span in scope.find(f"reason.{name}") if not any(map(span.overlaps, asides))]
        spans = [span for span in spans if not text.before(span, "reason.earlier")]
        return [span for span in spans if not text.before(span, "reason.bystander")]

    def stated(name: str) -> list[Span]:
        return [span for span in named(name) if supposed or not _is_supposed(scope, span)]

    def affirmed(name: str) -> list[Span]:
        """Not denied, then or later."""
        spans = stated(name)
        denied = [span for span in spans if _is_denied(text, span)]
        return [s for s in spans if not any(d >= s and d.value == s.value for d in denied)]

    no_defect = [span for span in stated("defect") if _is_denied(text, span)] + stated("sound")
    defect = [span for span in affirmed("defect") if not text.before(span, "reason.figurative")]
    defect = [span for span in defect if not text.after(Span(span.start, span.end - 1), "reason.feared")]
    # Not "작지는 않은데", nor the size that is wanted: "더 큰 걸로".
    mind = [span for span in stated("mind") if not (span.value.endswith("/VA") and _is_denied(text, span))]
    mind = [span for span in mind if not text.after(Span(0, span.start), "reason.wanted")]
    swapped = [] if defect else [span for span in stated("instead") if _something_else_came(scope, span)]
    mishaps = [s for s in text.find("reason.mishap") if any(p.holds(s) for p in scope.parts)]
    mishandled = bool(defect) and not all(_is_denied(text, span) for span in mishaps)
    if mind and len(option_spans(scope)) + len(scope.mentions) < _NAMES_BOTH:
        swapped = []  # "the white ones came and I dislike them": white may be what was ordered
    misordered = [] if defect else affirmed("misordered")
    ranked = {
        "named_mind": (MIND, affirmed("named_mind")),
        "own_fault": (OWN_FAULT, affirmed("own_fault")),
        "misordered": (MIND, misordered),
        "wrong": (WRONG_ITEM, [] if misordered else affirmed("wrong")),
        "swapped": (WRONG_ITEM, swapped),
        "defect": (DEFECT, defect),
        "mind": (MIND, mind),
    }
    found = [name for name, (_, spans) in ranked.items() if spans]
    counted = [span for _, spans in ranked.values() for span in spans]
    named_signs = [span for name in _KINDS for span in scope.find(f"reason.{name}")]
    idle = [span for span in named_signs if not any(map(span.overlaps, counted))]
    words = scope.without(*asides, *idle, *scope.find("reason.as_ordered"))
    hints = (f"first {found[0] if found else 'none'}", *found, *["sound"] * bool(no_defect))
    hints += tuple(name for name in table("leaning") if words.find(f"leaning.{name}"))
    if not found:
        only_supposed = any(stated(name) != named(name) for name in _KINDS)
        return Signs(words, hints, unsettled=only_supposed or bool(scope.find("reason.unsaid")))
    category, spans = ranked[found[0]]
    rivals = [span for kind, others in ranked.values() if kind != category for span in others]
    # "변심이에요. 아 잠깐, 찢어져 있네요": the weightier sign may have been taken back.
    corrected = any(text.has("hedge.correction", Span(spans[-1].end, rival.start)) for rival in rivals)
    unsettled = corrected or (mishandled and "own_fault" not in found)
    mixed = bool(rivals) or (category == DEFECT and bool(no_defect) and not supposed)
    outright = any(_is_outright(scope, span) for span in spans)
    return Signs(words, hints, category, spans[0], unsettled, mixed, outright)


def _is_outright(scope: Scope, sign: Span) -> bool:
    goods = [mention.span for mention in scope.mentions] + scope.find("leaning.part")
    gaps = [scope.text.flat[span.end : sign.start] for span in goods if span.end <= sign.start]
    labelled = scope.text.has("reason.labelled", Span(scope.text.sentence(sign).start, sign.start))
    named = labelled or any(map(sign.overlaps, scope.find("reason.outright")))
    return named or any(map(cue("reason.said_of").pattern.fullmatch, gaps))


def _is_denied(text: Text, span: Span) -> bool:
    listed = text.before(span, "reason.denied_list", text.sentence(span).start)
    return not _NEGATIVE.search(span.value) and (listed or text.beside(span, "reason.denied"))


def _is_supposed(scope: Scope, span: Span) -> bool:
    """It is only a case in question, as is any sign in a bare question that names no product."""
    text = scope.text
    clause = text.clause(span)
    bare = clause == text.sentence(span) and not any(clause.holds(m.span) for m in scope.mentions)
    asks = text.flat[: clause.end].rstrip().endswith("?") and not text.has("form.commanding", clause)
    return text.beside(span, "reason.supposed") or (asks and (bare or text.has("reason.asked_about", clause)))


def _something_else_came(scope: Scope, span: Span) -> bool:
    if scope.text.has("reason.as_ordered", Span(span.start, scope.text.clause(Span(span.end - 1, 0)).end)):
        return False
    options = [option for option in option_spans(scope) if span.holds(option)]
    goods = [mention for mention in scope.mentions if span.holds(mention.span)]
    ordered = {m.key for m in scope.mentions if m.span.start < span.start} or {m.key for m in goods[:1]}
    # The English pattern takes in the option that was ordered as well as the one that came.
    return len(options) > span.is_english or any(mention.key not in ordered for mention in goods)
