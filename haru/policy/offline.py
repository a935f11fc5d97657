"""The offline embedder: BM25 over stems and synonyms, laid out as vectors so that Chroma can search them.

It is no neural model. Each dimension is a term (see `terms.py`). A chunk's vector says how fully it treats
each term; a question's, what share of the question each term is. Their dot product is the share of the
question that the chunk covers, from 0 to 1.
"""

import hashlib
import math
from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

from langchain_core.embeddings import Embeddings

from haru.policy.guessing import likest
from haru.policy.terms import KINDS, terms
from haru.words import SYNONYMS, ideas, lexicon, words

CUTOFF = 0.12
MAX_DIMENSIONS = 4096  # a larger vocabulary shares dimensions

_SATURATION, _LENGTH_EFFECT = 1.2, 0.6  # BM25's k1 and b
_HEADING_COUNT = 3  # a term in the heading counts as so many in the text
_HEADING_SHARE = 0.35  # the part of a term's value that only a heading can earn
_LESSER_WORD = 0.3  # a question's verbs, and its words that already count as an idea
_RELATED_IDEA = 1.0  # against 1.5 for an idea that the question itself has
_GUESSED_WORDS = 6  # in one question
_GUESS = 0.7  # a word of the documents that resembles an unknown word of the question
_ALL_GUESSES = 0.25  # the most of a question that guesses may be: they reorder hits, but seldom make one
_UNKNOWN_NOUN = 0.3  # a noun that no document has, against the rarest one that some document has
_UNKNOWN_TOPIC = 0.1  # what is left of the score when no document touches the question's topic


@dataclass(frozen=True)
class Vocabulary:
    """What the embedder learns from the chunks. It is stored beside the collection."""

    chunks: int
    mean_length: float
    spread: dict[str, int]  # term -> the number of chunks that have it, in the order of the dimensions


@dataclass(frozen=True)
class _Passage:
    counts: Counter[str]
    heading: set[str]
    heading_words: int


@dataclass
class OfflineEmbeddings(Embeddings):
    vocabulary: Vocabulary
    _fitted: dict[str, _Passage] = field(default_factory=dict)  # so that a build analyses each text once

    def __post_init__(self) -> None:
        # The commonest terms have a dimension each. Rare ones may share, as they seldom meet.
        half = MAX_DIMENSIONS // 2
        self._dimensions = {
            term: place if place < half else half + place % half
            for place, term in enumerate(self.vocabulary.spread)
        }
        stems = [term.removeprefix("word:") for term in self.vocabulary.spread if term.startswith("word:")]
        self._stems = stems[:half]  # the commonest, so that guessing stays quick

    @classmethod
    def fit(cls, passages: Iterable[str]) -> "OfflineEmbeddings":
        read = {passage: _read(passage) for passage in passages}
        spread = Counter(term for passage in read.values() for term in passage.counts).most_common()
        # Terms of two words are many and matter least, so they get only the dimensions that are left over.
        singles = [entry for entry in spread if " " not in entry[0]]
        doubles = [entry for entry in spread if " " in entry[0]][: max(0, MAX_DIMENSIONS - len(singles))]
        mean_length = sum(passage.counts.total() for passage in read.values()) / len(read)
        return cls(Vocabulary(len(read), mean_length or 1, dict(singles + doubles)), read)

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return [self._embed(self._fitted.get(text) or _read(text)) for text in texts]

    def embed_query(self, text: str) -> list[float]:
        found, spread, known = words(text), self.vocabulary.spread, lexicon()
        meant = ideas(found)
        explained = {found[at].stem for idea, places in meant if f"idea:{idea}" in spread for at in places}

        weights = {
            f"idea:{other}": _RELATED_IDEA for idea, _ in meant for other in known.related.get(idea, ())
        }
        weights |= {term: KINDS[term.partition(":")[0]] for term in terms(found)}
        weights |= {
            f"word:{w.stem}": _LESSER_WORD for w in found if w.counts and (w.stem in explained or not w.noun)
        }
        shares = {
            term: weight * self._rarity(spread[term]) for term, weight in weights.items() if term in spread
        }

        unknown = {
            w.stem: w.noun
            for w in found
            if w.counts and w.stem not in explained and f"word:{w.stem}" not in spread
        }
        whole = sum(shares.values()) + _UNKNOWN_NOUN * self._rarity(1) * sum(unknown.values())
        shares = self._guesses(list(unknown), _ALL_GUESSES * whole) | shares
        whole = max(whole, sum(shares.values()))
        verbs_only = not explained and not any(word.noun for word in found)
        if verbs_only or any(idea in known.topics and f"idea:{idea}" not in spread for idea, _ in meant):
            whole /= _UNKNOWN_TOPIC
        return self._vector({term: share / whole for term, share in shares.items()})

    def _guesses(self, unknown: list[str], most: float) -> dict[str, float]:
        shares = {
            f"word:{stem}": _GUESS * likeness * self._rarity(self.vocabulary.spread[f"word:{stem}"])
            for word in unknown[:_GUESSED_WORDS]
            for stem, likeness in likest(word, self._stems).items()
        }
        total = sum(shares.values())
        return {term: share * min(1, most / total) for term, share in shares.items() if most}

    def _embed(self, passage: _Passage) -> list[float]:
        length = passage.counts.total() / self.vocabulary.mean_length
        half_full = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length)
        values = {term: (1 - _HEADING_SHARE) * n / (n + half_full) for term, n in passage.counts.items()}
        for term in passage.heading:  # the shorter the heading, the more each of its words says
            values[term] += _HEADING_SHARE * math.sqrt(2 / max(2, passage.heading_words))
        return self._vector(values)

    def _rarity(self, chunks_with_term: int) -> float:
        return math.log(1 + (self.vocabulary.chunks - chunks_with_term + 0.5) / (chunks_with_term + 0.5))

    def _vector(self, values: dict[str, float]) -> list[float]:
        vector = [0.0] * max(1, min(len(self._dimensions), MAX_DIMENSIONS))
        for term, value in values.items():
            if (dimension := self._dimensions.get(term)) is not None:
                vector[dimension] = max(vector[dimension], value)
        return vector


@cache
def recipe() -> str:
    """Changes with the synonyms or the code, since vectors made the old way would then rank wrongly."""
    here = Path(__file__)
    files = (SYNONYMS, SYNONYMS.with_name("words.py"), here.with_name("terms.py"), here)
    return hashlib.sha256(b"".join(file.read_bytes() for file in files)).hexdigest()[:8]


def _read(passage: str) -> _Passage:
    """See `Chunk.passage` for the layout."""
    lines = [words(line) for line in passage.split("\n")]
    heading = lines[1] if len(lines) > 2 else []
    counts = Counter(term for line in lines + [heading] * (_HEADING_COUNT - 1) for term in terms(line))
    return _Passage(counts, set(terms(heading)), sum(word.counts for word in heading))
