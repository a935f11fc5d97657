"""From the nearest chunks to the hits that an agent sees."""

import re
from dataclasses import dataclass

from haru.policy.articles import FAQ
from haru.policy.chunks import Chunk

HITS = 5
CANDIDATES = 30

_CITATION = re.compile(r"제\s*\d+\s*조(?:의\d+)?|Article \d+")


@dataclass(frozen=True)
class Hit:
    doc_title: str
    article: str  # 제4조, Article 4, FAQ, or empty outside any article
    heading: str
    text: str
    score: float
    found: bool  # the score passes the cut-off


def rank(nearest: list[tuple[Chunk, float]], cutoff: float) -> list[Hit]:
    """The best chunks. An article comes before an FAQ entry that repeats it, and shares its score."""
    scores = dict(nearest)
    articles = [(chunk, score) for chunk, score in nearest if chunk.article not in (FAQ, "")]
    for entry, score in nearest:
        if entry.article == FAQ and (source := _source(entry, articles, max(cutoff, score / 4))):
            scores[source] = max(scores[source], score)
    best = sorted(scores.items(), key=lambda item: (-item[1], item[0].article == FAQ))[:HITS]
    return [
        Hit(chunk.doc_title, chunk.article, chunk.heading, chunk.text, round(score, 4) + 0.0, score >= cutoff)
        for chunk, score in best
    ]


def _source(entry: Chunk, articles: list[tuple[Chunk, float]], least: float) -> Chunk | None:
    """The article that an FAQ entry cites; if it cites none, the best article that scores `least`."""
    cited = {"".join(label.split()) for label in _CITATION.findall(entry.text)}
    for chunk, score in articles:
        if chunk.doc_title == entry.doc_title and "".join(chunk.article.split()) in cited:
            return chunk
        if not cited and score >= least:
            return chunk
    return None
