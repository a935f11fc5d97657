"""Reads a message as a reply: yes, no, or just the detail that was asked for."""

from typing import Literal

from haru.models.offline.understand.details import Scope, option_spans
from haru.models.offline.understand.hedges import is_conditional, keeps_it
from haru.models.offline.understand.text import Span, Text

_EXPLAINED_BY = (
    "reply.yes",
    "reply.go",
    "reply.padding",
    "count.word",
    "object.address",
    "option.same",
    "option.bigger",
    "option.smaller",
)
_STRAY_LETTERS = 3  # that a terse reply may leave unexplained


def read_reply(text: Text, terse: bool) -> Literal["yes", "go", "no", ""]:
    """A yes must be the whole message: "좋아요, 배송 빠르네요" agrees to nothing."""
    go = [*text.find("reply.go"), *(s for s in text.find("reply.do_it") if text.clause(s).start == s.start)]
    go = [span for span in go if not text.has("form.doubt", text.clause(span))]
    if text.has("hedge.hold") or keeps_it(text, Span(max(go).start if go else 0, len(text.flat))):
        return "no"
    says_no = opens_with(text, "reply.no")
    doubtful = says_no or is_conditional(text, text.whole) or any(text.after(s, "hedge.reported") for s in go)
    if go and not text.has("hedge.later") and (terse or not doubtful):
        return "go"
    if says_no:
        return "no"
    only_noted = text.has("reply.noted") and not text.has("reply.keen")  # "네 알겠습니다", "ok thanks"
    return (
        "yes" if terse and opens_with(text, "reply.yes") and "?" not in text.flat and not only_noted else ""
    )


def opens_with(text: Text, name: str) -> bool:
    """Whether the cue comes first, after any "oh" or "well"."""
    whole_words = [span for span in text.find(name) if text.starts_word(span.end)]  # 콜, but not 콜드브루
    return any(text.before(span, "reply.interjection", start=0) for span in whole_words)


def is_terse(scope: Scope) -> bool:
    """Whether the message holds nothing but a reply, the details of a request, and padding."""
    text = scope.text
    known: list[Span] = [span for name in _EXPLAINED_BY for span in text.find(name)]
    known += [*option_spans(scope), *(mention.span for mention in scope.mentions)]
    if not text.has("form.past_or_other"):
        reasons = ("reason.named_mind", "reason.mind", "reason.defect", "reason.about_fit")
        known += [text.clause(span) for name in reasons for span in text.find(name)]
    covered = {at for span in known for at in range(span.start, span.end)}
    return (
        sum(letter.isalpha() and at not in covered for at, letter in enumerate(text.flat)) <= _STRAY_LETTERS
    )
