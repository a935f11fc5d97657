"""Looks a sentence up by key and fills it in.

Besides Python's own formats, a template may use `{name:을}` (the right particle), `{n:won}`, `{d:day}`,
`{x:term}` (one of the shop's fixed Korean terms), and chain them: `{n:won:을}`.
"""

import logging
import tomllib
from collections.abc import Iterator
from datetime import date
from functools import cache
from pathlib import Path
from string import Formatter
from typing import Any, Literal

from haru.wording.particles import PARTICLES, attach

Lang = Literal["ko", "en"]
LANGUAGES: tuple[Lang, ...] = ("ko", "en")


def say(key: str, lang: Lang, /, **values: object) -> str:
    """The sentence for `area.key`, from `<lang>/<area>.toml`."""
    area, _, name = key.partition(".")
    return _Filler(lang).vformat(catalogue(area, lang)[name], (), values)


def term(word: str, lang: Lang) -> str:
    """A fixed term of the shop, such as 배송중, in the reader's language. Other words stay as they are."""
    return catalogue("terms", lang).get(word, word)


def agent_name(key: str, lang: Lang, given: str = "") -> str:
    """An agent's name on the screen. One of your own goes by the name that you gave it, or by its key."""
    return given or catalogue("agents", lang).get(f"name.{key}", key)


def pattern_name(key: str, lang: Lang) -> str:
    return catalogue("lab", lang).get(f"design.{key}", key)


@cache
def catalogue(area: str, lang: Lang) -> dict[str, str]:
    text = (Path(__file__).parent / lang / f"{area}.toml").read_text(encoding="utf-8")
    return dict(flatten(tomllib.loads(text)))


class HaruError(Exception):
    """A problem that the user can act on. It is shown as a sentence, never as a traceback."""

    def __init__(self, key: str, /, **values: object) -> None:
        super().__init__(key)
        self.key = key
        self.values = values

    def message(self, lang: Lang) -> str:
        return say(self.key, lang, **self.values)

    def __str__(self) -> str:
        return self.message("en")


def as_failure(error: Exception) -> HaruError:
    """An expected failure as it is; any other is logged for whoever runs Haru, and named for the user."""
    if isinstance(error, HaruError):
        return error
    logging.getLogger("haru").error("A turn failed", exc_info=error)
    return HaruError("agents.unexpected", cause=type(error).__name__)


def flatten(table: dict[str, Any], prefix: str = "") -> Iterator[tuple[str, Any]]:
    """Nested TOML tables as dotted names with their values."""
    for name, value in table.items():
        if isinstance(value, dict):
            yield from flatten(value, f"{prefix}{name}.")
        else:
            yield prefix + name, value


class _Filler(Formatter):
    def __init__(self, lang: Lang) -> None:
        self.lang: Lang = lang

    def format_field(self, value: Any, format_spec: str) -> str:
        if isinstance(value, HaruError):
            value = value.message(self.lang)
        for step in format_spec.split(":"):
            value = self._apply(step, value)
        return str(value)

    def _apply(self, step: str, value: Any) -> str:
        if step in PARTICLES:
            return attach(str(value), step)
        if step == "won":
            return say("common.won", self.lang, amount=value)
        if step == "term":
            return term(value, self.lang)
        if step == "day":
            day = date.fromisoformat(str(value)[:10])
            month = say(f"common.month.{day.month}", self.lang)
            return say("common.day", self.lang, month=month, day=day.day)
        return format(value, step)
