"""The policy index: search it, ask how it is, rebuild it."""

import unicodedata
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar
from uuid import uuid4

from haru.policy.builds import Build, Shelf
from haru.policy.chunks import Chunk, Splitting, split
from haru.policy.common import Common
from haru.policy.disk import turn, writing
from haru.policy.embedders import OFFLINE, RemoteEmbedder
from haru.policy.library import Library
from haru.policy.limits import OWN_CHUNKS
from haru.policy.ranking import CANDIDATES, Hit, rank
from haru.wording import HaruError, Lang, language_of, say

# `embedding` brings in Chroma and LangChain. It is imported where it is needed, so that `status` stays quick.
if TYPE_CHECKING:
    from haru.policy.embedding import Progress, Searcher

T = TypeVar("T")
State = Literal["missing", "damaged", "stale", "other_embedder", "ready"]
LONGEST_QUERY = 2000


@dataclass(frozen=True)
class Status:
    build: Build | None = None
    damaged: bool = False
    stale: bool = False  # the documents have changed since the build
    other_embedder: bool = False  # its embedder is not at hand, so an offline collection is searched

    @property
    def states(self) -> list[State]:
        """All that applies, the most pressing first."""
        if self.damaged or self.build is None:
            return ["damaged" if self.damaged else "missing"]
        flags: dict[State, bool] = {"stale": self.stale, "other_embedder": self.other_embedder}
        return [state for state, applies in flags.items() if applies] or ["ready"]

    @property
    def state(self) -> State:
        return self.states[0]

    def message(self, lang: Lang) -> str:
        embedder, chunks = (self.build.embedder, self.build.chunks) if self.build else ("", 0)
        name = say("policy.offline", lang) if embedder == OFFLINE else embedder
        return " ".join(say(f"policy.status.{s}", lang, embedder=name, chunks=chunks) for s in self.states)


