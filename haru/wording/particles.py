"""Korean particles, whose form depends on how the word before them ends."""

import re

# The form after a consonant -> the form after a vowel.
PARTICLES = {
    "을": "를",
    "이": "가",
    "은": "는",
    "과": "와",
    "으로": "로",
    "이에요": "예요",
    "이라": "라",
    "이나": "나",
}
_RIEUL = 8  # ㄹ's place among the final consonants
_DIGITS = "영일이삼사오육칠팔구"
_UNITS = {"ml": "리", "l": "터", "kg": "램", "g": "램", "cm": "터", "mm": "터", "m": "터", "%": "트"}
_LETTERS = {"l": "엘", "m": "엠", "n": "엔", "r": "알"}


def attach(word: str, particle: str) -> str:
    """`attach("운동화", "을")` is 운동화를, and `attach("블랙/270", "으로")` is 블랙/270으로."""
    final = (ord(_last_syllable(word)) - ord("가")) % 28
    after_vowel = final == 0 or (particle == "으로" and final == _RIEUL)
    return word + (PARTICLES[particle] if after_vowel else particle)


def _last_syllable(word: str) -> str:
    """The last syllable of the word as it is read aloud. A closing aside in brackets is not read."""
    word = re.sub(r"(?<=\S)\s*\([^()]*\)$", "", word)
    word = re.sub(r"[^0-9a-z가-힣%]+$", "", word.lower())
    if (unit := re.search(r"\d\s?([a-z%]+)$", word)) and unit[1] in _UNITS:
        return _UNITS[unit[1]]
    last = word[-1:]
    if last.isdigit():
        return _DIGITS[int(last)]
    return last if "가" <= last <= "힣" else _LETTERS.get(last, "이")
