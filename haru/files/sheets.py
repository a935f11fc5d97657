"""The lines of a CSV file or an Excel workbook, as text."""

import csv
import io
import unicodedata
import warnings
from datetime import datetime
from pathlib import Path

from haru.files.archive import MEGABYTE, check_unpacked_size
from haru.files.text import read_bytes, read_text
from haru.wording import HaruError

Sheet = list[tuple[int, list[str]]]  # each line's number and cells

_MOST_COLUMNS = 200
_SAME_TIME = 2  # seconds between two files that were copied together


def table_file(path: Path) -> Path:
    """The CSV file, or else the workbook of the same name. A workbook saved after it is not passed over."""
    workbook = path.with_suffix(".xlsx")
    if not workbook.is_file():
        return path
    if not path.is_file():
        return workbook
    if workbook.stat().st_mtime > path.stat().st_mtime + _SAME_TIME:
        raise HaruError("files.table.two_files", name=path.name, workbook=workbook.name)
    return path


def read_sheets(path: Path, key: str) -> list[Sheet]:
    """`key` is a column's name, by which a CSV file's header, and so its delimiter, is found."""
    return _workbook(path) if path.suffix == ".xlsx" else [_csv(path, key)]


def _csv(path: Path, key: str) -> Sheet:
    text = read_text(path)
    headers = [line for line in text.split("\n") if key.partition("_")[0] in line.lower()][:5]
    delimiter = max(",;\t", key=lambda mark: max((line.count(mark) for line in headers), default=0))
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True, strict=True)
    try:
        return [(reader.line_num, cells) for cells in reader]
    except csv.Error as error:
        raise HaruError("files.table.broken", name=path.name, line=reader.line_num, cause=error) from None


def _workbook(path: Path) -> list[Sheet]:
    from openpyxl import load_workbook

    raw, sheets = read_bytes(path), []
    try:
        check_unpacked_size(path.name, raw, 50 * MEGABYTE)
        with warnings.catch_warnings(action="ignore"):  # of styles and the like, which are not needed
            book = load_workbook(io.BytesIO(raw), read_only=True, data_only=True)
            for sheet in (sheet for sheet in book.worksheets if sheet.sheet_state == "visible"):
                sheet.reset_dimensions()  # some programs state them wrongly
                rows = enumerate(sheet.iter_rows(values_only=True), 1)
                sheets.append([(line, [_text(v) for v in row[:_MOST_COLUMNS]]) for line, row in rows if row])
    except HaruError:
        raise
    except Exception as error:  # openpyxl raises many kinds on a broken file
        raise HaruError("files.table.workbook", name=path.name) from error
    return sheets


def _text(value: object) -> str:
    if isinstance(value, datetime):
        return f"{value:%Y-%m-%d %H:%M}"
    if isinstance(value, float) and value.is_integer():
        return str(int(value))
    return "" if value is None else unicodedata.normalize("NFC", str(value))
