"""The book's records: two JSON files in the folder's `memory_store/`."""

import json
from contextlib import suppress
from pathlib import Path
from typing import Any

from haru.files.text import read_text
from haru.wording import HaruError

KINDS = ("actions", "tickets")


def read_records(root: Path, kind: str) -> list[dict[str, Any]]:
    path = root / "memory_store" / f"{kind}.json"
    if not path.exists():
        return []
    with suppress(ValueError, RecursionError):
        found = json.loads(read_text(path), parse_constant=str)
        if isinstance(found, list) and all(isinstance(record, dict) for record in found):
            return found
    raise HaruError("workbench.not_records", name=path.name)


class Glance:
    """The records, as the trace asks after every tool call. A file is read again only when it changes."""

    def __init__(self, root: Path) -> None:
        self._root = root
        self._read: dict[str, tuple[object, list[dict[str, Any]]]] = {}

    def __call__(self) -> list[dict[str, Any]]:
        return [record for kind in KINDS for record in self._of(kind)]

    def _of(self, kind: str) -> list[dict[str, Any]]:
        try:
            state = (self._root / "memory_store" / f"{kind}.json").stat()
        except OSError:
            return []
        seen, records = self._read.get(kind, (None, []))
        if seen != (state.st_mtime_ns, state.st_size):
            with suppress(HaruError):  # another tool may be halfway through writing it
                records = read_records(self._root, kind)
                self._read[kind] = (state.st_mtime_ns, state.st_size), records
        return records
