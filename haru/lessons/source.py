"""The few lines of real source behind a step, read from the installed files."""

import ast
import re
import textwrap
import threading
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path

import haru
from haru.lessons import release_1
from haru.wording import HaruError, Lang

PACKAGE = Path(haru.__file__).parent.resolve()
_parsing = threading.Lock()  # on Python 3.11, two threads in `ast.parse` at once can raise SystemError


@dataclass(frozen=True)
class Excerpt:
    path: str
    line: int
    text: str
    language: str
    in_place_of: str | None = None  # a name that is gone, for which its file is shown


@cache
def excerpt(reference: str, lang: Lang = "ko") -> Excerpt:
    """`haru/shop/fees.py:draft_action`, `haru/service/desk.py:Desk.decide`, or a whole prompt file."""
    for place in (reference, *release_1.successors(reference)):
        if found := read(place, lang):
            gone = "" if ":" in place else reference.partition(":")[2]
            return replace(found, in_place_of=gone or None)
    raise HaruError("lessons.file.no_source", reference=reference)


def read(reference: str, lang: Lang = "ko") -> Excerpt | None:
    """Just what is named, if it is there. A prompt comes in `lang`, whichever language is named."""
    name, _, symbol = reference.partition(":")
    translated = re.sub(r"(\.ko|\.en)?\.md$", f".{lang}.md", name)
    name = translated if (PACKAGE.parent / translated).is_file() else name
    path = (PACKAGE.parent / name).resolve()
    if not (path.is_relative_to(PACKAGE) and path.suffix in (".py", ".md") and path.is_file()):
        return None
    text = path.read_text(encoding="utf-8")
    language = "python" if path.suffix == ".py" else "markdown"
    if not symbol:
        return Excerpt(name, 1, text.strip(), language)
    node = _find(_statements(text), symbol.split(".")) if language == "python" else None
    if node is None:
        return None
    first = min(part.lineno for part in (node, *getattr(node, "decorator_list", ())))
    lines = text.split("\n")[first - 1 : node.end_lineno]
    return Excerpt(name, first, textwrap.dedent("\n".join(lines)), language)


def _statements(text: str) -> list[ast.stmt]:
    with _parsing:
        return ast.parse(text).body


def _find(body: list[ast.stmt], names: list[str]) -> ast.stmt | None:
    for node in body:
        if _name_of(node) == names[0]:
            return _find(getattr(node, "body", []), names[1:]) if names[1:] else node
    return None


def _name_of(node: ast.stmt) -> str | None:
    if isinstance(node, ast.Assign):
        return getattr(node.targets[0], "id", None)
    if isinstance(node, ast.AnnAssign):
        return getattr(node.target, "id", None)
    return getattr(node, "name", None)
