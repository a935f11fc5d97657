"""Scenarios: conversations with the outcome that each turn must have. A file holds one per line, as JSON."""

import json
from collections.abc import Iterable
from dataclasses import fields
from pathlib import Path
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints, ValidationError

from haru.files.text import decode_text, read_text
from haru.settings import bundled
from haru.shop.records import Action, Ticket
from haru.wording import HaruError, Lang

MAX_BYTES = 2_000_000
MAX_TURNS = 50
_PROBLEMS = {"missing": "missing", "extra_forbidden": "unknown", "string_pattern_mismatch": "blank"}

Fields = dict[str, str | int | bool]  # the fields of a record that must match
Name = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=80)]
Text = Annotated[str, StringConstraints(strip_whitespace=True, max_length=2000, pattern=r"[^\s\x00]")]
Word = Annotated[str, StringConstraints(pattern=r"[^\s,]")]  # the judge ignores spaces and commas


def _fields_of(record: type[Action | Ticket]) -> AfterValidator:
    known = {field.name for field in fields(record)}

    def check(expected: Fields) -> Fields:
        if unknown := sorted(set(expected) - known):
            raise ValueError(unknown[0])
        return expected

    return AfterValidator(check)


Actions = list[Annotated[Fields, _fields_of(Action)]]
Tickets = list[Annotated[Fields, _fields_of(Ticket)]]


class Expected(BaseModel):
    """One message of the customer's, and what must come of it."""

    model_config = ConfigDict(frozen=True, extra="forbid")

    say: Text
    actions: Actions = []  # exactly the actions that this turn adds
    tickets: Tickets = []  # and exactly the tickets
    mentions: list[Annotated[list[Word], Field(min_length=1)]] = []  # the answer holds one of every group
    never: list[Word] = []  # and none of these


class Scenario(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    id: Name
    kind: Name
    lang: Lang
    customer: Name | None = None  # None: the default customer
    turns: Annotated[list[Expected], Field(min_length=1, max_length=MAX_TURNS)]


def bundled_scenarios() -> list[Scenario]:
    """The book's demonstrations first. Files named `unseen*` are left out, so that nobody tunes on them."""
    folder = bundled("data") / "scenarios"
    files = [path for path in folder.glob("*.jsonl") if not path.name.startswith("unseen")]
    return load_scenarios(sorted(files, key=lambda path: (path.stem != "demonstrations", path.name)))


def load_scenarios(paths: Iterable[Path]) -> list[Scenario]:
    found: dict[str, Scenario] = {}
    for path in paths:
        _add_lines(found, read_text(path), path.name)
    return list(found.values())


def parse_scenarios(raw: bytes, name: str) -> list[Scenario]:
    """The scenarios in an uploaded file."""
    if len(raw) > MAX_BYTES:
        raise HaruError("lab.file.too_large", name=name, megabytes=MAX_BYTES // 1_000_000)
    found: dict[str, Scenario] = {}
    _add_lines(found, decode_text(raw, name), name)
    return list(found.values())


def to_jsonl(scenarios: Iterable[Scenario]) -> str:
    return "".join(scenario.model_dump_json(exclude_none=True) + "\n" for scenario in scenarios)


def _add_lines(found: dict[str, Scenario], text: str, name: str) -> None:
    if not text.strip():
        raise HaruError("lab.file.empty", name=name)
    for number, line in enumerate(text.split("\n"), start=1):
        if line := line.strip().lstrip("\ufeff"):  # files that were joined keep their byte order marks
            scenario = _parse(line, name, number)
            if found.setdefault(scenario.id, scenario) is not scenario:
                raise HaruError("lab.file.twice", name=name, line=number, id=scenario.id)


def _parse(line: str, name: str, number: int) -> Scenario:
    try:
        entry = json.loads(line)
    except (ValueError, RecursionError) as error:
        raise HaruError(
            "lab.file.not_json", name=name, line=number, column=getattr(error, "colno", 1)
        ) from None
    if not isinstance(entry, dict):
        raise HaruError("lab.file.not_json", name=name, line=number, column=1)
    try:
        return Scenario.model_validate(entry)
    except ValidationError as error:
        problem = error.errors()[0]
    place, kind = problem["loc"][:5], problem["type"]
    if kind == "value_error":  # a field that no record has
        place, kind = (*place, str(problem["ctx"]["error"])), "extra_forbidden"
    field = "".join(f"[{part}]" if isinstance(part, int) else f".{part}" for part in place).lstrip(".")
    key = _PROBLEMS.get(kind, "invalid")
    raise HaruError(f"lab.file.{key}", name=name, line=number, field=field, cause=problem["msg"])