class PolicyIndex:
    """One with a `parent` is a private copy. It searches the parent's index until it is rebuilt."""

    def __init__(
        self, originals: Path, shelf: Shelf, parent: "PolicyIndex | None" = None, common: Common | None = None
    ) -> None:
        self.library: Library = Library(originals, shelf.folder, parent.library if parent else None)
        self._data = str(originals)
        self._shelf = shelf
        self._parent = parent
        self._common = common

    def search(self, query: str, remote: RemoteEmbedder | None = None) -> list[Hit]:
        """The five best chunks, in the query's language where there are such documents."""
        query = unicodedata.normalize("NFKC", query).strip()[:LONGEST_QUERY]
        if not query:
            raise HaruError("policy.index.empty_query")

        def look(searcher: "Searcher", build: Build) -> list[Hit]:
            nearest = searcher.nearest(searcher.embed(query), build_language(build, query), CANDIDATES)
            return rank(nearest, searcher.cutoff)

        return self.consult(look, remote)

    def cutoff(self, remote: RemoteEmbedder | None = None) -> float:
        """The score below which a hit does not count as found."""
        return self.consult(lambda searcher, _: searcher.cutoff, remote)

    def consult(self, look: Callable[["Searcher", Build], T], remote: RemoteEmbedder | None = None) -> T:
        """Call `look` on the index in use, building it first if there is none."""
        from haru.policy.embedding import searcher

        while True:
            shelf, build = self._in_use() or self._first_build(remote)
            try:
                return look(searcher(shelf, build, remote), build)
            except HaruError:
                if self._in_use() == (shelf, build):  # otherwise it was cleaned up as we read: look again
                    raise

    def status(self, embedder: str | None = None) -> Status:
        """`embedder` is the name of the remote embedder at hand, if any. Opens no collection."""
        try:
            in_use = self._in_use()
        except HaruError:
            return Status(damaged=True)
        if in_use is None:
            return Status()
        shelf, build = in_use
        return Status(
            build,
            damaged=not shelf.intact(build),
            stale=build.fingerprint != self.library.fingerprint(),
            other_embedder=build.embedder not in (OFFLINE, embedder),
        )

    def probe(self) -> None:
        """Raise what a search would, but build no missing index and call no embedding service."""
        from haru.policy import embedding, vectors

        if in_use := self._in_use():
            embedding.probe(*in_use)
        elif self._shelf.url:
            vectors.reach(self._shelf.url)

    def preview(self, splitting: Splitting) -> list[Chunk]:
        """The chunks that a rebuild would make."""
        return split(self.library.documents(), splitting)

    def rebuild(
        self,
        splitting: Splitting | None = None,
        remote: RemoteEmbedder | None = None,
        progress: "Progress" = lambda _: None,
    ) -> Build:
        """Build a new collection, then switch to it. Until then, and if it fails, the old one is searched."""
        from haru.policy.embedding import fill

        splitting = splitting or Splitting()
        with turn(self._shelf.lock):
            # Taken first, so that an edit from now on shows as stale.
            fingerprint, chunks = self.library.fingerprint(), self.preview(splitting)
            if self._parent and OWN_CHUNKS < len(chunks) > len(self._parent.preview(splitting)) + OWN_CHUNKS:
                raise HaruError("policy.splitting.too_many_own", limit=OWN_CHUNKS)
            build = Build(
                id=uuid4().hex[:16],
                built_at=datetime.now(UTC),
                embedder=remote.name if remote else OFFLINE,
                remote_cutoff=None,
                splitting=splitting,
                chunks=len(chunks),
                languages=tuple(dict.fromkeys(chunk.lang for chunk in chunks)),
                fingerprint=fingerprint,
                data=self._data,
                on_server=bool(self._shelf.url),
            )
            if self._common and not remote:  # a service's vectors are paid for, so they stay with who paid
                build = self._join(self._common, build, chunks, progress)
            else:
                with writing(self._shelf.lock):
                    build = fill(self._shelf, build, chunks, remote, progress)
        if self._common:
            self._common.clean_up()
        return build

    def follows(self) -> bool:
        """Whether this is a private copy with nothing of its own: neither an edit nor a build."""
        return bool(self._parent) and not (self.library.changed() or self._shelf.has_current())

    def restore(self) -> None:
        """Drop every change to the documents. A private copy also goes back to its parent's index."""
        self.library.restore()
        if self._parent and self._shelf.has_current():
            with writing(self._shelf.lock):
                self._shelf.withdraw()

    def _in_use(self) -> tuple[Shelf, Build] | None:
        build = self._shelf.current()
        if build and build.on_server == bool(self._shelf.url) and not self._is_outlived(build):
            if not (build.common and self._common):
                return self._shelf, build
            shelf = self._common.shelf(build.common)
            return shelf, replace(build, id=(shelf.current() or build).id)  # it may have been mended since
        return self._parent._in_use() if self._parent else None

    def _is_outlived(self, build: Build) -> bool:
        """Whether it is another shop's, or the shared documents have moved on and none here differs."""
        following = self._parent is not None and not self.library.changed()
        if (build.data == self._data and not following) or build.fingerprint == self.library.fingerprint():
            return False
        if build.data != self._data:
            return True
        shared = self._parent._shelf.current() if self._parent else None
        return shared is not None and shared.built_at > build.built_at

    def _first_build(self, remote: RemoteEmbedder | None) -> tuple[Shelf, Build]:
        if self._parent:
            return self._parent._first_build(remote)
        with writing(self._shelf.lock):
            return self._in_use() or (self._shelf, self.rebuild(Splitting(), remote))

    def _join(self, common: Common, build: Build, chunks: list[Chunk], progress: "Progress") -> Build:
        """Use the build that another copy made of the same chunks, or else make it for all."""
        from haru.policy.embedding import fill, sound_build

        with common.holding(chunks) as shelf:
            made = sound_build(shelf) or fill(shelf, build, chunks, None, progress)
            build = replace(build, id=made.id, common=shelf.folder.name)
            with writing(self._shelf.lock):
                self._shelf.switch_to(build)
                self._shelf.clean_up(keep=set())
        progress(1)
        return build


def build_language(build: Build, query: str) -> Lang:
    """The query's language if the build has documents in it, else the one that it has."""
    lang = language_of(query)
    return lang if lang in build.languages else build.languages[0]
