"""Evens out chat spelling, so that the vocabulary need only list the standard forms."""

import re
from functools import cache

from haru.models.offline.vocabulary import table

_NOISE = re.compile(r"(?:[ㅠㅜㅋㅡ~^;…♡♥]|ㅎ(?!ㅇ)|ㄷㄷ+|[\U0001f000-\U0001faff\u2600-\u27bf\ufe0f])+")


def respell(text: str) -> str:
    text = _NOISE.sub(". ", text.lower()).replace("？", "?").replace("！", "!")
    for pattern, standard in _respellings():
        text = pattern.sub(standard, text)
    return re.sub(r"[a-z]{5,}", lambda word: _corrected(word[0]), text)


def one_slip_apart(typed: str, word: str) -> bool:
    """One letter wrong, missing, extra or swapped with its neighbour, and not the first."""
    if typed == word or typed[0] != word[0] or abs(len(typed) - len(word)) > 1:
        return False
    at = next((i for i, (a, b) in enumerate(zip(typed, word, strict=False)) if a != b), None)
    if at is None:
        return True
    a, b = typed[at:], word[at:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or a[:2][::-1] + a[2:] == b


def _corrected(typed: str) -> str:
    known = table("spellcheck").split()
    if typed in known or typed in table("real_words").split():
        return typed
    return next((word for word in known if one_slip_apart(typed, word)), typed)


@cache
def _respellings() -> list[tuple[re.Pattern[str], str]]:
    return [(re.compile(slip, re.ASCII), standard) for slip, standard in table("respell")]
