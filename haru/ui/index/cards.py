"""A chunk on the screen, the same among hits and in the preview."""

from haru.policy import Chunk, Hit
from haru.ui.text import Html, tag


def chunk_card(chunk: Chunk | Hit, note: object, number: str, faint: bool = False) -> Html:
    head = tag(
        "header",
        "",
        tag("b", "", number),
        tag("span", "haru-chip", chunk.article) if chunk.article else None,
        tag("span", "title", tag("b", "", chunk.heading), " ", tag("span", "haru-muted", chunk.doc_title)),
        note,
    )
    return tag("div", "haru-chunk " + ("code faint" if faint else "policy"), head, tag("p", "", chunk.text))
