"""Tables as spreadsheets save them. Every complaint names the file, the line and the column."""

import re
import unicodedata
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from haru.files.dates import read_moment
from haru.files.header import column_name, read_header
from haru.files.sheets import read_sheets, table_file
from haru.wording import HaruError

_NUMBER = re.compile(
    r"(?:[₩\\]|KRW)? ?(\d{1,12}|\d{1,3}(?:[, ]\d{3}){1,3})(?:\.0{1,2})? ?(?:원|₩|KRW|WON|개|점|P)?", re.I
)
_NOTHING = ("", "-", "–", "—", "N/A", "NULL", "없음")
_YES = ("Y", "YES", "TRUE", "T", "1", "O", "○", "예", "네", "가능")
_NO = ("N", "NO", "FALSE", "F", "0", "X", "×", "아니오", "아니요", "불가", "불가능")
_SEPARATOR = re.compile(r"[;、\n]|,(?:(?<!\b\d,)|(?!\d{3}(?!\d)))")  # but not the comma of 1,000ml
_INVISIBLE = re.compile("[\u200b\u200e\u200f\u2060\ufeff]")
# What is left of Hangul that went through a Western encoding: question marks, or three letters for each one.
_LOST = re.compile(
    r"^[^가-힣]*?(?<![A-Za-z?])\?\?[^가-힣]*$"
    r"|^\?$|\ufffd|[ê-í][\xa0-\xbf\u0152-\u0192\u02c6\u02dc\u2013-\u2122]{2}"
)
_SPOILT = re.compile(r"#(?:REF!|VALUE!|DIV/0!|NAME\?|NUM!|N/A|#{3,})|\d\.\d+E\+\d\d")


@dataclass(frozen=True)
class Row:
    file: str
    line: int
    cells: dict[str, str]

    def written(self, column: str) -> str:
        return " ".join(self.cells.get(column, "").split())

    def optional(self, column: str) -> str:
        """Blank for a dash and the like, which people put in a cell that has no value."""
        return "" if self.written(column).upper() in _NOTHING else self.written(column)

    def text(self, column: str) -> str:
        if not self.written(column):
            raise self.complaint(column, "text")
        return self.written(column)

    def items(self, column: str) -> tuple[str, ...]:
        """Split at `|`, or where there is none, at commas, semicolons and line breaks."""
        cell = self.cells[column] if self.optional(column) else ""
        items = cell.split("|") if "|" in cell else _SEPARATOR.split(cell)
        return tuple(" ".join(item.split()) for item in items if item.strip())

    def number(self, column: str, least: int = 0) -> int:
        written = _NUMBER.fullmatch(unicodedata.normalize("NFKC", self.written(column)))
        if not written or (value := int(re.sub(r"\D", "", written[1]))) < least:
            raise self.complaint(column, "number", least=least)
        return value

    def moment(self, column: str) -> datetime:
        try:
            return read_moment(self.written(column))
        except ValueError:
            raise self.complaint(column, "date") from None

    def choice(self, column: str, choices: Sequence[str], **other_names: str) -> str:
        value = unicodedata.normalize("NFKC", self.written(column)).upper().replace(" ", "")
        if (value := other_names.get(value, value)) not in choices:
            raise self.complaint(column, "choice", choices=", ".join(choices))
        return value

    def yes(self, column: str, blank: bool) -> bool:
        return self.choice(column, _YES + _NO) in _YES if self.written(column) else blank

    def complaint(self, column: str, expected: str, **values: object) -> HaruError:
        return HaruError(
            "files.table.cell",
            name=self.file,
            line=self.line,
            column=column,
            value=self.written(column)[:80],
            expected=HaruError(f"files.expected.{expected}", **values),
        )


def read_table(path: Path, key: str, *required: str, optional: Sequence[str] = ()) -> dict[str, Row]:
    """The rows by their `key` column. Titles above the header and empty rows are passed over."""
    path, known = table_file(path), {key, *required, *optional}
    headers: list[list[str]] = []
    rows: dict[str, Row] = {}
    for sheet in read_sheets(path, key):
        header: list[str] = []
        for line, written in sheet:
            cells = [_INVISIBLE.sub("", cell).strip() for cell in written]
            if _is_header(cells, key, known):
                headers.append(header := read_header(cells, known, path.name, line))
                if not {*required} <= {*header}:
                    header = []
            elif header and any(cells):
                if any(cells[len(header) :]) and path.suffix != ".xlsx":
                    raise HaruError("files.table.ragged", name=path.name, line=line)
                row = _row(path.name, line, header, cells)
                if rows.setdefault(row.text(key).upper(), row) is not row:
                    raise HaruError("files.table.twice", name=path.name, line=line, value=row.text(key))
    lacking = ([column for column in (key, *required) if column not in names] for names in headers or [[]])
    # A workbook may hold the other tables too, on sheets of their own.
    if missing := (min if path.suffix == ".xlsx" else max)(lacking, key=len):
        raise HaruError("files.table.columns", name=path.name, columns=", ".join(missing))
    if not rows:
        raise HaruError("files.table.empty", name=path.name)
    return rows


def _is_header(cells: list[str], key: str, known: set[str]) -> bool:
    if not any(key.partition("_")[0] in cell.lower() for cell in cells):
        return False
    names = {column_name(cell, known) for cell in cells} - {""}
    return key in names and len(names) > 1


def _row(file: str, line: int, header: list[str], cells: list[str]) -> Row:
    row = Row(file, line, {name: cell for name, cell in zip(header, cells, strict=False) if name})
    for column, cell in row.cells.items():
        if _LOST.search(cell[:200]):
            raise row.complaint(column, "encoding")
        if _SPOILT.fullmatch(cell):
            raise row.complaint(column, "spoilt")
    return row
