"""The words and ideas of a text, for comparing a question with a policy or a product's description."""

import re
from collections.abc import Iterable
from functools import lru_cache

from haru.models.offline.understand.text import Span, Text, prepared
from haru.models.offline.vocabulary import table
from haru.words import ideas, words

PLAIN_WORDS = frozenset(" ".join(table("plain_words").values()).split())
_OF_THE_RULES = (
    "order.any|product.any|when.any|form.asking|color.any|asked.usual|idea.any|aspect.any|club.subject"
    "|club_rule.rate|club_rule.expiry|club_rule.minimum|club_rule.criteria|club_rule.benefits"
    "|payment.any|option.sized|reason.named_mind|reason.mind|reason.defect"
)


@lru_cache(maxsize=4096)
def terms(said: str) -> frozenset[str]:
    """Stems, and cues as `group:name`."""
    text = Text(said)
    groups = ("idea", "service", "detail", "grade", "payment", "figure", "feature")
    cues = {f"{group}:{name}" for group in groups for name in text.cues(group)}
    return frozenset(cues | set(stems(text)))


def stems(text: Text, kinds: tuple[str, ...] = ("/NNG", "/NNP", "/VV", "/VA", "/XR")) -> list[str]:
    korean = [m.value.split("/")[0] for m in text.morphemes if m.value.endswith(kinds)]
    english = [word for word in re.findall(r"[a-z]{2,}", text.flat) if word not in PLAIN_WORDS]
    return list(dict.fromkeys([*(word for word in korean if word not in PLAIN_WORDS), *map(_cut, english)]))


def novel_words(text: Text, known: Iterable[Span] = ()) -> frozenset[str]:
    """The things that a text names and no rule knows, outside the `known` spans."""
    known = [*known, *text.find(_OF_THE_RULES)]
    new = text.nouns(text.whole) or text.matches("[a-z]{4,}")
    new = [w for w in new if not any(s.holds(w) and w.end - 2 * w.is_english <= s.end for s in known)]
    return frozenset({w.value.split("/")[0] for w in new if w.end - w.start > 1} - PLAIN_WORDS)


def count_in(names: frozenset[str], text: str) -> int:
    """Korean ones by their letters, since Kiwi may cut a compound differently in another sentence."""
    letters = text.replace(" ", "")
    return sum(_cut(name) in terms(text) if name.isascii() else name in letters for name in names)


def touches(one: str, other: str) -> bool:
    """Whether the other text holds a novel word of the one, or what search takes for its synonym."""
    names = novel_words(prepared(one))
    return count_in(names, other) > 0 or any(_ideas(name) & _ideas(other) for name in names)


@lru_cache(maxsize=1024)
def _ideas(text: str) -> set[str]:
    return {idea for idea, _ in ideas(words(text))} - {"goods", "purchase", "shop"}


def _cut(word: str) -> str:
    return re.sub(r"(?:ing|ed|e?s|e|ly|t)$", "", word) or word
