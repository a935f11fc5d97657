"""What makes a request less than one: it is quoted, conditional, put off or taken back."""

import re

from haru.models.offline.understand.details import Scope
from haru.models.offline.understand.text import Span, Text

_QUOTATION = re.compile(r"\"[^\"]+\"|“[^”]+”|‘[^']+'")


def is_quoted(text: Text, span: Span) -> bool:
    """Inside quotation marks, unless they hold the whole message."""
    quotations = (Span(*match.span()) for match in _QUOTATION.finditer(text.flat))
    return any(q.holds(span) and q.end - q.start < len(text.flat) - 2 for q in quotations)


def is_conditional(text: Text, within: Span) -> bool:
    """An "if", other than one that the tools check anyway ("if it has not shipped")."""
    harmless = text.find("hedge.harmless", within)
    return any(not any(span.overlaps(h) for h in harmless) for span in text.find("hedge.condition", within))


def keeps_it(text: Text, within: Span) -> list[Span]:
    """Where the customer says they will keep it after all."""
    return [span for span in text.find("hedge.keep", within) if not text.before(span, "hedge.of_the_rest")]


def weakened(scope: Scope, span: Span, until: int) -> str:
    """The mood that a request for a change falls to, or "" if it stands. `until` is the next act's place."""
    text = scope.text
    for keep in keeps_it(text, Span(max(span.end, span.start + 1), until)):
        clause = text.clause(keep)
        if not any(clause.holds(m.span) and clause.start > span.start for m in scope.mentions):
            return "refusal"
    if text.has("hedge.hold"):
        return "question"
    sentence = text.sentence(span)
    lead = sentence if span.is_english else Span(sentence.start, span.start)
    # A Korean "if" that is followed by a "so" belongs to the reason: "기울이면 새서 환불할게요".
    joints = [c.start for c in text.clauses if lead.holds(c) and not text.flat[: c.start].endswith(",")]
    governing = lead if span.is_english else Span(max(joints, default=lead.start), lead.end)
    return "musing" if is_conditional(text, governing) or text.has("hedge.later", lead) else ""
