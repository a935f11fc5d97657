"""Chroma collections: each in a folder of its own, or on a server.

A collection is written once and then only read. That is what lets two processes use the same index, which
Chroma's embedded engine does not otherwise allow.
"""

import shutil
import threading
from collections import OrderedDict
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Any, Literal

from haru.wording import HaruError

if TYPE_CHECKING:
    from langchain_chroma import Chroma
    from langchain_core.embeddings import Embeddings

# Each open folder costs files, threads and memory. A class may have forty, and macOS allows 256 files in all.
_MAX_OPEN = 5
_MAX_CREATING = 2  # fewer, so that a search never waits for a build
_NEARLY_FULL = 1024 * 1024


@dataclass(frozen=True)
class Place:
    """Where a collection is. With a server, the folder only records that the collection exists."""

    folder: Path
    url: str | None

    @property
    def name(self) -> str:
        return f"haru-{self.folder.parent.name}-{self.folder.name}"


@dataclass
class Opened:
    client: Any
    users: int = 0
    kept: dict[str, Any] = field(default_factory=dict)  # whatever should live as long as the client


_lock = threading.Condition()
_creating = threading.Semaphore(_MAX_CREATING)
_opened: OrderedDict[Place, Opened] = OrderedDict()


@contextmanager
def creating(
    place: Place, embeddings: "Embeddings", space: Literal["ip", "cosine"], size: int
) -> Iterator["Chroma"]:
    from langchain_chroma import Chroma

    place.folder.mkdir(parents=True)
    try:
        with _creating, _using(place) as opened:
            # Chroma's search is approximate. One as wide as the collection is not, and policies are small.
            hnsw: Any = {"space": space, "ef_search": max(size, 100), "num_threads": 1}
            # Each batch costs more, the more there is unsaved. But on Windows the graph's files cannot be
            # written under a Hangul path, and the failure is hidden: there the vectors stay in SQLite.
            hnsw["sync_threshold"] = 100 if place.url or str(place.folder).isascii() else size + 100
            yield Chroma(
                place.name, embeddings, client=opened.client, collection_configuration={"hnsw": hnsw}
            )
    except HaruError:
        raise
    except Exception as error:  # Chroma's engine has no narrower class
        if "disk is full" in str(error) or shutil.disk_usage(place.folder).free < _NEARLY_FULL:
            raise HaruError("policy.disk.full", path=place.folder.parents[2]) from error
        raise _failure(place, error, "policy.index.not_built") from error


@contextmanager
def reading(place: Place) -> Iterator[tuple["Chroma", dict[str, Any]]]:
    """The collection, and a dictionary for things to keep while it stays open."""
    from langchain_chroma import Chroma

    try:
        if not (place.folder if place.url else place.folder / "chroma.sqlite3").exists():
            raise FileNotFoundError(place.name)  # Chroma would quietly make an empty one
        with _using(place) as opened:
            if "chroma" not in opened.kept:
                opened.kept["chroma"] = Chroma(
                    place.name, client=opened.client, create_collection_if_not_exists=False
                )
            yield opened.kept["chroma"], opened.kept
    except HaruError:
        raise
    except Exception as error:
        raise _failure(place, error, "policy.index.damaged") from error


def reach(url: str) -> None:
    from haru.policy.chroma import connect

    try:
        connect(Path(), url).close()
    except Exception as error:
        raise HaruError("policy.index.server", cause=error) from error


def delete(place: Place) -> bool:
    """Remove a collection and its folder. False if it must wait: it is being read, or its server is down."""
    if place.url and not _delete_on_server(place):
        return False
    with _lock:
        if place in _opened:
            if _opened[place].users:
                return False
            _opened.pop(place).client.close()
        shutil.rmtree(place.folder, ignore_errors=True)
    return not place.folder.exists()


def _delete_on_server(place: Place) -> bool:
    from chromadb.errors import NotFoundError

    try:
        with _using(place) as opened:
            opened.client.delete_collection(place.name)
    except Exception as error:
        return isinstance(error, NotFoundError)
    return True


@contextmanager
def _using(place: Place) -> Iterator[Opened]:
    from haru.policy.chroma import connect

    # A server may keep us waiting, which must not hold up the others.
    client = connect(place.folder, place.url) if place.url and place not in _opened else None
    with _lock:
        _lock.wait_for(lambda: place in _opened or _make_room())
        if place not in _opened:
            _opened[place] = Opened(client or connect(place.folder, place.url))
        elif client:
            client.close()
        opened = _opened[place]
        opened.users += 1
        _opened.move_to_end(place)
    try:
        yield opened
    finally:
        with _lock:
            opened.users -= 1
            for gone in [
                other for other, state in _opened.items() if not (state.users or other.folder.exists())
            ]:
                _opened.pop(gone).client.close()
            _lock.notify_all()


def _make_room() -> bool:
    """Close the idle collection that was used longest ago, if one must go. False if all are in use."""
    idle = [place for place, opened in _opened.items() if not opened.users]
    if len(_opened) >= _MAX_OPEN and idle:
        _opened.pop(idle[0]).client.close()
    return len(_opened) < _MAX_OPEN


def _failure(place: Place, error: Exception, key: str) -> HaruError:
    from chromadb.errors import NotFoundError

    if place.url and not isinstance(error, NotFoundError | FileNotFoundError):
        return HaruError("policy.index.server", cause=error)
    if "readonly" in str(error) or "Permission denied" in str(error):
        return HaruError("policy.disk.unwritable", path=place.folder, cause=error)
    return HaruError(key, cause=error)
