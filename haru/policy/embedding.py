"""Fills a build's collections, and finds the nearest chunks in them."""

from array import array
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from dataclasses import asdict, dataclass, replace
from pathlib import Path
from statistics import fmean
from typing import Any

from langchain_chroma import Chroma
from langchain_core.embeddings import Embeddings
from pydantic import TypeAdapter

from haru.policy import offline, vectors
from haru.policy.builds import Build, Shelf
from haru.policy.chunks import Chunk
from haru.policy.disk import replace_file, writing
from haru.policy.embedders import OFFLINE, RemoteEmbedder
from haru.policy.offline import OfflineEmbeddings, Vocabulary
from haru.wording import HaruError, Lang

Progress = Callable[[float], None]  # told the finished share of a rebuild, from 0 to 1

_BATCH = 50
_REMOTE = "remote"
_UNRELATED = "내일 날씨는 어떨까요? Who won the football match?"
_VOCABULARY = TypeAdapter(Vocabulary)


@dataclass(frozen=True)
class Searcher:
    """A collection with the one embedder that may search it."""

    place: vectors.Place
    remote: RemoteEmbedder | None
    cutoff: float

    def embed(self, query: str) -> list[float]:
        if self.remote:
            return _Guarded(self.remote).embed_query(query)
        with vectors.reading(self.place) as (_, kept):
            if OFFLINE not in kept:
                vocabulary = _VOCABULARY.validate_json(_vocabulary_file(self.place).read_bytes())
                kept[OFFLINE] = OfflineEmbeddings(vocabulary)
            embeddings: OfflineEmbeddings = kept[OFFLINE]
        return embeddings.embed_query(query)

    def nearest(self, vector: list[float], lang: Lang | None, count: int) -> list[tuple[Chunk, float]]:
        with vectors.reading(self.place) as (chroma, _):
            rows = chroma.similarity_search_by_vector_with_relevance_scores(
                vector, count, filter={"lang": lang} if lang else None
            )
            if not rows:
                raise LookupError("the collection is empty")
            return [(_chunk(row.page_content, row.metadata), 1 - distance) for row, distance in rows]

    def stored(self, lang: Lang, limit: int, articles: set[str]) -> tuple[list[Chunk], list[Any]]:
        """Up to `limit` chunks and their vectors, those of the given articles first."""
        language: Any = {"lang": lang}
        filters = [{"$and": [language, {"article": article}]} for article in articles] + [language]
        found: dict[Chunk, Any] = {}
        with vectors.reading(self.place) as (chroma, _):
            for where in filters:
                rows = chroma.get(where=where, limit=limit, include=["documents", "metadatas", "embeddings"])
                found.update(
                    zip(map(_chunk, rows["documents"], rows["metadatas"]), rows["embeddings"], strict=True)
                )
        chunks = sorted(list(found)[:limit], key=lambda chunk: chunk.passage)  # the same map for every query
        return chunks, [found[chunk] for chunk in chunks]


def searcher(shelf: Shelf, build: Build, remote: RemoteEmbedder | None) -> Searcher:
    """The build's own collection if its embedder is at hand; else an offline one of the same chunks."""
    if remote and remote.name == build.embedder and build.remote_cutoff is not None:
        return Searcher(shelf.place(build.id, _REMOTE), remote, build.remote_cutoff)
    place = _offline_place(shelf, build.id)
    if not _vocabulary_file(place).exists():
        chunks = shelf.chunks(build.id)
        with writing(shelf.path(build.id) / "offline.lock"):
            if not _vocabulary_file(place).exists():
                vectors.delete(place)  # what a killed attempt left
                embed_offline(shelf, build.id, chunks, lambda _: None)
    return Searcher(place, None, offline.CUTOFF)


def fill(
    shelf: Shelf, build: Build, chunks: list[Chunk], remote: RemoteEmbedder | None, progress: Progress
) -> Build:
    """Embed the chunks and switch to them. Call it holding the shelf's lock."""
    # The build in use outlives the switch by one rebuild, for searches that are still reading it.
    previous = None
    with suppress(HaruError):
        previous = shelf.current()
    shelf.clean_up(keep={previous.id} if previous else set())
    try:
        shelf.save_chunks(build.id, chunks)
        if remote:
            build = replace(build, remote_cutoff=embed_remotely(shelf, build.id, chunks, remote, progress))
        else:
            embed_offline(shelf, build.id, chunks, progress)
    except BaseException:
        shelf.delete(build.id)
        raise
    shelf.switch_to(build)
    return build


