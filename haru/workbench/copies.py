"""Homework is judged on a copy of its folder, so that the student's own records stay as they are."""

import re
import shutil
from collections import deque
from collections.abc import Iterator
from contextlib import suppress
from itertools import islice
from pathlib import Path

from haru.settings import Settings
from haru.workbench.folder import fill_folder

MOST_FILES = 2000
_MOST_FOLDERS = 500
_LARGEST = 20 * 2**20  # bytes
_SOURCES = {".py", ".md", ".txt", ".json", ".jsonl", ".csv", ".toml", ".yaml", ".yml", ".xlsx", ".j2"}
_WHOLE = ("data", "chroma_db")
_LEFT = ("memory_store", "__pycache__", "node_modules")
_NEEDS_STARTER = re.compile(rb"^\s*(from|import)\s+(config|haru_tools)\b", re.MULTILINE)


def copy_folder(file: Path, root: Path, copy: Path) -> Path:
    """Returns the file's copy. It may lie among downloads, so only what code is likely to read goes along."""
    for path in (file, *islice(_sources(root), MOST_FILES)):
        target = copy / path.relative_to(root)
        target.parent.mkdir(parents=True, exist_ok=True)
        with suppress(*() if path == file else (OSError,)):  # the file's code will say so if it needs it
            shutil.copyfile(path, target)
    return copy / file.relative_to(root)


def complete(copy: Path, settings: Settings) -> None:
    """A student may hand in only the files that they wrote."""
    if any(_NEEDS_STARTER.search(path.read_bytes()) for path in copy.glob("*.py")):
        fill_folder(copy, settings)


def _sources(root: Path) -> Iterator[Path]:
    """The nearest first."""
    folders = deque([root])
    for _ in range(_MOST_FOLDERS):
        if not folders:
            return
        folder = folders.popleft()
        with suppress(OSError):
            for path in sorted(folder.iterdir()):
                whole = path.relative_to(root).parts[0] in _WHOLE
                if path.name.startswith(".") or path.name in _LEFT:
                    continue
                if path.is_dir() and not (path / "pyvenv.cfg").exists():
                    (folders.appendleft if whole else folders.append)(path)
                elif path.is_file() and (
                    whole or (path.suffix in _SOURCES and path.stat().st_size < _LARGEST)
                ):
                    yield path
