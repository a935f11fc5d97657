"""Text into the words that carry its meaning, and words into the ideas listed in `synonyms.toml`."""

import re
import tomllib
from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache, lru_cache
from pathlib import Path

import snowballstemmer

from haru.korean import kiwi

SYNONYMS = Path(__file__).with_name("synonyms.toml")

_NOUNS = ("NNG", "NNP", "XR")
_VERBS = ("VV", "VA")
_HELPERS = ("NNB", "NP", "NR", "MAG", "MM", "XSN", "XPN", "VX", "VCN", "IC")  # count only in a phrase
_FOREIGN = ("SL", "SN")
_KEPT = _NOUNS + _VERBS + _HELPERS + _FOREIGN
_LATIN = re.compile(r"[a-z]+|\d+(?:,\d{3})*")
_LONGEST_PHRASE = 6
_NEARBY = 7  # words


@dataclass(frozen=True, slots=True)
class Word:
    stem: str  # Korean verbs end in 다, as in a dictionary
    counts: bool  # false for words such as 것 and "the"
    noun: bool = False
    written: str = ""  # a Korean word as it stands in the text, with its particles and endings


@dataclass(frozen=True)
class Lexicon:
    phrases: dict[str, list[str]]  # a phrase's stems, joined -> the ideas that it expresses
    couples: dict[str, list[tuple[str, str]]]  # a stem -> another stem, and their idea when both occur
    related: dict[str, list[str]]
    idioms: frozenset[str]
    topics: frozenset[str]
    ignored: frozenset[str]


def words(text: str) -> list[Word]:
    ignored = lexicon().ignored
    return [
        replace(word, counts=False, noun=False) if word.stem in ignored else word for word in _analyse(text)
    ]


def ideas(found: list[Word]) -> list[tuple[str, range]]:
    """Each idea in the words, with the places of the words that express it."""
    kept: list[tuple[str, range]] = []
    for idea, places in sorted(_matches(found), key=lambda match: (match[1].start, -len(match[1]))):
        around = [(other, span) for other, span in kept[-10:] if places.stop <= span.stop]
        if not any(other == idea or (other in lexicon().idioms and span != places) for other, span in around):
            kept.append((idea, places))
    return kept


def _matches(found: list[Word]) -> Iterator[tuple[str, range]]:
    known, stems = lexicon(), [word.stem for word in found]
    for start, stem in enumerate(stems):
        analysed = written = ""
        for stop, word in enumerate(found[start : start + _LONGEST_PHRASE], start + 1):
            analysed += word.stem
            # Spelling catches what analysis loses, such as 얼마부터. Shorter than three letters, it misleads.
            shortest, written = max(3, len(written) + 1), written + word.written
            for key in (analysed, *(written[:size] for size in range(shortest, min(len(written), 8) + 1))):
                for idea in known.phrases.get(key, ()):
                    yield idea, range(start, stop)
        for other, idea in known.couples.get(stem, ()):
            if other in stems[max(0, start - _NEARBY) : start + _NEARBY]:
                yield idea, range(start, start + 1)


@cache
def lexicon() -> Lexicon:
    table = tomllib.loads(SYNONYMS.read_text(encoding="utf-8"))
    phrases: dict[str, list[str]] = {}
    couples: dict[str, list[tuple[str, str]]] = {}
    for idea, listed in (table["ideas"] | table["idioms"] | table["topics"]).items():
        for phrase in _listed(listed):
            if "+" in phrase:
                first, second = (_stem(word.strip()) for word in phrase.split("+"))
                couples.setdefault(first, []).append((second, idea))
            else:
                for key in _keys(phrase):
                    phrases.setdefault(key, []).append(idea)
    return Lexicon(
        phrases,
        couples,
        related={idea: _listed(others) for idea, others in table["related"].items()},
        idioms=frozenset(table["idioms"]),
        topics=frozenset(table["topics"]),
        ignored=frozenset(map(_stem, _listed(table["ignored"]))),
    )


def _keys(phrase: str) -> set[str]:
    """A phrase as spelled and as analysed. A lone Korean word is not analysed: 하자 would become 하다."""
    keys = {phrase.replace(" ", "")}
    if phrase.isascii() or " " in phrase:
        stems = [word.stem for word in _analyse(phrase)]
        if len(stems) >= min(2, len(phrase.split())):
            keys.add("".join(stems))
    return keys


def _listed(phrases: str) -> list[str]:
    return [phrase.strip() for phrase in phrases.split(",")]


def _analyse(text: str) -> Iterator[Word]:
    text = re.sub(r"n['’]t\b|(?<=can)not", " not", text.lower())
    if not re.search("[가-힣]", text):
        yield from _latin(text)
        return
    tokens = [token for token in kiwi().tokenize(text) if token.tag.startswith(_KEPT)]
    for token, end in zip(tokens, [token.start for token in tokens[1:]] + [len(text)], strict=False):
        if token.tag in _FOREIGN:
            yield from _latin(token.form)
        else:
            stem = token.form + "다" if token.tag.startswith("V") else token.form
            noun = token.tag.startswith(_NOUNS)
            yield Word(
                stem, noun or token.tag.startswith(_VERBS), noun, text[token.start : end].replace(" ", "")
            )


def _latin(text: str) -> Iterator[Word]:
    for word in _LATIN.findall(text):
        yield Word(_stem(word.replace(",", "")), len(word) > 1, noun=word.isalpha())


@lru_cache(maxsize=20_000)
def _stem(word: str) -> str:
    return str(snowballstemmer.stemmer("english").stemWord(word))  # a stemmer cannot be shared by threads
