"""Looks for the named wordings of `vocabulary/*.toml`.

An entry has a Korean and an English regular expression. Each line of one is an alternative, English matches
whole words only, and `<name>` stands for an entry of `[part]`.
"""

import re
import tomllib
from functools import cache, lru_cache
from pathlib import Path
from typing import Any

_WORD_START = "(?:(?<![a-z])|(?='))"  # also that of 'll


@lru_cache(maxsize=4096)  # every clause asks the same of its sentence
def says(name: str, text: str) -> bool:
    return pattern(name).search(text) is not None


def tags(group: str, text: str) -> list[str]:
    """The entries of a group that the text holds, in the file's order."""
    return [name for name in _entries()[group] if says(f"{group}.{name}", text)]


@cache
def pattern(name: str) -> re.Pattern[str]:
    group, _, key = name.partition(".")
    entry = _entries()[group][key]
    korean = [_expanded(entry["ko"])] if "ko" in entry else []
    english = [f"{_WORD_START}(?:{_expanded(entry['en'])})(?![a-z])"] if "en" in entry else []
    return re.compile("|".join(korean + english), re.IGNORECASE)


def _expanded(lines: str) -> str:
    joined = "|".join(lines.strip("\n").splitlines())
    return re.sub(r"<(\w+)>", lambda part: f"(?:{_expanded(_entries()['part'][part[1]])})", joined)


@cache
def _entries() -> dict[str, Any]:
    groups: dict[str, Any] = {}
    for file in sorted((Path(__file__).parent.parent / "vocabulary").glob("*.toml")):
        for group, entries in tomllib.loads(file.read_text(encoding="utf-8")).items():
            groups.setdefault(group, {}).update(entries)
    return groups
