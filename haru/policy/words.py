"""Text into the words that carry its meaning, and words into the ideas listed in `synonyms.toml`."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path

import snowballstemmer

from haru.korean import kiwi

SYNONYMS = Path(__file__).with_name("synonyms.toml")

_NOUNS = ("NNG", "NNP", "XR")
_VERBS = ("VV", "VA")
_HELPERS = ("NNB", "NP", "NR", "MAG", "MM", "XSN", "XPN", "VX", "VCN")  # they count only within a phrase
_LATIN = re.compile(r"[a-z]+|\d+(?:,\d{3})*")
_LONGEST_PHRASE = 5


@dataclass(frozen=True, slots=True)
class Word:
    stem: str  # Korean verbs end in 다, as in a dictionary
    counts: bool  # false for words such as 것 and "the"
    noun: bool = False


@dataclass(frozen=True)
class Lexicon:
    ideas: dict[str, tuple[str, ...]]  # a phrase's stems, joined -> the ideas that it expresses
    topics: frozenset[str]
    ignored: frozenset[str]


def words(text: str) -> list[Word]:
    ignored = lexicon().ignored
    return [Word(word.stem, False) if word.stem in ignored else word for word in _analyse(text)]


def ideas(found: list[Word]) -> Iterator[tuple[str, range]]:
    """Each idea in the words, with the places of the words that express it."""
    known = lexicon().ideas
    for start in range(len(found)):
        phrase = ""
        for end in range(start, min(start + _LONGEST_PHRASE, len(found))):
            phrase += found[end].stem
            for idea in known.get(phrase, ()):
                yield idea, range(start, end + 1)


@cache
def lexicon() -> Lexicon:
    table = tomllib.loads(SYNONYMS.read_text(encoding="utf-8"))
    known: dict[str, tuple[str, ...]] = {}
    for idea, phrases in (table["ideas"] | table["topics"]).items():
        for phrase in _listed(phrases):
            # Kiwi can read a phrase differently alone and in a sentence, so its spelling is a key too.
            for key in {"".join(word.stem for word in _analyse(phrase)), phrase.replace(" ", "")}:
                if idea not in known.setdefault(key, ()):
                    known[key] += (idea,)
    ignored = frozenset(_stem(word) for word in _listed(table["ignored"]))
    return Lexicon(known, frozenset(table["topics"]), ignored)


def _listed(phrases: str) -> list[str]:
    return [phrase.strip() for phrase in phrases.split(",")]


def _analyse(text: str) -> Iterator[Word]:
    text = re.sub(r"n['’]t\b", " not", text.lower())
    if not re.search("[가-힣]", text):
        yield from _latin(text)
        return
    for token in kiwi().tokenize(text):
        if token.tag in ("SL", "SN"):
            yield from _latin(token.form)
        elif token.tag.startswith(_NOUNS):
            yield Word(token.form, True, noun=True)
        elif token.tag.startswith(_VERBS):
            yield Word(token.form + "다", True)
        elif token.tag.startswith(_HELPERS):
            yield Word(token.form + "다" * token.tag.startswith("V"), False)


def _latin(text: str) -> Iterator[Word]:
    for word in _LATIN.findall(text):
        yield Word(_stem(word.replace(",", "")), len(word) > 1, noun=word.isalpha())


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))  # a stemmer cannot be shared by threads
