"""The terms that the offline embedder counts in a text. Each is written `kind:text`."""

from collections.abc import Iterator
from itertools import pairwise

from haru.words import Word, ideas

# How much each kind of term weighs in a question.
KINDS = {
    "idea": 1.5,  # an entry of synonyms.toml
    "word": 1.0,  # a stem
    "both": 0.5,  # two ideas near each other
    "pair": 0.2,  # two stems in a row
    "part": 0.2,  # two syllables of a noun, so that 배송 meets 배송비
}
_NEIGHBOURS = 6


def terms(line: list[Word]) -> Iterator[str]:
    stems, meant = [word.stem for word in line if word.counts], ideas(line)
    yield from (f"idea:{idea}" for idea, _ in meant)
    yield from (f"word:{stem}" for stem in stems)
    for at, (first, here) in enumerate(meant):
        for second, there in meant[at + 1 : at + 1 + _NEIGHBOURS]:
            if first != second and here.stop <= there.start:
                yield f"both:{min(first, second)} {max(first, second)}"
    yield from (f"pair:{first} {second}" for first, second in pairwise(stems))
    for word in line:
        if word.noun and not word.stem.isascii():
            yield from (f"part:{first}{second}" for first, second in pairwise(word.stem))
