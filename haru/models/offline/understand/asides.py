"""Whether a message is about something other than the goods, though it has a word such as "broken" in it."""

from haru.models.offline.understand.options import option_spans
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.terms import plain_words
from haru.models.offline.understand.text import Span

_HINTS = "of_goods.hint|of_goods.pronoun|leaning.part|leaning.body"
_REASONS = "reason.named_mind|reason.mind|reason.defect|reason.wrong|reason.sound|leaning.any"
_USUAL = "of_goods.talk|mention.plain|reply.padding|reply.yes|reply.go|count.word|when.any"
_STRANGE_NOUNS, _STRANGE_ENGLISH_WORDS = 1, 2  # that may stand beside a hint of the goods


def is_an_aside(scope: Scope) -> bool:
    """It neither names the product nor answers "why?", and names things unrelated to goods."""
    allowed = (_STRANGE_NOUNS if scope.text.morphemes else _STRANGE_ENGLISH_WORDS) * scope.text.has(_HINTS)
    return len(_strange_words(scope)) > allowed and not scope.text.has("of_goods.answer")


def is_said_of_another(scope: Scope, reason: str) -> bool:
    """The words of the reason may be said of something else: "because the power line broke"."""
    subjects = [word for word in _strange_words(scope) if scope.text.beside(word, "of_goods.subject")]
    return any(scope.text.words(word) in reason.lower() for word in subjects)


def _strange_words(scope: Scope) -> list[Span]:
    text = scope.text
    if any(m.is_known or not scope.knows_orders for m in scope.mentions):
        return []
    known = text.find(f"{_HINTS}|{_REASONS}") + option_spans(scope)
    words = text.nouns(text.whole) if text.morphemes else text.matches("[a-z]{3,}")
    words = [
        word for word in words if not any(s.holds(word) and word.end <= s.end for s in text.find(_USUAL))
    ]
    return [w for w in words if text.words(w) not in plain_words() and not any(map(w.overlaps, known))]
