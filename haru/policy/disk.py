"""Writes that a crash cannot leave half done, and locks that hold across processes."""

import errno
import shutil
import threading
import time
from collections.abc import Iterator
from contextlib import AbstractContextManager, contextmanager
from os import fsync
from pathlib import Path
from typing import Any
from weakref import WeakValueDictionary

from filelock import FileLock

from haru.wording import HaruError

_turns: "WeakValueDictionary[Path, Any]" = WeakValueDictionary()
_finding = threading.Lock()


def turn(lock: Path) -> AbstractContextManager[object]:
    """The lock among this process's threads. One that waits here holds no file open, and wakes at once."""
    with _finding:
        found: AbstractContextManager[object] = _turns.setdefault(lock, threading.RLock())
    return found


def is_being_written(lock: Path) -> bool:
    """By a thread of this process, which holds the lock or waits for it."""
    return lock in _turns


@contextmanager
def writing(lock: Path, then_remove: bool = False) -> Iterator[None]:
    """Be the only writer. The system frees the lock of a process that is killed.

    `then_remove` deletes the lock's folder afterwards, if it holds no other file.
    """
    try:
        with turn(lock):
            lock.parent.mkdir(parents=True, exist_ok=True)
            with FileLock(lock, is_singleton=True):  # so that its holder may take it again
                yield
            if then_remove and all(path == lock or path.is_dir() for path in lock.parent.rglob("*")):
                shutil.rmtree(lock.parent, ignore_errors=True)
    except OSError as error:
        if error.errno == errno.ENOSPC:
            raise HaruError("policy.disk.full", path=lock.parent) from error
        raise HaruError("policy.disk.unwritable", path=lock.parent, cause=error.strerror) from error


def replace_file(path: Path, text: str) -> None:
    """Readers see the old text or the new, never a part. Call it inside `writing`."""
    draft = path.with_suffix(".draft")
    with draft.open("w", encoding="utf-8") as file:
        file.write(text)
        file.flush()
        fsync(file.fileno())
    for _ in range(20):
        try:
            draft.replace(path)
            return
        except PermissionError:  # Windows, for the instant that a reader has the file open
            time.sleep(0.05)
    draft.replace(path)
