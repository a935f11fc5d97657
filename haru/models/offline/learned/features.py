"""What a classifier sees of a message: words, pairs of words, runs of letters, and likenesses."""

import re
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from haru.korean import Morpheme, is_listed, likeness
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, without_overlaps

_CONTENT = ("/NNG", "/VV", "/VA", "/XR", "/MAG")
_ENGLISH_WORD = re.compile(r"[a-z]+|\d+|[.,?!§]")
_MOST_WORDS = 300
_LETTERS_WEIGHT, _LIKENESS_WEIGHT, _HINT_WEIGHT = 0.5, 1.5, 2.0


def features(scope: Scope, hints: tuple[str, ...], anchors: tuple[str, ...]) -> dict[str, float]:
    """`hints` are what the rules found, so that their worth is learnt too.

    `anchors` are common Korean words. A word unseen in training still counts by its likeness to them.
    """
    found = {"ko" if scope.text.morphemes else "en": 1.0}
    found |= {f"[{hint}]": _HINT_WEIGHT for hint in hints}
    said = words(scope)
    found |= dict.fromkeys([*said, *map(" ".join, pairwise(["^", *said, "$"]))], 1.0)
    if scope.text.morphemes:
        letters, lengths = "".join(word.rpartition("/")[0] or "_" for word in said), (2,)
    else:
        letters, lengths = f" {' '.join(said)} ", (4,)
    runs = (f"#{letters[at : at + n]}" for n in lengths for at in range(len(letters) - n + 1))
    found |= dict.fromkeys(runs, _LETTERS_WEIGHT)
    if profiles := [_profile(word, anchors) for word in sorted(set(said)) if has_meaning(word)]:
        summed = np.sum(profiles, axis=0) * _LIKENESS_WEIGHT
        found |= {f"~{anchor}": float(value) for anchor, value in zip(anchors, summed, strict=True)}
    return found


def words(scope: Scope) -> list[str]:
    """Morphemes or English words. Products, colours and numbers are masked, since any could be named."""
    text = scope.text
    masks = [Span(m.span.start, m.span.end, "PRODUCT") for m in scope.mentions]
    masks += [Span(s.start, s.end, "COLOR") for s in text.find_any("color")]
    masks += [Span(*match.span(), "NUMBER") for match in re.finditer(r"\d+", text.flat)]
    masks = without_overlaps(masks)
    plain = text.morphemes or [Span(*match.span(), match[0]) for match in _ENGLISH_WORD.finditer(text.flat)]
    masked = {at for mask in masks for at in range(mask.start, mask.end)}
    spans = sorted([s for s in plain if s.start not in masked] + masks, key=lambda span: span.start)
    return [span.value for span in spans if any(part.holds(span) for part in scope.parts)][:_MOST_WORDS]


def has_meaning(word: str) -> bool:
    return word.endswith(_CONTENT) and _as_listed(word) is not None


def _as_listed(word: str) -> Morpheme | None:
    form, _, tag = word.rpartition("/")
    return next(filter(is_listed, [(form, tag + kind) for kind in ("", "-I", "-R")]), None)


@lru_cache(maxsize=8192)
def _profile(word: str, anchors: tuple[str, ...]) -> NDArray[np.float64]:
    """The word's likeness to each anchor, centred and scaled to length one."""
    own, *others = filter(None, map(_as_listed, (word, *anchors)))
    values = np.array([likeness(own, other) for other in others])
    values -= values.mean()
    values /= np.linalg.norm(values) or 1.0
    return values