def probe(shelf: Shelf, build: Build) -> None:
    """Search the build with no call to a service. Only that can tell whether it is sound."""
    if build.embedder == OFFLINE:
        found = searcher(shelf, build, None)
        found.nearest(found.embed("a"), None, 1)
    else:
        found = Searcher(shelf.place(build.id, _REMOTE), None, 0)
        for vector in found.stored(build.languages[0], 1, set())[1]:
            found.nearest(list(map(float, vector)), None, 1)


def sound_build(shelf: Shelf) -> Build | None:
    """The shelf's build, if it works: a rebuild must cure damage, not share it."""
    with suppress(HaruError):
        if (build := shelf.current()) and shelf.intact(build):
            probe(shelf, build)
            return build
    return None


def embed_offline(shelf: Shelf, build_id: str, chunks: list[Chunk], progress: Progress) -> None:
    def passages() -> Iterator[str]:
        for done, chunk in enumerate(chunks):
            if done % _BATCH == 0:
                progress(done / len(chunks) / 2)
            yield chunk.passage

    place = _offline_place(shelf, build_id)
    embeddings = OfflineEmbeddings.fit(passages())
    with vectors.creating(place, embeddings, "ip", len(chunks)) as chroma:
        _add(chroma, chunks, lambda share: progress((1 + share) / 2))
    # Written last, so it also says that the collection is complete.
    replace_file(_vocabulary_file(place), _VOCABULARY.dump_json(embeddings.vocabulary).decode())


def embed_remotely(
    shelf: Shelf, build_id: str, chunks: list[Chunk], remote: RemoteEmbedder, progress: Progress
) -> float:
    """Returns the cut-off. Each model has its own scale, so that is what an unrelated question scores."""
    place = shelf.place(build_id, _REMOTE)
    fetched = _Fetched(remote, {})
    for start in range(0, len(chunks), _BATCH):
        fetched.fetch([chunk.passage for chunk in chunks[start : start + _BATCH]])
        progress(0.9 * min(1, (start + _BATCH) / len(chunks)))
    with vectors.creating(place, fetched, "cosine", len(chunks)) as chroma:
        _add(chroma, chunks, lambda share: progress(0.9 + share / 10))
    probe = Searcher(place, remote, 0)
    return round(fmean(score for _, score in probe.nearest(probe.embed(_UNRELATED), None, 5)), 4)


def _add(chroma: Chroma, chunks: list[Chunk], progress: Progress) -> None:
    for start in range(0, len(chunks), _BATCH):
        batch = chunks[start : start + _BATCH]
        chroma.add_texts(
            [chunk.passage for chunk in batch],
            [{name: value for name, value in asdict(chunk).items() if name != "text"} for chunk in batch],
            ids=[str(start + offset) for offset in range(len(batch))],
        )
        progress((start + len(batch)) / len(chunks))


def _chunk(passage: str, metadata: dict[str, Any]) -> Chunk:
    return Chunk(text=passage.split("\n", 2)[2], **metadata)


def _offline_place(shelf: Shelf, build_id: str) -> vectors.Place:
    return shelf.place(build_id, f"{OFFLINE}-{offline.recipe()}")


def _vocabulary_file(place: vectors.Place) -> Path:
    return place.folder / "vocabulary.json"


@dataclass
class _Guarded(Embeddings):
    """Keeps a failure of the service from being taken for a failure of the index."""

    remote: RemoteEmbedder

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return self._call(lambda: self.remote.embeddings.embed_documents(texts), len(texts))

    def embed_query(self, text: str) -> list[float]:
        return self._call(lambda: [self.remote.embeddings.embed_query(text)], 1)[0]

    def _call(self, embed: Callable[[], list[list[float]]], expected: int) -> list[list[float]]:
        try:
            made = embed()
            if len(made) != expected or not all(made):
                raise ValueError(f"{sum(map(bool, made))} vectors for {expected} texts")
        except HaruError:
            raise
        except Exception as error:
            raise HaruError("policy.index.embedding", embedder=self.remote.name, cause=error) from error
        return made


@dataclass
class _Fetched(_Guarded):
    """Vectors fetched before Chroma is opened, so that a slow service holds up nobody else's build."""

    vectors: dict[str, Sequence[float]]

    def fetch(self, texts: list[str]) -> None:
        for text, vector in zip(texts, super().embed_documents(texts), strict=True):
            self.vectors[text] = array("f", vector)

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        return [list(self.vectors[text]) for text in texts]
