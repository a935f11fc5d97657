"""Whether a request is plain enough to carry out. If not, it is read back and waits for a yes.

`hedges` lists the ways in which a request is weakened, and no such list is complete. These checks go the
other way: they list what may stand around a request, and doubt the rest. A needless doubt costs one turn.
"""

from itertools import pairwise

from haru.models.offline.learned import chances
from haru.models.offline.understand.quantities import limiting_counts
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span

# Kiwi's endings that may make one thing wait for another. The others give a cause, a purpose or background.
_IF = ("면/EC", "으면/EC", "다면/EC", "ᆫ다면/EC", "는다면/EC", "라면/EC", "거든/EC", "면은/EC")
_THEN = ("고/EC", "구/EC", "다가/EC", "고서/EC", "면서/EC")
_WITHIN_A_VERB = ("어/EC", "아/EC", "게/EC", "지/EC", "도록/EC")
_ACTION = ("/VV", "/XSV", "보/VX", "놓/VX")

_LEAST_NOW, _MOST_UNDONE, _MOST_UNDONE_AFTER_A_PAUSE = 0.1, 0.7, 0.45
_SHORT_MESSAGE = 2  # sentences
_STRAY_LETTERS = 3


def find_doubts(scope: Scope, act: Span, rest: Span) -> list[str]:
    """`scope` holds the words about the act's product, and `rest` runs from its clause to the next act."""
    text = scope.text
    after = rest if rest.end == text.whole.end else Span(rest.start, text.sentence(Span(rest.end, 0)).start)
    waits = act.is_english and text.has("joint.waiting", Span(act.end, text.clause(act).end))
    own = [mention.span for mention in scope.mentions if any(p.holds(mention.span) for p in scope.parts)]
    checks = {
        "timing": waits or _waits_in_korean(scope, act),
        "foreign": any(text.beside(span, "mention.foreign") for span in own),  # from another shop or buyer
        "afterword": is_undone(scope.only(after)),
        "wording": _is_oddly_worded(scope, act),
    }
    return [name for name, doubted in checks.items() if doubted]


def is_undone(scope: Scope) -> bool:
    """Whether words that follow a request, or complete one, may take it back or put it off."""
    (span,) = scope.parts
    # The words that lead up to another product, address or count correct the request, and do not undo it.
    before = {mention.key for mention in scope.mentions if mention.span.start < span.start}
    details = [m.span for m in scope.mentions if span.holds(m.span) and before and m.key not in before]
    # Nor does a sentence that turns to another product: "신발은 그대로 둘게요".
    details += [scope.text.sentence(s) for s in details if scope.text.flat.startswith(("은", "는"), s.end)]
    details += [*limiting_counts(scope), *scope.text.addresses(span)]
    rest = Span(max([span.start, *(detail.end for detail in details)]), span.end)
    if sum(map(str.isalpha, scope.text.flat[rest.start : rest.end])) <= _STRAY_LETTERS * (rest != span):
        return False
    most = _MOST_UNDONE_AFTER_A_PAUSE if scope.text.has("hedge.pause", rest) else _MOST_UNDONE
    return chances("afterwords", scope.only(rest))["undone"] > most


def _is_oddly_worded(scope: Scope, act: Span) -> bool:
    """A long complaint reads like a review, so a "please" after one is judged by its own sentence."""
    text = scope.text
    pleads = text.has("form.commanding", text.clause(act)) and len(text.sentences) > _SHORT_MESSAGE
    plain = pleads and chances("requests", scope.only(text.sentence(act)))["now"] > 0.5
    return not plain and chances("requests", scope)["now"] < _LEAST_NOW


def _waits_in_korean(scope: Scope, act: Span) -> bool:
    """Whether the clause that leads to the act says when or if, rather than why."""
    text = scope.text
    lead = Span(max(text.sentence(act).start, scope.parts[0].start), act.start)
    morphemes = [m for m in text.morphemes if lead.holds(m)]
    modified = {m.end for m in morphemes if m.value.endswith("/ETM")}
    nouns = [span for span in text.find("joint.waiting", lead) if span.start in modified]
    waits = list(nouns)
    for verb, ending in pairwise(morphemes):
        if ending.value in _IF or (ending.value in _THEN and verb.value.endswith(_ACTION)):
            waits.append(ending)
        elif ending.value.endswith(("/EC", "/EF")) and ending.value not in _WITHIN_A_VERB:
            # In "빨고 나서 줄어서 환불할게요" the wait is part of the reason, unless the product follows it.
            named = max((m.span.start for m in scope.mentions if m.span < ending), default=0)
            waits = [w for w in waits if ending.start <= w.end + 1 or (w in nouns and w.end <= named)]
    # A condition that the tools check anyway, a fault in a list of faults, or another errand is harmless.
    harmless = text.find("hedge.harmless|joint.harmless|reason.defect|reason.mind")
    return any(not any(map(Span(wait.start - 1, wait.end).overlaps, harmless)) for wait in waits)
