"""Cuts Markdown into sentences, list items and table rows, and those into clauses."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from haru.agents.facts.reading.vocabulary import pattern

BULLET = re.compile(r"[ \t>]*(?:[-*•+▪]|(\d{1,2})[.)]|[①-⑳])[ \t]+")
_TITLE = re.compile(r"\s*(?:#+ .*|\W{0,3}\*\*[^*.!]+\*\*:?|\[[^\]]+\]|.*:\**)\s*$")
_END = re.compile(
    r"(?<!\bArt)(?<!\bNo)(?<!\b[AQ])(?<!\be\.g)(?<!\bJul)(?<!\bJun)(?<!\bAug)(?<!\b\d{4})[.!?？]+[*”\"’)]*(?:\s+|$)"
)
_ASIDE = re.compile(r"\(([^()]{0,200})\)")


@dataclass(frozen=True, eq=False)
class Sentence:
    text: str  # without emphasis marks
    span: tuple[int, int]
    under: "Sentence | None" = None  # the heading, lead-in or outer item that gives it a subject
    columns: tuple[str, ...] = ()  # for a table row: the header's cells
    is_title: bool = False


def sentences(text: str) -> list[Sentence]:
    found: list[Sentence] = []
    above: list[tuple[float, Sentence]] = []
    columns: tuple[str, ...] = ()
    for line in re.finditer(r"[^\n]+", text):
        if not line[0].strip() or is_rule(line[0]):
            continue
        is_row = line[0].lstrip().startswith("|") or line[0].count("|") > 1
        is_title = not columns if is_row else bool(_TITLE.match(line[0]))
        columns = (columns or tuple(cells(plain(line[0])))) if is_row else ()
        depth = _depth(line[0], is_row, is_title)
        while above and above[-1][0] >= depth:
            above.pop()
        under = above[-1][1] if above else None
        for start, end in [line.span()] if is_row else _spans(line[0], line.start()):
            last = end >= line.start() + len(line[0].rstrip())
            words = plain(text[start:end])
            found.append(Sentence(words, (start, end), under, columns, is_title and last))
        if found and not is_row:
            above.append((depth, found[-1]))
    return found


def as_written(text: str) -> list[str]:
    """The sentences with all their marks."""
    return [text[slice(*sentence.span)].strip() for sentence in sentences(text)]


def plain(text: str) -> str:
    return re.sub(r"\s+", " ", re.sub(r"[*`#>]|__", "", text)).replace("’", "'").strip()


def cells(row: str) -> list[str]:
    return [cell.strip() for cell in row.strip().strip("|").split("|")]


def clauses(text: str) -> list[tuple[int, int, str]]:
    """Each clause with its start and end. What stands in brackets is a clause of its own."""
    outer = _ASIDE.sub(lambda aside: "_" * len(aside[0]), text)
    found = list(_cut(outer, 0))
    for aside in _ASIDE.finditer(text):
        found += _cut(aside[1], aside.start(1))
    return sorted(found)


def _cut(text: str, offset: int) -> Iterator[tuple[int, int, str]]:
    start = 0
    for end in [*(joint.end() for joint in pattern("grammar.joint").finditer(text)), len(text)]:
        if words := re.sub(r"\s+", " ", text[start:end].replace("_", "")).strip(" ,;·—–|/"):
            yield offset + start, offset + end, words
        start = end


def _depth(line: str, is_row: bool, is_title: bool) -> float:
    """A line stands under the last line of less depth."""
    if bullet := BULLET.match(line):
        return len(line) - len(line.lstrip()) + (0 if bullet[1] else 0.5)
    if is_row:
        return 0
    return -3 if line.startswith("#") else -2 if is_title else -1


def _spans(line: str, offset: int) -> Iterator[tuple[int, int]]:
    start = bullet.end() if (bullet := BULLET.match(line)) else 0
    for end in [*(stop.end() for stop in _END.finditer(line, start)), len(line)]:
        if line[start:end].strip():
            yield offset + start, offset + end
        start = end


def is_rule(line: str) -> bool:
    """The line under a table's header, or a line across the page."""
    return "-" in line and not line.strip("-|: \t\r")
