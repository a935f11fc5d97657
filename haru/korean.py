"""The one Korean analyser. It takes seconds and hundreds of megabytes to load, so all share it."""

import math
import threading
from collections.abc import Iterable
from contextlib import suppress
from functools import cache, lru_cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kiwipiepy import Kiwi

Morpheme = tuple[str, str]  # a form and its tag

# In Kiwi's model all rare words look alike. This one is so rare that its vector holds little else.
_RARE_WORD = ("존부", "NNP")
_loading = threading.Lock()


def kiwi() -> "Kiwi":
    with _loading:
        return _load()


def likenesses(one: Morpheme, others: Iterable[Morpheme]) -> list[float]:
    """The cosines of listed words' vectors, once what they share with every rare word is taken out."""
    cosine, a = kiwi().morpheme_similarity, _rarity(one)
    pairs = [(cosine(one, other), _rarity(other)) for other in others]
    return [(raw - a * b) / math.sqrt(max(1e-3, (1 - a * a) * (1 - b * b))) for raw, b in pairs]


def is_listed(morpheme: Morpheme) -> bool:
    """Whether Kiwi's language model has a vector for it."""
    return not math.isnan(_rarity(morpheme))


@lru_cache(maxsize=50_000)
def _rarity(morpheme: Morpheme) -> float:
    with suppress(ValueError):  # Kiwi has no such morpheme
        return float(kiwi().morpheme_similarity(morpheme, _RARE_WORD))
    return math.nan


@cache
def _load() -> "Kiwi":
    from kiwipiepy import Kiwi

    # The multi-word dictionary holds titles and names, of no use in a shop.
    analyser = Kiwi(num_workers=1, load_multi_dict=False)
    analyser.tokenize("준비")  # Kiwi finishes loading on first use
    return analyser
