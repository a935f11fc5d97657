"""The documents' files in `data/policies`, which are only ever read."""

import unicodedata
from functools import lru_cache
from pathlib import Path

from haru.files.text import read_bytes
from haru.policy.reading import HANCOM_SUFFIXES, SUFFIXES, read_document

_parse = lru_cache(maxsize=64)(read_document)


def original_files(folder: Path) -> dict[str, Path]:
    """By title."""
    files: dict[str, Path] = {}
    paths = sorted((path.suffix.lower(), path) for path in folder.rglob("*"))
    for suffix in SUFFIXES + HANCOM_SUFFIXES:
        for path in (path for kind, path in paths if kind == suffix and path.is_file()):
            within = path.relative_to(folder)
            if any(part.startswith((".", "~$")) for part in within.parts):
                continue
            if title_of(path.stem) not in files:
                files[title_of(path.stem)] = path
            elif suffix in SUFFIXES:  # an .hwp beside its converted copy is left alone
                files[title_of(within.as_posix())] = path
    return files


def read_original(path: Path) -> str:
    return _parse(path.name, read_bytes(path))


def title_of(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())
