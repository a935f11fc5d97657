"""The words the offline model knows. They are data: the TOML files in this folder.

A cue is a table with up to three entries:

    ko, en   regular expressions, one alternative per line; `<name>` stands for another cue
    stems    Korean dictionary stems with Kiwi's tag, such as 작/VA, matched in any conjugation

Patterns are written for `Text.flat`: lower case, with no spaces next to Hangul. A message with no Latin
letter is searched without the `en` patterns, which is four times as fast.
"""

import re
import tomllib
from dataclasses import dataclass
from functools import cache
from importlib.resources import files
from typing import Any


@dataclass(frozen=True)
class Cue:
    pattern: re.Pattern[str]
    stems: frozenset[str]

    def occurs(self, words: str) -> bool:
        return self.pattern.search(words) is not None

    def opens(self, words: str) -> bool:
        return self.pattern.match(words) is not None

    def is_all_of(self, words: str) -> bool:
        return self.pattern.fullmatch(words) is not None


def table(name: str) -> Any:
    """One top-level entry of the vocabulary, from whichever file holds it."""
    return _entries()[name]


@cache
def cue(name: str, english: bool = True) -> Cue:
    """The cue at a dotted name, such as `reason.defect`. `color.any` is all the cues of `color`."""
    group, key = name.split(".")
    stems = table(group).get(key, {}).get("stems", "").split()
    return Cue(re.compile(_source(name, english), re.ASCII), frozenset(stems))


@cache
def names(group: str) -> list[str]:
    """The cues of a group, in the order of their file."""
    return list(table(group))


@cache
def _entries() -> dict[str, Any]:
    entries: dict[str, Any] = {}
    for file in files(__name__).iterdir():
        if file.name.endswith(".toml"):
            entries |= tomllib.loads(file.read_text(encoding="utf-8"))
    return entries


def _source(name: str, english: bool) -> str:
    group, key = name.split(".")
    if key == "any":
        return "|".join(_source(f"{group}.{other}", english) for other in names(group))
    entry = table(group)[key]
    choices = entry.get("ko", "").split()
    if english and (lines := [line.strip() for line in entry.get("en", "").splitlines() if line.strip()]):
        choices.append(
            rf"(?:(?<![a-z])|(?![a-z]))(?:{'|'.join(lines)})(?:(?![a-z])|(?<![a-z]))"
        )  # whole words
    return re.sub(
        r"<(\w+\.\w+)>", lambda other: f"(?:{_source(other[1], english)})", "|".join(choices) or "(?!)"
    )
