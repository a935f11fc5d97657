"""The policy documents: the originals in `data/policies`, with people's edits laid over them."""

import hashlib
import json
import re
import unicodedata
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from functools import lru_cache
from pathlib import Path, PureWindowsPath
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from haru.policy.disk import replace_file, writing
from haru.policy.reading import HANCOM_SUFFIXES, SUFFIXES, read_document, tidy_text
from haru.wording import HaruError, Lang

Origin = Literal["original", "edited", "added"]
Edits = dict[str, str | None]  # title -> its new text, or None for an original that was removed
_EDITS = TypeAdapter(Edits)


@dataclass(frozen=True)
class Document:
    title: str
    text: str
    origin: Origin = "original"

    @property
    def lang(self) -> Lang:
        korean, english = (len(re.findall(word, self.text[:5000])) for word in ("[가-힣]+", "[A-Za-z]+"))
        return "ko" if 2 * korean >= english else "en"


class Library:
    """Edits are kept in one file in `folder`. Until it has any, a library shows those of its `parent`."""

    def __init__(self, originals: Path, folder: Path, parent: "Library | None" = None) -> None:
        self._originals = originals
        self._file = folder / "edits.json"
        self._lock = folder / "edits.lock"
        self._parent = parent

    def documents(self) -> list[Document]:
        files, edits = self._original_files(), self._edits()
        found = []
        for title in files | edits:
            if title not in edits:
                found.append(Document(title, _read_original(files[title])))
            elif (text := edits[title]) is not None:
                found.append(Document(title, text, "edited" if title in files else "added"))
        if not found:
            raise HaruError("policy.library.none", path=self._originals)
        return sorted(found, key=lambda document: (document.lang != "ko", document.title))

    def read(self, title: str) -> Document:
        for document in self.documents():
            if document.title == title:
                return document
        raise HaruError("policy.library.unknown", title=title)

    def edit(self, title: str, text: str) -> None:
        text = tidy_text(title, text)
        with self._changing() as edits:
            self._require(title, edits)
            edits[title] = text
            original = self._original_files().get(title)
            if original and text == _read_original(original):
                del edits[title]

    def upload(self, name: str, raw: bytes) -> str:
        """Add a file, in place of any document of the same name, and return its title."""
        text = read_document(name, raw)
        title = _title(PureWindowsPath(name).stem)
        with self._changing() as edits:
            edits[title] = text
        return title

    def remove(self, title: str) -> None:
        with self._changing() as edits:
            if self._require(title, edits) == [title]:
                raise HaruError("policy.library.last", title=title)
            if title in self._original_files():
                edits[title] = None
            else:
                del edits[title]

    def restore(self) -> None:
        """Drop every edit, upload and removal made here."""
        if self._file.exists():
            with writing(self._lock):
                self._file.unlink(missing_ok=True)

    def detach(self) -> None:
        """Stop following the parent's edits."""
        if self._parent and not self._file.exists():
            with self._changing():
                pass

    def changed(self) -> bool:
        """Whether `restore` would make a difference."""
        try:
            return self._edits() != (self._parent._edits() if self._parent else {})
        except HaruError:
            return True

    def fingerprint(self) -> str:
        """Differs whenever the documents do. It parses no file, so it is quick."""
        digest = hashlib.sha256(json.dumps(self._edits(), sort_keys=True).encode())
        for title, path in self._original_files().items():
            digest.update(title.encode(errors="replace") + _read_bytes(path))
        return digest.hexdigest()

    def _require(self, title: str, edits: Edits) -> list[str]:
        titles = [name for name in self._original_files() | edits if edits.get(name, "") is not None]
        if title not in titles:
            raise HaruError("policy.library.unknown", title=title)
        return titles

    @contextmanager
    def _changing(self) -> Iterator[Edits]:
        with writing(self._lock):
            edits = self._edits()
            yield edits
            replace_file(self._file, json.dumps(edits, ensure_ascii=False))

    def _edits(self) -> Edits:
        if not self._file.exists():
            return self._parent._edits() if self._parent else {}
        try:
            return _EDITS.validate_json(_read_bytes(self._file))
        except ValidationError:
            raise HaruError("policy.library.damaged", path=self._file) from None

    def _original_files(self) -> dict[str, Path]:
        files: dict[str, Path] = {}
        for suffix in SUFFIXES + HANCOM_SUFFIXES:
            for path in sorted(self._originals.rglob("*")):
                within = path.relative_to(self._originals)
                hidden = any(part.startswith((".", "~$")) for part in within.parts)
                if path.suffix.lower() != suffix or hidden or not path.is_file():
                    continue
                if _title(path.stem) not in files:
                    files[_title(path.stem)] = path
                elif suffix in SUFFIXES:  # an .hwp beside its converted copy is left alone
                    files[_title(within.as_posix())] = path
        return files


def _title(name: str) -> str:
    return " ".join(unicodedata.normalize("NFC", name).split())


def _read_bytes(path: Path) -> bytes:
    try:
        return path.read_bytes()
    except OSError as error:
        raise HaruError("files.unreadable", path=path, cause=error.strerror) from error


def _read_original(path: Path) -> str:
    return _parse(path.name, _read_bytes(path))


_parse = lru_cache(maxsize=16)(read_document)
