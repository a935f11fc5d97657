"""The chunks' vectors flattened to two dimensions, with a question among them."""

from dataclasses import dataclass

import numpy as np

from haru.policy.builds import Build
from haru.policy.chunks import Chunk
from haru.policy.embedders import RemoteEmbedder
from haru.policy.embedding import Searcher
from haru.policy.index import PolicyIndex, build_language
from haru.policy.ranking import Hit

MAX_POINTS = 400


@dataclass(frozen=True)
class Point:
    chunk: Chunk
    x: float
    y: float
    rank: int | None  # its place among the hits that were found, from 1


@dataclass(frozen=True)
class ChunkMap:
    points: list[Point]
    query: tuple[float, float]


def chunk_map(
    index: PolicyIndex, query: str, hits: list[Hit], remote: RemoteEmbedder | None = None
) -> ChunkMap:
    """Chunks lie on their two principal components. The query lies at the weighted centre of its hits.

    Projected like a chunk, a short question would always land in the middle, as it does here with no hit.
    """
    found = [hit for hit in hits if hit.found]

    def draw(searcher: Searcher, build: Build) -> ChunkMap:
        chunks, vectors = searcher.stored(
            build_language(build, query), MAX_POINTS, {h.article for h in found}
        )
        ranks = {(hit.doc_title, hit.text): place for place, hit in enumerate(found, 1)}
        points = [
            Point(chunk, float(x), float(y), ranks.get((chunk.doc_title, chunk.text)))
            for chunk, (x, y) in zip(chunks, _principal_components(np.array(vectors)), strict=True)
        ]
        near = [(point.x, point.y, found[point.rank - 1].score) for point in points if point.rank]
        if not near:
            return ChunkMap(points, (0.0, 0.0))
        x, y = np.average([at for *at, _ in near], axis=0, weights=[max(s, 0.01) ** 2 for *_, s in near])
        return ChunkMap(points, (float(x), float(y)))

    return index.consult(draw, remote)


def _principal_components(vectors: np.ndarray) -> np.ndarray:
    unit = vectors / np.maximum(np.linalg.norm(vectors, axis=1, keepdims=True), 1e-9)
    centred = unit - unit.mean(axis=0)
    spreads, axes = np.linalg.eigh(centred @ centred.T)
    flat = np.zeros((len(vectors), 2))
    flat[:, : len(vectors)] = (axes * np.sqrt(np.maximum(spreads, 0)))[:, ::-1][:, :2]
    return flat
