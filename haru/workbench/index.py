"""A folder's `chroma_db/`: the book's collection, with the vectors of whichever embedder will search it."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from filelock import FileLock
from langchain_core.embeddings import Embeddings

from haru.policy import Chunk, PolicyStore, Splitting
from haru.settings import Settings
from haru.workbench.embeddings import FolderEmbeddings

COLLECTION = "haru_policy"
_NEXT = "haru_policy_next"
_NOTE = "embedder.txt"  # repeats the collection's own note, since Chroma takes seconds to load


def policy_chunks(settings: Settings) -> list[Chunk]:
    return PolicyStore(settings.data, settings.home).shared().preview(Splitting())


def passage(chunk: Chunk) -> str:
    return f"{chunk.heading}\n{chunk.text}".strip()


def build_index(store: Path, chunks: list[Chunk]) -> None:
    rows = {
        "ids": [f"haru-{place}" for place in range(len(chunks))],
        "documents": [passage(chunk) for chunk in chunks],
        "metadatas": [{"doc_title": c.doc_title, "article": c.article, "lang": c.lang} for c in chunks],
    }
    with _client(store) as client:
        _fill(client, store, rows, FolderEmbeddings.name(), FolderEmbeddings([]))


def embedder_of(store: Path) -> str | None:
    """Whose vectors the store holds. None for a store that Haru did not make."""
    with suppress(OSError, ValueError):
        return (store / _NOTE).read_text(encoding="utf-8").strip()
    return None


def embed_again(store: Path, name: str, embeddings: Callable[[], Embeddings]) -> int:
    """Give the texts that Haru's collection has now the vectors of another embedder. Returns how many."""
    with FileLock(store / "haru.lock"), _client(store) as client:
        found = {collection.name: collection for collection in client.list_collections()}
        old = found.get(COLLECTION) or found.get(_NEXT)  # the second, if the last switch was cut short
        if old is None or "haru_embedder" not in (old.metadata or {}):  # the student has made their own
            (store / _NOTE).unlink(missing_ok=True)
            return 0
        if old.name == _NEXT:
            old.modify(name=COLLECTION)
        rows = {part: old.get()[part] for part in ("ids", "documents", "metadatas")}
        _fill(client, store, rows, name, embeddings())
        return len(rows["ids"])


def _fill(client: Any, store: Path, rows: dict[str, Any], name: str, embeddings: Embeddings) -> None:
    """The old collection goes only when the new one is whole."""
    vectors = embeddings.embed_documents(rows["documents"])
    there = {collection.name for collection in client.list_collections()}
    if _NEXT in there:
        client.delete_collection(_NEXT)
    new = client.create_collection(_NEXT, metadata={"haru_embedder": name}, embedding_function=None)
    size = client.get_max_batch_size()
    for at in range(0, len(vectors), size):
        new.add(**{part: given[at : at + size] for part, given in (rows | {"embeddings": vectors}).items()})
    (store / _NOTE).write_text("", encoding="utf-8")
    if COLLECTION in there:
        client.delete_collection(COLLECTION)
    new.modify(name=COLLECTION)
    (store / _NOTE).write_text(name, encoding="utf-8")


@contextmanager
def _client(store: Path) -> Iterator[Any]:
    """Closed afterwards: a script opens the same path with settings of its own."""
    from haru.policy.chroma import connect

    client = connect(store, None)
    try:
        yield client
    finally:
        client.close()
