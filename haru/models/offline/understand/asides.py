"""Whether a message is about something other than the goods, though it has a word such as "broken" in it."""

from haru.models.offline.understand.options import option_spans
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.terms import plain_words

_HINTS = "of_goods.hint|of_goods.pronoun|leaning.part|leaning.body"
_REASONS = "reason.named_mind|reason.mind|reason.defect|reason.wrong|reason.sound|leaning.any"
_USUAL = "of_goods.talk|mention.plain|reply.padding|reply.yes|reply.go|count.word|when.any"
_STRANGE_NOUNS, _STRANGE_ENGLISH_WORDS = 1, 2  # that may stand beside a hint of the goods


def is_an_aside(scope: Scope) -> bool:
    """It neither names the product nor answers "why?", and names things unrelated to goods."""
    text = scope.text
    if text.has("of_goods.answer") or any(m.is_known or not scope.knows_orders for m in scope.mentions):
        return False
    known = text.find(f"{_HINTS}|{_REASONS}|{_USUAL}") + option_spans(scope)
    words = text.nouns(text.whole) if text.morphemes else text.matches("[a-z]{3,}")
    words = [word for word in words if word.value.split("/")[0] not in plain_words()]
    strange = [word for word in words if not any(map(word.overlaps, known))]
    allowed = _STRANGE_NOUNS if text.morphemes else _STRANGE_ENGLISH_WORDS
    return len(strange) > (allowed if text.has(_HINTS) else 0)
