"""Equal offline runs are made once, by the real system, and copied.

Two equal runs differ only in their ids and clock times, here called marks. A run is kept as text with its
marks blanked out. A copy has its owner's marks where the run found one, and fresh ones where it made one.
"""

import json
import re
import secrets
import threading
import time
from collections.abc import Hashable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from datetime import datetime
from functools import lru_cache
from typing import Any

from haru.ledger.rows import RECORDS, Rows
from haru.trace.sent import Texts, digest_of, texts_that_hold

KEPT = 256  # runs; the one unused for longest makes room
_STAMP = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d")
_CLOCK = re.compile(r"\d{10}\.\d+")
_RANDOM = re.compile("[0-9a-f]{9,}")


def marks_in(rows: Rows) -> list[str]:
    found: list[object] = []
    for row in rows.get("conversations", ()):
        found += [row["id"], row["started_time"]]
    for row in _records(rows):
        found += [
            row[name] for name in ("uid", "conversation_id", "created_at", "decided_at", "decided_time")
        ]
    for row in rows.get("turns", ()):
        found.append(row.get("shown", {}).get("started_time"))
        for data in (message["data"] for message in row["messages"]):
            found += [data.get("id"), data.get("tool_call_id")]
    written = dict.fromkeys(map(str, found))
    return [
        mark for mark in written if _STAMP.fullmatch(mark) or _CLOCK.fullmatch(mark) or _RANDOM.search(mark)
    ]


def can_tell_apart(before: Rows, after: Rows) -> bool:
    """False if a run wrote a time that it had also found, within one second: a copy needs two there."""
    found, written = _stamps(before), _stamps(after)
    return not {stamp for *_, stamp in written - found} & {stamp for *_, stamp in found}


def likeness(start: object, marks: Sequence[str]) -> Hashable:
    """Equal for two starts that differ in their marks alone. A record's day is no mark."""
    return _blanked(_json(start), marks), tuple(mark[:10] for mark in marks if _STAMP.fullmatch(mark))


@dataclass(frozen=True)
class Original:
    text: str
    made: tuple[str, ...]  # the marks that the run made
    sent: tuple[str, ...]  # the traces' texts that hold a mark. Their digests are marks too.

    @classmethod
    def of(cls, outcome: object, found: Sequence[str], at_end: Sequence[str], texts: Texts) -> "Original":
        made = sorted(set(at_end) - set(found))  # so clock times stay in order
        sent = texts_that_hold([*found, *made], texts)
        marks = [*found, *made, *sent]
        blanked = (_blanked(text, marks) for text in sent.values())
        return cls(_blanked(_json(outcome), marks), tuple(made), tuple(blanked))

    def copy(self, found: Sequence[str]) -> Any:
        now = time.time()
        marks = [*found, *(_fresh(mark, now + place * 1e-6) for place, mark in enumerate(self.made))]
        for text in self.sent:
            marks.append(digest_of(_filled(text, marks)))
        return json.loads(_filled(self.text, marks))


@dataclass
class Slot:
    original: Original | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


class Copies:
    def __init__(self) -> None:
        self._slot = lru_cache(KEPT)(lambda _: Slot())
        self._lock = threading.Lock()

    @contextmanager
    def slot(self, key: Hashable) -> Iterator[Slot]:
        """One asker at a time, so those who come while the first is running wait for that run."""
        with self._lock:
            slot = self._slot(key)
        with slot.lock:
            yield slot


def _json(value: object) -> str:
    return json.dumps(value, ensure_ascii=False)


def _blanked(text: str, marks: Sequence[str]) -> str:
    """Each mark gives way to its number between NULs, which no text of a run holds."""
    for place, mark in sorted(enumerate(marks), key=lambda each: -len(each[1])):
        text = text.replace(mark, f"\0{place}\0")
    return text


def _filled(text: str, marks: Sequence[str]) -> str:
    parts = text.split("\0")
    parts[1::2] = [marks[int(place)] for place in parts[1::2]]
    return "".join(parts)


def _fresh(mark: str, now: float) -> str:
    if _STAMP.fullmatch(mark):  # the practice date, and the time of day
        return f"{mark[:10]} {datetime.fromtimestamp(now):%H:%M:%S}"
    if _CLOCK.fullmatch(mark):
        return repr(now)
    return _RANDOM.sub(lambda digits: secrets.token_hex(len(digits[0]))[: len(digits[0])], mark)


def _records(rows: Rows) -> list[dict[str, Any]]:
    return [row for name in RECORDS for row in rows.get(name, ())]


def _stamps(rows: Rows) -> set[tuple[str, int, str, str]]:
    return {
        (name, row["number"], column, row[column])
        for name in RECORDS
        for row in rows.get(name, ())
        for column in ("created_at", "decided_at")
        if row[column]
    }
