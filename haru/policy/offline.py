"""The offline embedder: BM25 over stems and synonyms, laid out as vectors so that Chroma can search them.

It is no neural model. Each dimension is a word, a pair of words or an idea from `synonyms.toml`. A chunk's
vector says how fully it treats each one; a question's, what share of the question each one is. Their dot
product is the share of the question that the chunk covers, from 0 to 1.
"""

import hashlib
import math
from collections import Counter, defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from pathlib import Path

from langchain_core.embeddings import Embeddings

from haru.policy import words as reading
from haru.policy.words import Word, ideas, lexicon, words

CUTOFF = 0.15
MAX_DIMENSIONS = 4096  # a larger vocabulary shares dimensions

_LINE_WEIGHTS = (0.3, 3.0)  # of a passage's document title and heading; its text weighs 1
_KIND_WEIGHTS = {"word": 1.0, "idea": 1.0, "pair": 0.4, "part": 0.3}
_SATURATION, _LENGTH_EFFECT = 1.2, 0.5  # BM25's k1 and b
_UNKNOWN_NOUN = 0.3  # how much of a question a noun is that no document has, against the rarest known word
_UNKNOWN_TOPIC = 0.15  # what is left of the score when no document touches the question's topic

Terms = dict[str, float]


@dataclass(frozen=True)
class Vocabulary:
    """What the embedder learns from the chunks. It is stored beside the collection."""

    chunks: int
    mean_length: float
    spread: dict[str, int]  # term -> the number of chunks that have it, commonest first


@dataclass
class OfflineEmbeddings(Embeddings):
    vocabulary: Vocabulary
    _read: dict[str, Terms] = field(default_factory=dict)  # passages already analysed

    def __post_init__(self) -> None:
        self._places = {term: place for place, term in enumerate(self.vocabulary.spread)}

    @classmethod
    def fit(cls, passages: Iterator[str]) -> "OfflineEmbeddings":
        read = {passage: _passage_terms(passage) for passage in passages}
        spread = Counter(term for terms in read.values() for term in terms)
        mean_length = sum(sum(terms.values()) for terms in read.values()) / len(read)
        return cls(Vocabulary(len(read), mean_length or 1, dict(spread.most_common())), read)

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return [self._embed_passage(self._read.get(text) or _passage_terms(text)) for text in texts]

    def embed_query(self, text: str) -> list[float]:
        found, spread = words(text), self.vocabulary.spread
        shares = {
            term: _KIND_WEIGHTS[term.partition(":")[0]] * self._rarity(spread[term])
            for term in _terms(found)
            if term in spread
        }
        explained = {at for idea, places in ideas(found) if f"idea:{idea}" in spread for at in places}
        nouns = {f"word:{word.stem}" for at, word in enumerate(found) if word.noun and at not in explained}
        whole = sum(shares.values()) + _UNKNOWN_NOUN * self._rarity(1) * len(nouns - spread.keys())
        if any(idea in lexicon().topics and f"idea:{idea}" not in spread for idea, _ in ideas(found)):
            whole /= _UNKNOWN_TOPIC
        return self._vector({term: share / whole for term, share in shares.items()})

    def _embed_passage(self, terms: Terms) -> list[float]:
        length = sum(terms.values()) / self.vocabulary.mean_length
        half = _SATURATION * (1 - _LENGTH_EFFECT + _LENGTH_EFFECT * length)
        return self._vector({term: count / (count + half) for term, count in terms.items()})

    def _rarity(self, chunks_with_term: int) -> float:
        return math.log(1 + (self.vocabulary.chunks - chunks_with_term + 0.5) / (chunks_with_term + 0.5))

    def _vector(self, terms: Terms) -> list[float]:
        vector = [0.0] * max(1, min(len(self._places), MAX_DIMENSIONS))
        for term, value in terms.items():
            if (place := self._places.get(term)) is not None:
                vector[_dimension(place)] = max(vector[_dimension(place)], value)
        return vector


@cache
def recipe() -> str:
    """Changes with the synonyms or the code, since vectors made the old way would then rank wrongly."""
    sources = (reading.SYNONYMS, Path(reading.__file__), Path(__file__))
    return hashlib.sha256(b"".join(path.read_bytes() for path in sources)).hexdigest()[:8]


def _dimension(place: int) -> int:
    """The commonest terms have a dimension each. Rare ones share, as they seldom meet."""
    half = MAX_DIMENSIONS // 2
    return place if place < half else half + place % half


def _passage_terms(passage: str) -> Terms:
    terms: Terms = defaultdict(float)
    lines = passage.split("\n", len(_LINE_WEIGHTS))
    for line, weight in zip(reversed(lines), (1.0, *reversed(_LINE_WEIGHTS)), strict=False):
        for term in _terms(words(line)):
            terms[term] += weight
    return terms


def _terms(found: list[Word]) -> Iterator[str]:
    stems = [word.stem for word in found if word.counts]
    yield from (f"word:{stem}" for stem in stems)
    yield from (f"pair:{first} {second}" for first, second in pairwise(stems))
    yield from (f"idea:{idea}" for idea, _ in ideas(found))
    for word in found:  # so that 배송 meets 배송비
        if word.noun and not word.stem.isascii():
            yield from (f"part:{first}{second}" for first, second in pairwise(word.stem))
