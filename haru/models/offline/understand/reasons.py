"""Classifies the reason for an exchange or refund. When the signs are missing or disagree, there is none."""

import re
from dataclasses import dataclass

from haru.models.offline.understand.details import Scope, option_spans
from haru.models.offline.understand.meaning import DEFECT, MIND, OWN_FAULT, WRONG_ITEM
from haru.models.offline.understand.text import Span, Text

_LONGEST_REASON = 120
_LABEL = 8  # characters between a delegation's category and the words that it quotes
_NEGATIVE = re.compile("안|않|not|never|no ")


@dataclass(frozen=True)
class Reason:
    category: str = ""
    words: str = ""
    faint: bool = False  # told only by what the complaint is about


def read_reason(scope: Scope, *, supposed: bool = False) -> Reason:
    """ "If it is broken" counts only when `supposed`."""
    text = scope.text
    asides = text.find("reason.aside")

    def stated(name: str) -> list[Span]:
        spans = [
            span
            for span in scope.find(f"reason.{name}")
            if not any(aside.overlaps(span) for aside in asides) and not _is_of_something_else(text, span)
        ]
        return [span for span in spans if supposed or not _is_supposed(text, span)]

    def affirmed(name: str) -> list[Span]:
        return [span for span in stated(name) if not _is_denied(text, span)]

    defect = [
        span
        for span in affirmed("defect")
        if not text.before(span, "reason.figurative") and not _is_feared(text, span)
    ]
    no_defect = [span for span in stated("defect") if _is_denied(text, span)] + stated("sound")
    defect = [
        span for span in defect if not any(later > span and later.value == span.value for later in no_defect)
    ]
    mind = [span for span in stated("mind") if _is_a_complaint(text, span)]
    swapped = [] if defect else [span for span in stated("instead") if _something_else_came(scope, span)]
    fit = stated("about_fit")
    part = [span for span in stated("about_part") if not any(span.overlaps(other) for other in fit)]
    misordered = [] if defect else affirmed("misordered")
    mishaps = [s for s in text.find("reason.mishap") if any(p.holds(s) for p in scope.parts)]
    if defect and not all(_is_denied(text, span) for span in mishaps) and not affirmed("own_fault"):
        return Reason()
    if (mind or fit) and swapped and not affirmed("wrong") and not _names_two(scope, swapped[0]):
        return Reason()  # "the white ones came and I dislike them": white may be what was ordered
    if part and not (no_defect or misordered):
        # "The lining is lumpy and I dislike it" may be either. "The sole is stiff" is a matter of taste.
        mind = [span for span in mind if span.value.endswith(("/VA", "/XR")) or span.is_english]
    ranked = [
        (MIND, affirmed("named_mind"), False),
        (OWN_FAULT, affirmed("own_fault"), False),
        (MIND, misordered, False),
        (WRONG_ITEM, affirmed("wrong") or swapped, False),
        (DEFECT, defect, False),
        (MIND, mind, False),
        (MIND, [] if part else no_defect or fit, True),
        (DEFECT, [] if fit or no_defect else part, True),
    ]
    return next(
        (Reason(category, _words(text, spans[0]), faint) for category, spans, faint in ranked if spans),
        Reason(),
    )


def _words(text: Text, span: Span) -> str:
    quoted = text.quotations(Span(span.end, span.end + _LABEL))
    clauses = Span(text.clause(span).start, text.clause(Span(span.end - 1, span.end)).end)
    return quoted[0].value if quoted else text.as_typed(clauses)[:_LONGEST_REASON]


def _is_denied(text: Text, span: Span) -> bool:
    if _NEGATIVE.search(span.value):
        return False
    return (
        text.after(span, "reason.denied_after")
        or text.before(span, "reason.denied_before")
        or text.before(span, "reason.denied_list", text.sentence(span).start)
    )


def _is_of_something_else(text: Text, span: Span) -> bool:
    """The lift that is out of order, or the pair from another shop that fell apart."""
    return text.before(span, "reason.earlier") or text.before(span, "reason.bystander")


def _is_supposed(text: Text, span: Span) -> bool:
    return text.after(span, "reason.supposed") or text.before(span, "reason.supposed_before")


def _is_feared(text: Text, span: Span) -> bool:
    return text.after(Span(span.start, span.end - 1), "reason.feared")


def _is_a_complaint(text: Text, span: Span) -> bool:
    """Not "작지는 않은데", nor the size that is wanted: "더 큰 걸로"."""
    denied = span.value.endswith("/VA") and _is_denied(text, span)
    return not denied and not text.after(Span(0, span.start), "reason.wanted")


def _names_two(scope: Scope, arrival: Span) -> bool:
    """Whether both what was ordered and what came are named."""
    options = [option for option in option_spans(scope) if option.start < arrival.end]
    goods = {mention.key for mention in scope.mentions if mention.span.start < arrival.end}
    return len(goods) > 1 or (len(options) > 1 and (arrival.is_english or options[0] < arrival))


def _something_else_came(scope: Scope, span: Span) -> bool:
    if scope.text.has(
        "reason.as_ordered", Span(span.start, scope.text.clause(Span(span.end - 1, span.end)).end)
    ):
        return False
    options = [option for option in option_spans(scope) if span.holds(option)]
    goods = [mention for mention in scope.mentions if span.holds(mention.span)]
    ordered = {m.key for m in scope.mentions if m.span.start < span.start} or {m.key for m in goods[:1]}
    # The English pattern takes in the option that was ordered as well as the one that came.
    return len(options) > span.is_english or any(mention.key not in ordered for mention in goods)
