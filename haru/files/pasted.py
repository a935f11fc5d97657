"""A small table pasted into a text box: cells from a spreadsheet, CSV or Markdown."""

import csv
import io
import re
import unicodedata
from collections import Counter
from dataclasses import dataclass

from haru.files.sheets import Sheet
from haru.wording import HaruError

_RULE = re.compile(r"(?=.*\|)(?=.*-)[\s|:-]+")  # |---|---|, under a Markdown table's header
_MARKDOWN_CELL = re.compile(r"((?:\\.|[^|\\]|\\$)*)(?:\||$)")
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")


@dataclass(frozen=True)
class Pasted:
    columns: tuple[str, ...]
    rows: dict[int, tuple[str, ...]]  # by the line that each ends on


def read_pasted(text: str) -> Pasted:
    """A title above the header, empty rows and empty columns are passed over."""
    text = _INVISIBLE.sub("", unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)))
    lines = [(line, [" ".join(cell.split()) for cell in cells]) for line, cells in _split(text)]
    start = next((at for at, (_, cells) in enumerate(lines) if sum(map(bool, cells)) > 1), None)
    if start is None:
        raise HaruError("pasted.no_header")
    header = lines[start][1]
    named = [place for place, name in enumerate(header) if name]
    if twice := [name for name, count in Counter(header).items() if name and count > 1]:
        raise HaruError("pasted.twice", column=twice[0])
    rows = {}
    for line, cells in lines[start + 1 :]:
        if stray := [cell for place, cell in enumerate(cells) if cell and place not in named]:
            raise HaruError("pasted.stray", line=line, value=stray[0][:40])
        if any(cells):
            rows[line] = tuple(cells[place] if place < len(cells) else "" for place in named)
    if not rows:
        raise HaruError("pasted.no_rows")
    return Pasted(tuple(header[place] for place in named), rows)


def as_markdown(columns: tuple[str, ...], rows: tuple[tuple[str, ...], ...]) -> str:
    """Text that `read_pasted` reads as the same table."""
    escaped = ([re.sub(r"[\\|*`<]", r"\\\g<0>", cell) for cell in row] for row in (columns, *rows))
    header, *body = (f"| {' | '.join(cells)} |" for cells in escaped)
    return "\n".join([header, "|---" * len(columns) + "|", *body])


def _split(text: str) -> Sheet:
    lines = ["" if line.startswith("```") else line for line in text.split("\n")]
    first = next((line for line in lines if re.search(r"[\t,;|]", line)), "")
    rule = next((at for at, line in enumerate(lines) if _RULE.fullmatch(line)), None)
    if rule is not None or max("\t,;|", key=first.count) == "|":
        return [(at + 1, _markdown_cells(line)) for at, line in enumerate(lines) if at != rule]
    delimiter = "\t" if "\t" in first else max(",;", key=re.sub(r'"[^"]*"', "", first).count)
    reader = csv.reader(
        io.StringIO("\n".join(lines)), delimiter=delimiter, skipinitialspace=True, strict=True
    )
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error:
        if delimiter == "\t":  # a spreadsheet copies a cell such as `"Best" offer` with no quoting
            return [(at + 1, line.split("\t")) for at, line in enumerate(lines)]
        raise HaruError("pasted.quotes", line=reader.line_num) from None


def _markdown_cells(line: str) -> list[str]:
    cells = (cell.strip() for cell in _MARKDOWN_CELL.findall(line.strip().removeprefix("|")))
    bare = (re.sub(r"^(\*\*|`)(.+)\1$", r"\2", re.sub(r"(?<!\\)<br ?/?>", " ", cell)) for cell in cells)
    return [re.sub(r"\\([!-/:-@\[-`{-~])", r"\1", cell) for cell in bare]
