"""Guesses which of the documents' words an unknown word stands for: 나이 for 연령, 팔다 for 판매.

It uses the word vectors in Kiwi's language model, so there is nothing to download.
"""

from collections.abc import Iterable
from functools import lru_cache
from heapq import nlargest

from haru.korean import Morpheme, is_listed, likenesses

_GUESSES = 2
_LEAST_LIKENESS = 0.3


def likest(stem: str, candidates: Iterable[str]) -> dict[str, float]:
    """The few candidates nearest in meaning, with a likeness of up to 1. Empty if Kiwi lacks the word."""
    if not (word := _look_up(stem)):
        return {}
    listed = {name: other for name in candidates if (other := _look_up(name))}
    scored = zip(likenesses(word, listed.values()), listed, strict=True)
    return {name: score for score, name in nlargest(_GUESSES, scored) if score >= _LEAST_LIKENESS}


@lru_cache(maxsize=20_000)
def _look_up(stem: str) -> Morpheme | None:
    """The stem as Kiwi lists it."""
    if stem.isascii():
        return None
    verbs = [(stem[:-1], tag) for tag in ("VV", "VA")] if stem.endswith("다") else []
    return next(filter(is_listed, verbs + [(stem, tag) for tag in ("NNG", "NNP", "XR")]), None)
