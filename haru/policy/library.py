"""The policy documents: the originals in `data/policies`, with people's edits laid over them."""

import hashlib
import json
import re
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path, PureWindowsPath
from typing import Literal

from pydantic import TypeAdapter, ValidationError

from haru.files.text import read_bytes
from haru.policy.disk import replace_file, writing
from haru.policy.limits import LONGEST_TITLE, MAX_CHARACTERS, OWN_CHARACTERS, OWN_DOCUMENTS
from haru.policy.merge import merge
from haru.policy.originals import original_files, read_original, title_of
from haru.policy.reading import read_document, tidy_text
from haru.wording import HaruError, Lang

Origin = Literal["original", "shared", "edited", "added"]  # shared: edited or added in the parent
Edits = dict[str, str | None]  # title -> its new text, or None for a document that was removed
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
    """Edits are kept in one file in `folder`. A document that has none here follows any `parent`'s."""

    def __init__(self, originals: Path, folder: Path, parent: "Library | None" = None) -> None:
        self._originals = originals
        self._file = folder / "edits.json"
        self._lock = folder / "edits.lock"
        self._parent = parent

    def documents(self) -> list[Document]:
        if not (found := self._documents(self._own_edits())):
            raise HaruError("policy.library.none", path=self._originals)
        return sorted(found, key=lambda document: (document.lang != "ko", document.title))

    def read(self, title: str) -> Document:
        for document in self.documents():
            if document.title == title:
                return document
        raise HaruError("policy.library.unknown", title=title)

    def edit(self, title: str, text: str, seen: str | None = None) -> None:
        """`seen` is the text that the edit began from. It never undoes what was saved since."""
        text = tidy_text(title, text)
        with self._changing() as edits:
            self._require(title, edits)
            merged = text if seen is None else merge(seen, text, self.read(title).text)
            if merged is None:
                raise HaruError("policy.library.conflict", title=title)
            self._put(edits, title, merged)
            if merged == self._beneath(title):
                del edits[title]

    def upload(self, name: str, raw: bytes) -> str:
        """Add a file, in place of any document of the same name, and return its title."""
        title = title_of(PureWindowsPath(name).stem)[:LONGEST_TITLE].strip()
        most = OWN_CHARACTERS + len(self._beneath(title) or "") if self._parent else MAX_CHARACTERS
        text = read_document(name, raw, most)
        with self._changing() as edits:
            self._put(edits, title, text)
        return title

    def remove(self, title: str) -> None:
        with self._changing() as edits:
            if self._require(title, edits) == [title]:
                raise HaruError("policy.library.last", title=title)
            if title in self._titles({}):
                edits[title] = None
            else:
                del edits[title]

    def restore(self) -> None:
        """Drop every edit, upload and removal made here."""
        if self._file.exists():
            with writing(self._lock):
                self._file.unlink(missing_ok=True)

    def changed(self) -> bool:
        """Whether `restore` would make a difference."""
        try:
            return bool(self._own_edits())
        except HaruError:
            return True

    def fingerprint(self) -> str:
        """Differs whenever the documents do. It parses no file, so it is quick."""
        edits = self._inherited() | self._own_edits()
        digest = hashlib.sha256(json.dumps(edits, sort_keys=True).encode())
        for title, path in original_files(self._originals).items():
            digest.update(title.encode(errors="replace") + read_bytes(path))
        return digest.hexdigest()

    def _documents(self, own: Edits) -> list[Document]:
        beneath = original_files(self._originals) | self._inherited()
        found = []
        for title, content in (beneath | own).items():
            if isinstance(content, Path):
                found.append(Document(title, read_original(content)))
            elif content is not None and title in own:
                found.append(Document(title, content, "edited" if beneath.get(title) else "added"))
            elif content is not None:
                found.append(Document(title, content, "shared"))
        return found

    def _beneath(self, title: str) -> str | None:
        """The document as it would be with no edit here."""
        if title in (inherited := self._inherited()):
            return inherited[title]
        path = original_files(self._originals).get(title)
        return read_original(path) if path else None

    def _put(self, edits: Edits, title: str, text: str) -> None:
        """A private copy may grow only so far past its parent. One that is larger already may shrink."""
        if self._parent:
            shared, old, new = (self._documents(own) for own in ({}, edits, edits | {title: text}))
            too_many = len(new) > max(len(shared) + OWN_DOCUMENTS, len(old))
            if too_many or _length(new) > max(_length(shared) + OWN_CHARACTERS, _length(old)):
                raise HaruError("policy.library.full", documents=OWN_DOCUMENTS, characters=OWN_CHARACTERS)
        edits[title] = text

    def _titles(self, own: Edits) -> list[str]:
        everything = original_files(self._originals) | self._inherited() | own
        return [title for title, content in everything.items() if content is not None]

    def _require(self, title: str, own: Edits) -> list[str]:
        if title not in (titles := self._titles(own)):
            raise HaruError("policy.library.unknown", title=title)
        return titles

    @contextmanager
    def _changing(self) -> Iterator[Edits]:
        with writing(self._lock):
            edits = self._own_edits()
            yield edits
            replace_file(self._file, json.dumps(edits, ensure_ascii=False))

    def _inherited(self) -> Edits:
        return self._parent._own_edits() if self._parent else {}

    def _own_edits(self) -> Edits:
        if not self._file.exists():
            return {}
        try:
            return _EDITS.validate_json(read_bytes(self._file))
        except ValidationError:
            raise HaruError("policy.library.damaged", path=self._file) from None


def _length(documents: list[Document]) -> int:
    return sum(len(document.text) for document in documents)
