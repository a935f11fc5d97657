"""The policy index: search it, ask how it is, rebuild it."""

import unicodedata
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass
from datetime import UTC, datetime
from pathlib import Path
from typing import TYPE_CHECKING, Literal, TypeVar
from uuid import uuid4

from haru.policy.builds import Build, Shelf
from haru.policy.chunks import Chunk, Splitting, split
from haru.policy.disk import writing
from haru.policy.embedders import OFFLINE, RemoteEmbedder
from haru.policy.library import Library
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
    """It reads any `parent`'s documents until its first edit, and its index until its first rebuild."""

    def __init__(self, originals: Path, shelf: Shelf, parent: "PolicyIndex | None" = None) -> None:
        self.library: Library = Library(originals, shelf.folder, parent.library if parent else None)
        self._data = str(originals)
        self._shelf = shelf
        self._parent = parent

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
        with writing(self._shelf.lock):
            return self._build(splitting or Splitting(), remote, progress)

    def _in_use(self) -> tuple[Shelf, Build] | None:
        build = self._shelf.current()
        if build and build.on_server == bool(self._shelf.url):
            another_shop = build.data != self._data and build.fingerprint != self.library.fingerprint()
            if not another_shop:
                return self._shelf, build
        return self._parent._in_use() if self._parent else None

    def _first_build(self, remote: RemoteEmbedder | None) -> tuple[Shelf, Build]:
        if self._parent:
            return self._parent._first_build(remote)
        with writing(self._shelf.lock):
            return self._in_use() or (self._shelf, self._build(Splitting(), remote, lambda _: None))

    def _build(self, splitting: Splitting, remote: RemoteEmbedder | None, progress: "Progress") -> Build:
        from haru.policy.embedding import embed_offline, embed_remotely

        shelf, build_id, cutoff = self._shelf, uuid4().hex[:16], None
        self.library.detach()
        fingerprint = self.library.fingerprint()  # taken first, so that an edit from now on shows as stale
        chunks = self.preview(splitting)
        # The build in use outlives the switch by one rebuild, for searches that are still reading it.
        previous = None
        with suppress(HaruError):
            previous = shelf.current()
        shelf.clean_up(keep={previous.id} if previous else set())
        try:
            shelf.save_chunks(build_id, chunks)
            if remote:
                cutoff = embed_remotely(shelf, build_id, chunks, remote, progress)
            else:
                embed_offline(shelf, build_id, chunks, progress)
        except BaseException:
            shelf.delete(build_id)
            raise
        build = Build(
            id=build_id,
            built_at=datetime.now(UTC),
            embedder=remote.name if remote else OFFLINE,
            remote_cutoff=cutoff,
            splitting=splitting,
            chunks=len(chunks),
            languages=tuple(dict.fromkeys(chunk.lang for chunk in chunks)),
            fingerprint=fingerprint,
            data=self._data,
            on_server=bool(shelf.url),
        )
        shelf.switch_to(build)
        return build


def build_language(build: Build, query: str) -> Lang:
    """The query's language if the build has documents in it, else the one that it has."""
    lang = language_of(query)
    return lang if lang in build.languages else build.languages[0]
