"""One finished index, and the file that says which one is in use.

current.json        the `Build` in use; replacing this file is the switch
builds/<id>/        its chunks, and a folder for each of its collections
"""

import shutil
from dataclasses import dataclass
from datetime import datetime
from pathlib import Path

from pydantic import TypeAdapter, ValidationError

from haru.policy import vectors
from haru.policy.chunks import Chunk, Splitting
from haru.policy.disk import replace_file
from haru.wording import HaruError, Lang


@dataclass(frozen=True)
class Build:
    id: str
    built_at: datetime
    embedder: str  # "offline", or the remote embedder's name
    remote_cutoff: float | None
    splitting: Splitting
    chunks: int
    languages: tuple[Lang, ...]
    fingerprint: str  # of the documents that it was built from
    data: str  # the folder of their originals
    on_server: bool
    common: str | None = None  # the key of the shelf that holds it, if private copies share it


_BUILD, _CHUNKS = TypeAdapter(Build), TypeAdapter(list[Chunk])


@dataclass(frozen=True)
class Shelf:
    """The builds of one index."""

    folder: Path
    url: str | None

    @property
    def lock(self) -> Path:
        return self.folder / "build.lock"

    def current(self) -> Build | None:
        path = self.folder / "current.json"
        try:
            return _BUILD.validate_json(path.read_bytes())
        except (FileNotFoundError, NotADirectoryError):
            return None
        except (OSError, ValidationError, HaruError) as error:
            raise HaruError("policy.index.damaged", cause=path.name) from error

    def has_current(self) -> bool:
        return (self.folder / "current.json").exists()

    def switch_to(self, build: Build) -> None:
        replace_file(self.folder / "current.json", _BUILD.dump_json(build, indent=2).decode())

    def withdraw(self) -> None:
        (self.folder / "current.json").unlink(missing_ok=True)

    def path(self, build_id: str) -> Path:
        return self.folder / "builds" / build_id

    def place(self, build_id: str, collection: str) -> vectors.Place:
        return vectors.Place(self.path(build_id) / collection, self.url)

    def save_chunks(self, build_id: str, chunks: list[Chunk]) -> None:
        self.path(build_id).mkdir(parents=True)
        replace_file(self.path(build_id) / "chunks.json", _CHUNKS.dump_json(chunks).decode())

    def chunks(self, build_id: str) -> list[Chunk]:
        try:
            return _CHUNKS.validate_json((self.path(build_id) / "chunks.json").read_bytes())
        except (OSError, ValidationError) as error:
            raise HaruError("policy.index.damaged", cause="chunks.json") from error

    def intact(self, build: Build) -> bool:
        """Whether the build's files are there. Only a search can tell that they are sound."""
        folder = self.path(build.id)
        return (folder / "chunks.json").is_file() and (
            build.on_server or any(folder.glob("*/chroma.sqlite3"))
        )

    def delete(self, build_id: str) -> bool:
        """False if part of the build has to stay until the next clean-up."""
        folders = [path for path in self.path(build_id).glob("*") if path.is_dir()]
        stuck = [path for path in folders if not vectors.delete(self.place(build_id, path.name))]
        if not stuck:
            shutil.rmtree(self.path(build_id), ignore_errors=True)
        return not stuck

    def clean_up(self, keep: set[str]) -> bool:
        """Delete every other build, those of killed rebuilds included. Call it holding the lock."""
        others = [path.name for path in self.folder.glob("builds/*") if path.name not in keep]
        return not [build_id for build_id in others if not self.delete(build_id)]
