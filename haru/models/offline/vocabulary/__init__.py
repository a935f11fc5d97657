"""The words the offline model knows. They are data: the TOML files in this folder.

A cue is a table with up to three entries:

    ko, en   regular expressions, one alternative per line; `<name>` stands for another cue
    stems    Korean dictionary stems with Kiwi's tag, such as 작/VA, matched in any conjugation

Patterns are written for `Text.flat`: lower case, with no spaces next to Hangul.
"""

import re
import tomllib
from functools import cache
from importlib.resources import files
from typing import Any, NamedTuple

_FILES = [file.read_text("utf-8") for file in files(__name__).iterdir() if file.name.endswith(".toml")]
_ENTRIES = {name: entry for file in _FILES for name, entry in tomllib.loads(file).items()}
_WHOLE_WORDS = "(?:(?<![a-z])|(?![a-z]))(?:{})(?:(?![a-z])|(?<![a-z]))"


class Cue(NamedTuple):
    pattern: re.Pattern[str]
    stems: frozenset[str]

    def occurs(self, words: str) -> bool:
        return self.pattern.search(words) is not None

    def opens(self, words: str) -> bool:
        return self.pattern.match(words) is not None


def table(name: str) -> Any:
    """One top-level entry of the vocabulary, from whichever file holds it."""
    return _ENTRIES[name]


@cache
def cue(name: str, english: bool = True) -> Cue:
    """The cue at a dotted name, such as `reason.defect`. `color.any` is all the cues of `color`."""
    group, key = name.split(".")
    stems = table(group).get(key, {}).get("stems", "").split()
    return Cue(re.compile(_source(name, english), re.ASCII), frozenset(stems))


def _source(name: str, english: bool) -> str:
    group, key = name.split(".")
    if key == "any":
        return "|".join(_source(f"{group}.{other}", english) for other in table(group))
    entry = table(group)[key]
    choices = entry.get("ko", "").split()
    if english and (lines := [line.strip() for line in entry.get("en", "").splitlines() if line.strip()]):
        choices.append(_WHOLE_WORDS.format("|".join(lines)))
    source = "|".join(choices) or "(?!)"
    return re.sub(r"<(\w+\.\w+)>", lambda other: f"(?:{_source(other[1], english)})", source)
