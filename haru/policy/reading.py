"""Turns a .md, .txt, .pdf or .docx file into text, or says why it cannot."""

import re
import unicodedata
from pathlib import PurePath

from haru.files.archive import MEGABYTE
from haru.files.text import decode_text
from haru.policy.limits import MAX_CHARACTERS, MAX_MEGABYTES
from haru.wording import HaruError

SUFFIXES = (".md", ".txt", ".pdf", ".docx")
HANCOM_SUFFIXES = (".hwp", ".hwpx")
MAX_BYTES = MAX_MEGABYTES * MEGABYTE

_BYTES_PER_CHARACTER = 9  # a Hangul syllable as macOS takes it apart
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\u00ad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_WIDE_SPACE = re.compile("[\u00a0\u2002-\u200a\u202f\u3000]")


def read_document(name: str, raw: bytes, most: int = MAX_CHARACTERS) -> str:
    """`most` is the longest text to take. The work done on a longer one is in line with it too."""
    suffix = PurePath(name).suffix.lower()
    if suffix in HANCOM_SUFFIXES:
        raise HaruError("policy.document.hwp", name=name)
    if suffix not in SUFFIXES:
        raise HaruError("policy.document.kind", name=name)
    if len(raw) > MAX_BYTES:
        raise HaruError("policy.document.too_large", name=name, limit=MAX_MEGABYTES)
    if not raw or suffix in (".md", ".txt"):
        if len(raw) > _BYTES_PER_CHARACTER * most:
            raise HaruError("policy.document.too_much_text", name=name, limit=most)
        return tidy_text(name, decode_text(raw, name), most)
    try:
        if suffix == ".pdf":
            from haru.policy.pdf import pdf_text

            return tidy_text(name, pdf_text(name, raw, most), most)
        from haru.policy.word import word_text

        return tidy_text(name, word_text(name, raw, most), most)
    except HaruError:
        raise
    except Exception as error:  # the parsers raise many kinds on a broken file
        raise HaruError("policy.document.unreadable", name=name) from error


def tidy_text(name: str, text: str, most: int = MAX_CHARACTERS) -> str:
    """The text as it is kept: composed Hangul, plain spaces and newlines. Refused if empty or too long."""
    if len(text := unicodedata.normalize("NFC", text)) > most:
        raise HaruError("policy.document.too_much_text", name=name, limit=most)
    text = _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", text))
    text = "\n".join(line.rstrip() for line in text.splitlines()).strip() + "\n"
    if not re.search(r"[^\W_]", text):
        raise HaruError("policy.document.empty", name=name)
    return text
