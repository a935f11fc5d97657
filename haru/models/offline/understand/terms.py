"""The words and ideas of a text, for comparing a question with a policy or a product's description."""

import re
from functools import cache, lru_cache

from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import table

_OF_ANY = "order.any|product.any|when.any|form.asking|color.any|asked.usual"
_OF_A_RULE = "idea.any|aspect.any|club.subject|club_rule.any|payment.any"
_OF_A_REASON = "option.sized|reason.named_mind|reason.mind|reason.defect"


@lru_cache(maxsize=4096)
def terms(words: str) -> frozenset[str]:
    """Stems, and cues as `group:name`."""
    text = Text(words)
    groups = ("idea", "service", "detail", "grade", "payment", "figure", "feature")
    cues = {f"{group}:{name}" for group in groups for name in text.cues(group)}
    return frozenset(cues | set(stems(text)))


@cache
def plain_words() -> frozenset[str]:
    return frozenset(" ".join(table("plain_words").values()).split())


def stems(text: Text, kinds: tuple[str, ...] = ("/NNG", "/NNP", "/VV", "/VA", "/XR")) -> list[str]:
    plain = plain_words()
    korean = [m.value.split("/")[0] for m in text.morphemes if m.value.endswith(kinds)]
    english = [word for word in re.findall(r"[a-z]{2,}", text.flat) if word not in plain]
    return list(dict.fromkeys([*(word for word in korean if word not in plain), *map(_cut, english)]))


def novel_words(text: Text, known: list[Span], of_a_rule: bool = False) -> frozenset[str]:
    """The things that a question names, other than those that every question of its kind does."""
    known = known + text.find(f"{_OF_ANY}|{_OF_A_RULE}|{_OF_A_REASON}" if of_a_rule else _OF_ANY)
    new = text.nouns(text.whole) or text.matches("[a-z]{4,}")
    new = [w for w in new if not any(s.holds(w) and w.end - 2 * w.is_english <= s.end for s in known)]
    return frozenset(map(_cut, {w.value.split("/")[0] for w in new if w.end - w.start > 1} - plain_words()))


def count_in(words: frozenset[str], text: str) -> int:
    """By their letters, since Kiwi may cut a compound differently in another sentence."""
    return sum(word in text.lower().replace(" ", "") for word in words)


def _cut(word: str) -> str:
    return re.sub(r"(?:ing|ed|e?s|e|ly|t)$", "", word) or word
