"""The words and ideas of a text, for comparing a question with a policy or a product's description."""

import re
from functools import cache, lru_cache

from haru.models.offline.understand.text import Text
from haru.models.offline.vocabulary import names, table


@lru_cache(maxsize=4096)
def terms(words: str) -> frozenset[str]:
    """Stems, and cues as `group:name`."""
    text = Text(words)
    groups = ("idea", "service", "grade", "payment", "figure", "feature")
    cues = {f"{group}:{name}" for group in groups for name in names(group) if text.has(f"{group}.{name}")}
    return frozenset(cues | stems(text))


@cache
def plain_words() -> frozenset[str]:
    return frozenset(" ".join(table("plain_words").values()).split())


def stems(text: Text) -> set[str]:
    plain = plain_words()
    korean = [
        m.value.split("/")[0]
        for m in text.morphemes
        if m.value.endswith(("/NNG", "/NNP", "/VV", "/VA", "/XR"))
    ]
    english = [word for word in re.findall(r"[a-z]{2,}", text.flat) if word not in plain]
    return {word for word in korean if word not in plain} | {
        re.sub(r"(?:ing|ed|e?s|e|ly|t)$", "", w) or w for w in english
    }
