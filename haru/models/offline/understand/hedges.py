"""What makes a request less than one: it is quoted, conditional, put off or taken back."""

import re

from haru.models.offline.understand.options import option_spans
from haru.models.offline.understand.quantities import limiting_counts
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text

_QUOTATION = re.compile(r"\"[^\"]+\"|“[^”]+”|‘[^']+'|(?<![a-z])'[^']+'(?![a-z])")
_VERB_ENDINGS = ("/EC", "/EF", "/ETM")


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
