"""What makes a request less than one: it is quoted, conditional, put off, taken back or doubted.

`weakened` lists the ways in which a request is weakened, and no such list is complete. `find_doubts` goes the
other way: it lists what may stand around a request, and has the rest read back. A needless doubt is cheap.
"""

import re
from itertools import pairwise

from haru.models.offline.learned import chances
from haru.models.offline.understand.details import limiting_counts
from haru.models.offline.understand.options import option_spans
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text

_QUOTATION = re.compile(r"\"[^\"]+\"|“[^”]+”|‘[^']+'|(?<![a-z])'[^']+'(?![a-z])")
_VERB_ENDINGS = ("/EC", "/EF", "/ETM")
# Kiwi's endings that may make one thing wait for another. The others give a cause, a purpose or background.
_IF = ("면/EC", "으면/EC", "다면/EC", "ᆫ다면/EC", "는다면/EC", "라면/EC", "거든/EC", "면은/EC")
_THEN = ("고/EC", "구/EC", "다가/EC", "고서/EC", "면서/EC")
_WITHIN_A_VERB = ("어/EC", "아/EC", "게/EC", "지/EC", "도록/EC")
_ACTION = ("/VV", "/XSV", "보/VX", "놓/VX")

_LEAST_NOW, _MOST_UNDONE, _MOST_UNDONE_AFTER_A_PAUSE = 0.1, 0.7, 0.45
_SHORT_MESSAGE, _STRAY_LETTERS, _NO_REVIEW = 2, 3, 10  # in sentences, letters and letters


def is_quoted(text: Text, span: Span) -> bool:
    """Inside quotation marks that do not hold the whole message, or after a label that names its source."""
    if text.before(span, "hedge.pasted", text.sentence(span).start):
        return True
    return any(q.holds(span) and len(q.value) < len(text.flat) - 2 for q in text.matches(_QUOTATION))


def is_conditional(text: Text, within: Span, kind: str = "hedge.condition") -> bool:
    """An "if", other than one that the tools check anyway ("if it has not shipped")."""
    harmless = text.find("hedge.harmless", within)
    return any(not any(span.overlaps(h) for h in harmless) for span in text.find(kind, within))


def keeps_it(text: Text, within: Span) -> list[Span]:
    """Where the customer says they will keep it after all."""
    return [span for span in text.find("hedge.keep", within) if not text.before(span, "hedge.of_the_rest")]


def is_put_off(text: Text, span: Span) -> bool:
    """Whether a word such as 내일 or 상의하고 is said of the act at the span, not of a verb before it."""
    stops = [m for m in text.morphemes if m.value.endswith(_VERB_ENDINGS)] + text.matches("[.!?]")
    words = text.find("hedge.not_now", Span(0, span.start))
    return any(not any(map(Span(word.end, span.start).holds, stops)) for word in words)


def _is_retracted(scope: Scope, after: Span) -> bool:
    """ "아 아니다" with nothing named after it. With a product, option or address it is a correction."""
    text = scope.text
    named = [*option_spans(scope), *text.addresses(after), *limiting_counts(scope)]
    last = max([after, *named, *(mention.span for mention in scope.mentions)])
    return after.end == len(text.flat) and text.has("hedge.retraction", Span(last.start, after.end))


def _is_of_another_product(scope: Scope, hedge: Span, act: Span) -> bool:
    """ "커피는 취소해 주세요. 운동화는 고민 중이에요" holds back only the sneakers."""
    leads = [Span(scope.text.sentence(s).start, scope.text.clause(s).end) for s in (hedge, act)]
    named = [next((m.key for m in reversed(scope.mentions) if lead.holds(m.span)), None) for lead in leads]
    return None not in named and named[0] != named[1]


def weakened(scope: Scope, span: Span, until: int) -> str:
    """The mood that a request for a change falls to, or "" if it stands. `until` is the next act's place."""
    text = scope.text
    after = Span(max(span.end, span.start + 1), until)
    keeps = [keep for keep in keeps_it(text, after) if not _is_of_another_product(scope, keep, span)]
    if keeps or _is_retracted(scope, after):
        return "refusal"
    holds = [hold for hold in text.find("hedge.hold") if not _is_of_another_product(scope, hold, span)]
    if holds or text.has("hedge.unmeant"):
        return "question"
    sentence = text.sentence(span)
    lead = sentence if span.is_english else Span(sentence.start, span.start)
    # A Korean "if" that is followed by a "so" belongs to the reason: "기울이면 새서 환불할게요".
    joints = [c.start for c in text.clauses if lead.holds(c) and not text.flat[: c.start].endswith(",")]
    governing = lead if span.is_english else Span(max(joints, default=lead.start), lead.end)
    conditions = {"hedge.condition": governing, "hedge.supposition": lead, "hedge.afterthought": after}
    conditional = any(is_conditional(text, within, kind) for kind, within in conditions.items())
    return "musing" if conditional or text.has("hedge.later", lead) or is_put_off(text, span) else ""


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
    return not plain and len(text.flat) > _NO_REVIEW and chances("requests", scope)["now"] < _LEAST_NOW


def _waits_in_korean(scope: Scope, act: Span) -> bool:
    """Whether the clause that leads to the act says when or if, rather than why."""
    text = scope.text
    lead = Span(max(text.sentence(act).start, scope.parts[0].start), act.start)
    morphemes = [m for m in text.morphemes if lead.holds(m)]
    modified = {m.end for m in morphemes if m.value.endswith("/ETM")}
    nouns = [span for span in text.find("joint.waiting", lead) if span.start in modified]
    waits = list(nouns)
    for verb, ending in pairwise(morphemes):
        then = ending.value in _THEN and verb.value.endswith(_ACTION)
        if ending.value in _IF or (then and not text.flat.startswith("있", ending.end)):
            waits.append(ending)
        elif ending.value.endswith(("/EC", "/EF")) and ending.value not in _WITHIN_A_VERB:
            # In "빨고 나서 줄어서 환불할게요" the wait is part of the reason, unless the product follows it.
            named = max((m.span.start for m in scope.mentions if m.span < ending), default=0)
            waits = [w for w in waits if ending.start <= w.end + 1 or (w in nouns and w.end <= named)]
    # A condition that the tools check anyway, a fault in a list of faults, or another errand is harmless.
    harmless = text.find("hedge.harmless|joint.harmless|reason.defect|reason.mind")
    return any(not any(map(Span(wait.start - 1, wait.end).overlaps, harmless)) for wait in waits)
