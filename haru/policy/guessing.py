"""Guesses which of the documents' words an unknown word stands for: 나이 for 연령, 팔다 for 판매.

It uses the word vectors in Kiwi's language model, so there is nothing to download.
"""

import math
from collections.abc import Iterable
from contextlib import suppress
from functools import lru_cache
from heapq import nlargest

from haru.korean import kiwi

Morpheme = tuple[str, str]  # a form and its tag

_GUESSES = 2
_LEAST_LIKENESS = 0.3
# In Kiwi's model all rare words look alike. This one is so rare that its vector holds little else.
_RARE_WORD = ("존부", "NNP")


def likest(stem: str, candidates: Iterable[str]) -> dict[str, float]:
    """The few candidates nearest in meaning, with a likeness of up to 1. Empty if Kiwi lacks the word."""
    if not (word := _look_up(stem)):
        return {}
    scored = [(_likeness(word, other), name) for name in candidates if (other := _look_up(name))]
    return {name: likeness for likeness, name in nlargest(_GUESSES, scored) if likeness >= _LEAST_LIKENESS}


def _likeness(first: tuple[Morpheme, float], second: tuple[Morpheme, float]) -> float:
    """The cosine of two words' vectors, once what they share with every rare word is taken out."""
    (one, a), (other, b) = first, second
    cosine = float(kiwi().morpheme_similarity(one, other))
    return (cosine - a * b) / math.sqrt(max(1e-3, (1 - a * a) * (1 - b * b)))


@lru_cache(maxsize=20_000)
def _look_up(stem: str) -> tuple[Morpheme, float] | None:
    """The stem as Kiwi lists it, and its cosine with the rare word."""
    if stem.isascii():
        return None
    verbs = [(stem[:-1], tag) for tag in ("VV", "VA")] if stem.endswith("다") else []
    for morpheme in verbs + [(stem, tag) for tag in ("NNG", "NNP", "XR")]:
        with suppress(ValueError):  # Kiwi has no such morpheme
            if not math.isnan(cosine := kiwi().morpheme_similarity(morpheme, _RARE_WORD)):
                return morpheme, cosine
    return None
