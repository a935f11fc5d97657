"""The offline embedder for a Chroma store that a student's code opens, and may fill, by itself.

A text's vector depends on that text alone, and all have the same length, so any of Chroma's distances ranks
alike. The policy documents only tell which words of a question are rare.
"""

import math
import zlib
from collections.abc import Sequence
from dataclasses import replace
from functools import cached_property

from langchain_core.embeddings import Embeddings

from haru.policy.offline import OfflineEmbeddings, Vocabulary, recipe
from haru.policy.terms import terms
from haru.wording import LANGUAGES, language_of
from haru.words import words

# With the three that follow, a size that no Gemini model has: mixing the two up is an error in Chroma.
_TERM_DIMENSIONS = 6007
_USUAL_LENGTH = 120  # terms in a passage
_LONGEST = 24  # no passage's vector is longer before it is scaled
_RARE_WORD = 0.5  # the weight of a question's word that no policy has
_SAME_LANGUAGE = 0.5


class _Hashed(OfflineEmbeddings):
    def _vector(self, values: dict[str, float]) -> list[float]:
        vector = [0.0] * _TERM_DIMENSIONS
        for term, value in values.items():
            vector[_dimension(term)] = max(vector[_dimension(term)], value)
        return vector


class FolderEmbeddings(Embeddings):
    def __init__(self, policies: Sequence[str]) -> None:
        self._policies = policies

    @staticmethod
    def name() -> str:
        return f"offline-{recipe()}"

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        # A text's first line counts as its heading.
        plain = _Hashed(Vocabulary(1, _USUAL_LENGTH, {})).embed_documents([f"\n{text}" for text in texts])
        vectors = []
        for text, vector in zip(texts, plain, strict=True):
            whole = _scaled([*vector, *_language(text)], _LONGEST)
            vectors.append([*whole, math.sqrt(max(0, 1 - math.hypot(*whole) ** 2))])
        return vectors

    def embed_query(self, text: str) -> list[float]:
        vector = self._fitted.embed_query(text)
        for term in terms(words(text)):
            if term.startswith("word:") and " " not in term and term not in self._fitted.vocabulary.spread:
                vector[_dimension(term)] += _RARE_WORD
        return [*_scaled([*vector, *_language(text)], 0), 0.0]

    @cached_property
    def _fitted(self) -> OfflineEmbeddings:
        fitted = OfflineEmbeddings.fit([f"\n{text}" for text in self._policies] or [""])
        return _Hashed(replace(fitted.vocabulary, mean_length=_USUAL_LENGTH))


def _dimension(term: str) -> int:
    return zlib.crc32(term.encode()) % _TERM_DIMENSIONS


def _language(text: str) -> list[float]:
    return [_SAME_LANGUAGE * (lang == language_of(text)) for lang in LANGUAGES]


def _scaled(vector: list[float], least: float) -> list[float]:
    length = max(least, math.hypot(*vector))
    return [value / length for value in vector]
