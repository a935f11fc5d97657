"""A nickname is only a label: it opens nothing. Still, no two may look alike on the instructor's page."""

import unicodedata

from haru.wording import HaruError

LONGEST = 20
_BLANK_LETTERS = "\u115f\u1160\u2800"  # Hangul fillers and the empty Braille cell
_EMOJI_JOINER = "\u200d"


def checked_nickname(typed: str) -> str:
    nickname = " ".join(unicodedata.normalize("NFC", typed).split())
    if any(unicodedata.category(c) in ("Cc", "Cf", "Cs") and c != _EMOJI_JOINER for c in nickname):
        raise HaruError("classroom.join.unprintable")
    if not nickname_key(nickname):
        raise HaruError("classroom.join.empty")
    if len(nickname) > LONGEST:
        raise HaruError("classroom.join.too_long", longest=LONGEST)
    return nickname


def nickname_key(nickname: str) -> str:
    """The same for nicknames that differ only in case, width, spaces or what cannot be seen."""
    folded = unicodedata.normalize("NFKC", nickname).casefold()
    return "".join(
        c
        for c in folded
        if not (unicodedata.category(c) in ("Zs", "Cf") or c in _BLANK_LETTERS or "\ufe00" <= c <= "\ufe0f")
    )
