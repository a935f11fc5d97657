"""CSV files as spreadsheets save them. Every complaint names the file, the line and the column."""

import csv
import io
import re
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from haru.files.text import read_text
from haru.wording import HaruError

_NUMBER = re.compile(r"[₩\\]?\s*(\d+|\d{1,3}(?:[, ]\d{3})+)(?:\.0{1,2})?\s*원?")
_MOMENT = re.compile(
    r"(\d{4})[-./년] ?(\d{1,2})[-./월] ?(\d{1,2})[.일]?"
    r"(?:[ T](?:오전 |오후 )?(\d{1,2}):(\d\d)(?::[\d.]+)?(?: [AP]M)?)?"
)


@dataclass(frozen=True)
class Row:
    file: str
    line: int
    cells: dict[str, str]

    def optional(self, column: str) -> str:
        return self.cells.get(column, "")

    def text(self, column: str) -> str:
        if not self.optional(column):
            raise self.complaint(column, "text")
        return self.cells[column]

    def items(self, column: str) -> tuple[str, ...]:
        return tuple(item.strip() for item in self.optional(column).split("|") if item.strip())

    def number(self, column: str, least: int = 0) -> int:
        written = _NUMBER.fullmatch(self.optional(column))
        if not written or (value := int(re.sub(r"\D", "", written[1]))) < least:
            raise self.complaint(column, "number", least=least)
        return value

    def moment(self, column: str) -> datetime:
        """Year first only: 01/02/2026 could be either of two days."""
        written = _MOMENT.fullmatch(cell := self.optional(column))
        try:
            year, month, day, hour, minute = map(int, written.groups("0") if written else ())
            if half := re.search("오전|오후|AM|PM", cell):
                hour = hour % 12 + (12 if half[0] in ("오후", "PM") else 0)
            return datetime(year, month, day, hour, minute)
        except ValueError:
            raise self.complaint(column, "date") from None

    def choice(self, column: str, choices: tuple[str, ...]) -> str:
        if (value := self.optional(column).upper()) not in choices:
            raise self.complaint(column, "choice", choices=", ".join(choices))
        return value

    def complaint(self, column: str, expected: str, **values: object) -> HaruError:
        return HaruError(
            "files.table.cell",
            name=self.file,
            line=self.line,
            column=column,
            value=self.optional(column),
            expected=HaruError(f"files.expected.{expected}", **values),
        )


def read_table(path: Path, key: str, *required: str) -> dict[str, Row]:
    """The rows by their `key` column. Titles above the header and empty rows are passed over."""
    text = read_text(path)
    header_line = next((line for line in text.split("\n") if key in _column_name(line)), "")
    delimiter = max(",;\t", key=header_line.count)
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        lines = [(reader.line_num, [" ".join(cell.split()) for cell in cells]) for cells in reader]
    except csv.Error as error:
        raise HaruError("files.table.broken", name=path.name, line=reader.line_num, cause=error) from None

    header: list[str] = []
    rows: dict[str, Row] = {}
    for line, cells in lines:
        if key in (names := [_column_name(cell) for cell in cells]):
            header = names
            if twice := [name for name in names if name and names.count(name) > 1]:
                raise HaruError("files.table.twice", name=path.name, line=line, value=twice[0])
        elif header and any(cells):
            if any(cells[len(header) :]):
                raise HaruError("files.table.ragged", name=path.name, line=line)
            row = Row(path.name, line, dict(zip(header, cells, strict=False)))
            if rows.setdefault(row.text(key).upper(), row) is not row:
                raise HaruError("files.table.twice", name=path.name, line=line, value=row.text(key))
    if missing := [column for column in (key, *required) if column not in header]:
        raise HaruError("files.table.columns", name=path.name, columns=", ".join(missing))
    if not rows:
        raise HaruError("files.table.empty", name=path.name)
    return rows


def _column_name(cell: str) -> str:
    return re.sub(r"[\s-]+", "_", cell.strip().lower())
