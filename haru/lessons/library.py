"""Reads the lesson files. One that is broken is reported, and the others go on working."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path
from typing import Any

import yaml
from pydantic import ValidationError

from haru.files.text import read_text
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
    data: Path  # the folder that the lessons came from: they are run on its shop and policies
    lessons: list[Lesson]  # in the order of their files' names
    problems: list[HaruError]
    numbers: dict[str, int]  # by id. A broken file keeps its number, so that the others keep theirs

    def lesson(self, lesson_id: str | None) -> Lesson | None:
        return next((lesson for lesson in self.lessons if lesson.id == lesson_id), None)

    def number(self, lesson: Lesson) -> int:
        return self.numbers[lesson.id]

    def named(self, name: str) -> Lesson:
        """The lesson with this id or number."""
        for lesson in self.lessons:
            if name in (lesson.id, str(self.number(lesson))):
                return lesson
        raise HaruError("lessons.unknown", name=name, names=", ".join(each.id for each in self.lessons))


def load_library(data: Path) -> Library:
    """The lessons in `data/lessons`, or the bundled ones if it has none."""
    if not _files(data):
        data = bundled("data")
    library = Library(data, [], [], {})
    for number, path in enumerate(_files(data), start=1):
        try:
            lesson = read_lesson(path)
            if library.numbers.setdefault(lesson.id, number) != number:
                raise HaruError("lessons.file.same_name", name=path.name, id=lesson.id)
            library.lessons.append(lesson)
        except HaruError as problem:
            library.problems.append(problem)
    return library


def read_lesson(path: Path) -> Lesson:
    return _parse(read_text(path).replace("\xa0", " "), path.name)  # as pasted from a web page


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
def _parse(text: str, name: str) -> Lesson:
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
        return Lesson.model_validate({"id": _link_name(name)} | content)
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
