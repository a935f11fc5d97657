"""Text files as Windows, macOS and spreadsheets save them."""

import codecs
import json
import sys
import unicodedata
from pathlib import Path

from haru.wording import HaruError


def decode_text(raw: bytes, name: str) -> str:
    """Decode UTF-8, UTF-16 or CP949, with plain newlines and composed Hangul."""
    wide = raw.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    for encoding in ("utf-16",) if wide else ("utf-8-sig", "cp949"):
        try:
            text = raw.decode(encoding)
        except UnicodeDecodeError:
            continue
        if "\0" not in text:
            return unicodedata.normalize("NFC", text).replace("\r\n", "\n").replace("\r", "\n")
    raise HaruError("files.not_text", name=name)


def read_text(path: Path) -> str:
    return decode_text(read_bytes(path), path.name)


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
