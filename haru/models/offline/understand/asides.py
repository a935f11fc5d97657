"""Whether a message is about something other than the goods, though it has a word such as "broken" in it."""

import re

from haru.models.offline.understand.options import option_spans
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.terms import plain_words
from haru.models.offline.understand.text import Span
from haru.models.offline.vocabulary import names

_EXPLAINING = ("reason.named_mind", "reason.mind", "reason.defect", "reason.wrong", "reason.sound")
_EXPLAINING += (
    "mention.plain",
    "reply.padding",
    "reply.yes",
    "reply.go",
    "count.word",
    "when.any",
    "of_goods.talk",
)


def is_an_aside(scope: Scope) -> bool:
    """It names things that have nothing to do with goods, and nothing in it ties it to them."""
    text = scope.text
    tied = any(text.has(name) for name in ("leaning.part", "leaning.body", "of_goods.tie"))
    if tied or any(mention.is_known or not scope.knows_orders for mention in scope.mentions):
        return False
    known = [
        s for name in (*_EXPLAINING, *(f"leaning.{n}" for n in names("leaning"))) for s in text.find(name)
    ]
    known += option_spans(scope)
    english = [Span(*match.span(), match[0]) for match in re.finditer(r"[a-z]{3,}", text.flat)]
    words = text.nouns(text.whole) or [word for word in english if not text.morphemes]
    strange = [
        w for w in words if w.value.split("/")[0] not in plain_words() and not any(map(w.overlaps, known))
    ]
    return len(strange) > text.has("of_goods.pronoun") * (1 if text.morphemes else 3)
