"""Cuts documents into the chunks that are embedded: by article, or by size and overlap."""

from bisect import bisect_right
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, islice
from typing import Literal

from haru.policy.articles import sections
from haru.policy.library import Document
from haru.policy.limits import MAX_CHUNKS
from haru.wording import HaruError, Lang

SMALLEST, LARGEST = 50, 2000  # a chunk's size, in characters
LONGEST_ARTICLE = 1500  # a longer one is cut between paragraphs, and each part keeps its label
LONGEST_PROSE = 500  # the same for text outside any article


@dataclass(frozen=True)
class Splitting:
    by: Literal["article", "size"] = "article"
    size: int = 200  # size and overlap count only when splitting by size
    overlap: int = 40

    def __post_init__(self) -> None:
        if not SMALLEST <= self.size <= LARGEST:
            raise HaruError("policy.splitting.size", least=SMALLEST, most=LARGEST)
        if not 0 <= self.overlap <= self.size // 2:
            raise HaruError("policy.splitting.overlap", most=self.size // 2)


@dataclass(frozen=True)
class Chunk:
    doc_title: str
    article: str
    heading: str
    text: str
    lang: Lang

    @property
    def passage(self) -> str:
        """What is embedded: a line for the document, a line for the heading, then the text."""
        return f"{self.doc_title}\n{self.heading}\n{self.text}"


def split(documents: Iterable[Document], splitting: Splitting) -> list[Chunk]:
    chunks: list[Chunk] = []
    for document in documents:
        chunks += _chunks(document.title, document.text, splitting)
        if len(chunks) > MAX_CHUNKS:
            raise HaruError("policy.splitting.too_many", limit=MAX_CHUNKS)
    return chunks


@lru_cache(maxsize=32)  # a class splits the same documents, and the page does at every redraw
def _chunks(title: str, text: str, splitting: Splitting) -> tuple[Chunk, ...]:
    document = Document(title, text)
    made = _by_article(document) if splitting.by == "article" else _by_size(document, splitting)
    return tuple(islice(made, MAX_CHUNKS + 1))


def _by_article(document: Document) -> Iterator[Chunk]:
    parts, lang = sections(document.text), document.lang
    written = {part.article for part in parts if part.text}
    for part in parts:
        # A bare heading is a title or a line of the contents, unless it is all that there is.
        alone = part.article not in written and (part.article or not written)
        text = part.text or (part.heading if alone else "")
        longest = LONGEST_ARTICLE if part.article else LONGEST_PROSE
        for piece in [text] if len(text) <= longest else _cut(text, longest, 0):
            if piece:
                yield Chunk(document.title, part.article, part.heading, piece, lang)


def _by_size(document: Document, splitting: Splitting) -> Iterator[Chunk]:
    """Each chunk is labelled with the article that its middle falls in, whatever else it holds."""
    parts, lang = sections(document.text), document.lang
    sources = ["\n".join(part.source) + "\n" for part in parts]
    text, ends = "".join(sources), list(accumulate(map(len, sources)))
    start, end = -1, 0
    for piece in _cut(text, splitting.size, splitting.overlap):
        start = text.index(piece, max(start, end - splitting.overlap - 1, 0))
        end = start + len(piece)
        yield Chunk(document.title, parts[bisect_right(ends, (start + end) // 2)].article, "", piece, lang)


def _cut(text: str, size: int, overlap: int) -> list[str]:
    from langchain_text_splitters import RecursiveCharacterTextSplitter

    # Whole lines seldom fit in an overlap, so with one the cuts fall between words.
    separators = [r"\s", ""] if overlap else [r"\n\n", r"\n", r"(?<=[.?!]) ", " ", ""]
    return RecursiveCharacterTextSplitter(
        separators, is_separator_regex=True, chunk_size=size, chunk_overlap=overlap
    ).split_text(text)
