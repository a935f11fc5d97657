"""What a classifier sees of a message: words, pairs of words, runs of letters, and likenesses."""

import re
from functools import lru_cache
from itertools import pairwise

import numpy as np
from numpy.typing import NDArray

from haru.korean import Morpheme, is_listed, likenesses
from haru.models.offline.understand.products import Mention
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text, without_overlaps
from haru.models.offline.vocabulary import table

_CONTENT = ("/NNG", "/VV", "/VA", "/XR", "/MAG")
_ENGLISH_WORD = re.compile(r"[a-z]+|\d+|[.,?!§]")
_ANCHORS = {f"~{word}": (word.split("/")[0], word.split("/")[1]) for word in table("anchors").split()}
_MOST_WORDS = 300
_LETTERS_WEIGHT, _LIKENESS_WEIGHT, _HINT_WEIGHT = 0.5, 1.5, 2.0


def features(said: tuple[str, ...], korean: bool, hints: tuple[str, ...]) -> dict[str, float]:
    """`hints` are what the rules found, so that their worth is learnt too."""
    found = {"ko" if korean else "en": 1.0} | {f"[{hint}]": _HINT_WEIGHT for hint in hints}
    found |= dict.fromkeys([*said, *map(" ".join, pairwise(["^", *said, "$"]))], 1.0)
    letters = "".join(w.rpartition("/")[0] or "_" for w in said) if korean else f" {' '.join(said)} "
    run = 2 if korean else 4
    found |= {f"#{letters[at : at + run]}": _LETTERS_WEIGHT for at in range(len(letters) - run + 1)}
    # A word that training never met still counts, by its likeness to common ones.
    if profiles := [_profile(entry) for word in sorted(set(said)) if (entry := _as_listed(word))]:
        summed = np.sum(profiles, axis=0) * _LIKENESS_WEIGHT
        found |= zip(_ANCHORS, summed.tolist(), strict=True)
    return found


def view(scope: Scope) -> tuple[tuple[str, ...], bool]:
    """Morphemes or English words, and whether they are Korean."""
    spans = _masked(scope.text, scope.mentions)
    words = [span.value for span in spans if any(part.holds(span) for part in scope.parts)]
    return tuple(words[:_MOST_WORDS]), bool(scope.text.morphemes)


@lru_cache(maxsize=64)
def _masked(text: Text, mentions: tuple[Mention, ...]) -> list[Span]:
    """Products, colours and numbers are masked, since any could be named."""
    masks = [Span(m.span.start, m.span.end, "PRODUCT") for m in mentions]
    masks += [Span(s.start, s.end, "COLOR") for s in text.find_any("color")]
    masks += [Span(*match.span(), "NUMBER") for match in re.finditer(r"\d+", text.flat)]
    masks = without_overlaps(masks)
    plain = [m._replace(value=m.value.removesuffix("/SL")) for m in text.morphemes]  # English among Korean
    plain = plain or text.matches(_ENGLISH_WORD)
    masked = {at for mask in masks for at in range(mask.start, mask.end)}
    return sorted([s for s in plain if s.start not in masked] + masks, key=lambda span: span.start)


@lru_cache(maxsize=8192)
def _as_listed(word: str) -> Morpheme | None:
    """A word with a meaning of its own, as Kiwi's dictionary lists it."""
    form, _, tag = word.rpartition("/")
    entries = [(form, tag + kind) for kind in ("", "-I", "-R")] if word.endswith(_CONTENT) else []
    return next(filter(is_listed, entries), None)


@lru_cache(maxsize=8192)
def _profile(word: Morpheme) -> NDArray[np.float64]:
    """The word's likeness to each anchor, centred and scaled to length one."""
    values = np.array(likenesses(word, _ANCHORS.values()))
    values -= values.mean()
    values /= np.linalg.norm(values) or 1.0
    return values
