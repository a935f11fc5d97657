"""Wording templates in reverse: which of them a text holds, and with what values."""

import re
from functools import cache, lru_cache
from string import Formatter
from typing import Any, NamedTuple

from haru.wording import LANGUAGES, Lang
from haru.wording.catalogue import catalogue
from haru.wording.particles import PARTICLES

_NUMBERS = {"quantity", "points", "stock", "days", "days_since_delivery", "free_returns_left"}
_FREE = {"text", "query", "reason", "summary", "description", "new_address", "address", "note", "words"}
_PHRASE = r"(?:(?!(?<=[다요)])[.?] |(?<=[a-z]{4})[.?] ).)+?"  # it does not run past the end of a sentence


class Heard(NamedTuple):
    key: str  # without the prefix that was asked for
    values: dict[str, Any]
    lang: Lang
    start: int
    end: int


@lru_cache(maxsize=4096)
def recognise(text: str, prefix: str, whole: bool = False) -> list[Heard]:
    """The sentences of the text whose keys begin with the prefix, such as `verdicts.made.`, in order."""
    found = [
        Heard(key, _values(match, specs, lang), lang, *match.span())
        for key, lang, clue, pattern, specs in _patterns(prefix)
        if clue in text
        for match in (filter(None, [pattern.fullmatch(text)]) if whole else pattern.finditer(text))
    ]
    return sorted(found, key=lambda heard: heard.start)


@cache
def fields_of(template: str) -> set[str]:
    return {name for _, name, _, _ in Formatter().parse(template) if name}


@cache
def _patterns(prefix: str) -> list[tuple[str, Lang, str, re.Pattern[str], dict[str, str]]]:
    """Each with its longest fixed words, which rule most texts out at no cost."""
    found, (area, _, start) = [], prefix.partition(".")
    for lang in LANGUAGES:
        for key, template in (entry for entry in catalogue(area, lang).items() if entry[0].startswith(start)):
            parts = list(Formatter().parse(template))
            clue = max((words for words, *_ in parts), key=len, default="")
            source = "".join(re.escape(words) + _slot(name, spec or "") for words, name, spec, _ in parts)
            pattern = re.compile(rf"(?:^|(?<=[.?!)”] )){source}" + "$" * bool(parts[-1][1]), re.MULTILINE)
            specs = {name: spec or "" for _, name, spec, _ in parts if name}
            found.append((key.removeprefix(start), lang, clue, pattern, specs))
    return found


def _slot(name: str | None, spec: str) -> str:
    particle = spec.rpartition(":")[2]
    ending = f"(?:{particle}|{PARTICLES[particle]})" if particle in PARTICLES else ""
    if name in _NUMBERS or "won" in spec:
        return rf"(\d[\d,]*){'(?:원| won)' * ('won' in spec)}{ending}"
    return f"({'.+?' if name in _FREE else _PHRASE}){ending}" if name else ""


def _values(match: re.Match[str], specs: dict[str, str], lang: Lang) -> dict[str, Any]:
    values: dict[str, Any] = {}
    for (name, spec), words in zip(specs.items(), match.groups(), strict=False):
        if name in _NUMBERS or "won" in spec:
            values[name] = int(words.replace(",", ""))
        else:
            terms = catalogue("terms", lang).items() if "term" in spec else ()
            values[name] = next((korean for korean, term in terms if term == words), words)
    return values
