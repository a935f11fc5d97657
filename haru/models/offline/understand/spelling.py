"""Evens out chat spelling, so that the vocabulary need only list the standard forms."""

import re
import unicodedata
from functools import cache, lru_cache

from haru.models.offline.vocabulary import table

_NOISE = re.compile(r"(?:[ㅠㅜㅋㅡ~^;…♡♥]|ㅎ(?!ㅇ)|ㄷㄷ+|[\U0001f000-\U0001faff\u2600-\u27bf\ufe0f])+")


def respell(text: str) -> str:
    text = _NOISE.sub(". ", text.lower()).replace("？", "?").replace("！", "!")
    for pattern, standard in _respellings():
        text = pattern.sub(standard, text)
    text = re.sub(r"(?<![가-힣])[가-힣]{2,}", lambda word: _corrected_korean(word[0]), text)
    return re.sub(r"[a-z]{5,}", lambda word: _corrected(word[0]), text)


def one_slip_apart(typed: str, word: str) -> bool:
    """One letter wrong, missing, extra or swapped with its neighbour, and not the first."""
    typed, word = (unicodedata.normalize("NFD", letters) for letters in (typed, word))
    if typed == word or typed[0] != word[0] or abs(len(typed) - len(word)) > 1:
        return False
    at = next((i for i, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if at is None:
        return True
    a, b = typed[at:], word[at:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or a[:2][::-1] + a[2:] == b


@lru_cache(maxsize=4096)
def _corrected_korean(typed: str) -> str:
    """Corrects the start of a word, and leaves its particle or ending."""
    for word in table("spellcheck_ko").split():
        start, rest = typed[: len(word)], typed[len(word) :]
        long_enough = len(start) > 2 or rest.startswith(("해", "할", "하고", "좀"))
        if long_enough and start not in table("real_words").split() and one_slip_apart(start, word):
            return f"{word}{rest}"
    return typed


@lru_cache(maxsize=4096)
def _corrected(typed: str) -> str:
    known: list[str] = table("spellcheck").split()
    if typed in known or typed in table("real_words").split():
        return typed
    return next((word for word in known if one_slip_apart(typed, word)), typed)


@cache
def _respellings() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(slip, re.ASCII), standard) for slip, standard in table("respell")]
