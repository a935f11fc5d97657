"""Text files as Windows, macOS and spreadsheets save them."""

import json
import math
import sys
import unicodedata
from functools import lru_cache
from pathlib import Path

from charset_normalizer import from_bytes

from haru.wording import HaruError


def decode_text(raw: bytes, name: str) -> str:
    """Decode UTF-8, UTF-16, CP949 or Windows-1252, with plain newlines and composed Hangul."""
    readings = from_bytes(
        raw,
        cp_isolation=["utf_8", "utf_16", "cp949", "cp1252"],
        steps=1,
        chunk_size=len(raw),  # all of it: a sample can miss the only Korean line
        threshold=math.inf,  # a text full of symbols is still a text
        preemptive_behaviour=False,
    )
    best = min(readings, key=lambda reading: "utf_8" not in reading.could_be_from_charset, default=None)
    if best is None or "\0" in (text := str(best)):
        raise HaruError("files.not_text", name=name)
    return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")


def read_text(path: Path) -> str:
    raw = read_bytes(path)
    return (_decode_once if len(raw) < 100_000 else decode_text)(raw, path.name)


_decode_once = lru_cache(maxsize=256)(decode_text)  # pages read the lessons and documents at every click


def read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except FileNotFoundError:
        raise HaruError("files.missing", path=path) from None
    except OSError as error:
        raise HaruError("files.unreadable", path=path, cause=error.strerror) from error


def json_line(value: object) -> str:
    """One line of JSON for standard output: readable where the console can show it, escaped where not."""
    line = json.dumps(value, ensure_ascii=False)
    try:
        line.encode(sys.stdout.encoding or "utf-8")
    except UnicodeEncodeError:
        return json.dumps(value)
    return line
