"""Writes that a crash cannot leave half done, and locks that hold across processes."""

import errno
import time
from collections.abc import Iterator
from contextlib import contextmanager
from os import fsync
from pathlib import Path

from filelock import FileLock

from haru.wording import HaruError


@contextmanager
def writing(lock: Path) -> Iterator[None]:
    """Be the only writer. The system frees the lock of a process that is killed."""
    try:
        lock.parent.mkdir(parents=True, exist_ok=True)
        with FileLock(lock):
            yield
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
