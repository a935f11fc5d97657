"""Reads the lesson files. One that is broken is reported, and the others go on working."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from haru.files.text import read_text
from haru.lessons import release_1
from haru.lessons.lesson import Lesson
from haru.lessons.moves import KINDS
from haru.settings import bundled
from haru.wording import HaruError

_CAUSES = {
    "missing": "missing",
    "extra_forbidden": "unknown",
    "invalid_key": "unknown",
    "string_pattern_mismatch": "id",
    "date_from_datetime_parsing": "date",
}


@dataclass(frozen=True)
class Library:
    lessons: list[Lesson] = field(default_factory=list)  # the bundled ones, then an instructor's
    problems: list[HaruError] = field(default_factory=list)
    numbers: dict[str, int] = field(default_factory=dict)  # by id. A broken file keeps its number too
    shops: dict[str, Path] = field(default_factory=dict)  # by id

    def lesson(self, lesson_id: str | None) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.id == lesson_id), None)

    def number(self, lesson: Lesson) -> int:
        return self.numbers[lesson.id]

    def data(self, lesson: Lesson) -> Path:
        """The folder whose shop and policies the lesson was written for."""
        return self.shops[lesson.id]

    def tracks(self) -> dict[str, list[Lesson]]:
        tracks = dict.fromkeys(lesson.track for lesson in self.lessons)
        return {track: [lesson for lesson in self.lessons if lesson.track == track] for track in tracks}

    def named(self, name: str) -> Lesson:
        """The lesson with this id or number."""
        for lesson in self.lessons:
            if name in (lesson.id, str(self.number(lesson))):
                return lesson
        raise HaruError("lessons.unknown", name=name, names=", ".join(each.id for each in self.lessons))


def load_library(data: Path) -> Library:
    """The bundled lessons, and those in `data/lessons`. One with a bundled lesson's name takes its place."""
    library = Library()
    for folder in dict.fromkeys([bundled("data").resolve(), data.resolve()]):
        seen: set[str] = set()
        for path in _files(folder):
            try:
                text = read_text(path).replace("\xa0", " ")  # as pasted from a web page
                lesson, is_old_copy = _parse(text, path.name)
            except HaruError as problem:
                library.problems.append(problem)
                library.numbers.setdefault(_link_name(path.name), len(library.numbers) + 1)
                continue
            if lesson.id in seen:
                library.problems.append(HaruError("lessons.file.same_name", name=path.name, id=lesson.id))
            elif not (is_old_copy and library.lesson(lesson.id)):
                _add(library, lesson, folder)
            seen.add(lesson.id)
    return library


def _add(library: Library, lesson: Lesson, folder: Path) -> None:
    library.numbers.setdefault(lesson.id, len(library.numbers) + 1)
    original = library.lesson(lesson.id)
    if original is None:
        library.lessons.append(lesson)
    else:
        track = lesson.track if "track" in lesson.model_fields_set else original.track
        library.lessons[library.lessons.index(original)] = lesson.model_copy(update={"track": track})
    if original is None or _script(lesson) != _script(original):  # a reworded copy keeps the bundled shop
        library.shops[lesson.id] = folder


def _script(lesson: Lesson) -> list[object]:
    """What ties a lesson to a shop."""
    return [
        (step.customer, step.do, step.customer_says, step.expect, step.expect_on)
        for step in lesson.steps
        if not step.only_explains
    ]


def _files(data: Path) -> list[Path]:
    def by_number(path: Path) -> tuple[float, str]:
        number = re.match(r"\d+", path.name)
        return int(number[0]) if number else float("inf"), path.name

    found = (path for path in data.glob("lessons/*") if path.suffix.lower() in (".yaml", ".yml"))
    return sorted((path for path in found if not path.name.startswith((".", "~"))), key=by_number)


class _Loader(yaml.SafeLoader):
    """YAML would keep the last of two equal keys and say nothing."""

    def construct_mapping(self, node: yaml.MappingNode, deep: bool = False) -> dict[Any, Any]:
        keys = [key.value for key, _ in node.value]
        for place, (key, _) in enumerate(node.value):
            if key.value in keys[:place]:
                raise yaml.MarkedYAMLError(problem=f"duplicate key {key.value}", problem_mark=key.start_mark)
        return super().construct_mapping(node, deep)


@lru_cache(maxsize=128)
def _parse(text: str, name: str) -> tuple[Lesson, bool]:
    """The lesson, and whether it is an untouched copy of one that release 1 bundled."""
    try:
        content = yaml.load(text, _Loader)
    except yaml.MarkedYAMLError as error:
        line = error.problem_mark.line + 1 if error.problem_mark else 1
        raise HaruError("lessons.file.not_yaml", name=name, line=line, cause=error.problem) from None
    except (yaml.YAMLError, ValueError, RecursionError) as error:
        raise HaruError("files.unreadable", path=name, cause=error) from None
    if not isinstance(content, dict):
        raise HaruError("lessons.file.no_lesson", name=name)
    try:
        return Lesson.model_validate({"id": _link_name(name)} | content), release_1.was_bundled(content)
    except ValidationError as error:
        # A misspelt field is both unknown and missing; the first says more.
        problem = min(error.errors(), key=lambda problem: problem["type"] != "extra_forbidden")
        raise HaruError(
            "lessons.file.field", name=name, field=_field(problem["loc"]), cause=_cause(problem)
        ) from None


def _link_name(name: str) -> str:
    return re.sub(r"^\d+[-_ ]+(?=.)", "", unicodedata.normalize("NFC", Path(name).stem))


def _field(place: Sequence[int | str]) -> str:
    """`steps[2].predict.about`, counting from 1 as people do."""
    parts = (f"[{part + 1}]" if isinstance(part, int) else f".{part}" for part in place)
    return "".join(part for part in parts if not part.startswith(".<")).lstrip(".") or "steps"


def _cause(problem: Any) -> HaruError:
    if problem["type"] == "value_error":
        (cause,) = problem["ctx"]["error"].args
        return cause if isinstance(cause, HaruError) else HaruError("lessons.file.record_field", field=cause)
    if problem["type"] == "union_tag_not_found":
        return HaruError("lessons.file.move", kinds=", ".join(KINDS))
    return HaruError(f"lessons.file.{_CAUSES.get(problem['type'], 'invalid')}", cause=problem["msg"])
