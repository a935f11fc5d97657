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
    return re.sub(r"[가-힣]{2,}|[a-z]{5,}", lambda word: _corrected(word[0]), text)


@lru_cache(maxsize=4096)
def one_slip_apart(typed: str, word: str) -> bool:
    """One letter wrong, missing, extra or swapped with its neighbour, and not the first."""
    typed, word = (unicodedata.normalize("NFD", letters) for letters in (typed, word))
    if typed == word or typed[0] != word[0] or abs(len(typed) - len(word)) > 1:
        return False
    at = next((at for at, letter in enumerate(typed) if letter != word[at : at + 1]), len(typed))
    a, b = typed[at:], word[at:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or a[:2][::-1] + a[2:] == b


@lru_cache(maxsize=4096)
def _corrected(typed: str) -> str:
    """Of a Korean word it corrects the start, and leaves the particle or ending."""
    known = table("spellcheck" if typed.isascii() else "spellcheck_ko").split()
    for word in known:
        start, rest = (typed, "") if typed.isascii() else (typed[: len(word)], typed[len(word) :])
        long_enough = len(start) > 2 or rest.startswith(("해", "할", "하고", "좀"))
        if long_enough and one_slip_apart(start, word) and start not in known + table("real_words").split():
            return f"{word}{rest}"
    return typed


@cache
def _respellings() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(slip, re.ASCII), standard) for slip, standard in table("respell")]
