"""Which language a customer is writing in."""

import re

from haru.wording.catalogue import Lang

_CODES = re.compile(r"[A-Za-z]*\d[A-Za-z\d]*")
# An English speaker gives a Korean address in Korean: it says nothing about their language.
_ADDRESS = re.compile(
    r"(?:[가-힣]+\s+){1,4}[가-힣\d]+[로길동]\s*(?:\d+번?길\s*)?\d[\d-]*(?:,?\s*[가-힣]*\s*\d+[동호층])*"
)
_USED_IN_BOTH = {"ok", "okay", "vip", "as", "xs", "xl", "xxl", "mm", "ml", "faq"}


def language_of(text: str, fallback: Lang = "ko") -> Lang:
    """The language with more words in the text; `fallback` for a bare number, address or "ok"."""
    rest = _CODES.sub(" ", _ADDRESS.sub(" ", text))
    english = [w for w in re.findall(r"[A-Za-z']{2,}", rest) if w.lower() not in _USED_IN_BOTH]
    korean = re.findall(r"[가-힣ㄱ-ㅣ]+", rest)
    if not english and not korean:
        return fallback
    # A Korean sentence borrows English names freely, so it is known by its Korean ending.
    ends_korean = re.search(r"[요다까줘죠]\W*$", rest)
    return "ko" if ends_korean or len(korean) > len(english) else "en"
