"""Finds the record numbers, amounts and citations in a text, and those that the evidence lacks."""

import re
from collections.abc import Iterator

from haru.agents.guards.evidence import IDENTIFIER, NUMBER, Evidence, value_of

AMOUNT = re.compile(
    rf"(?:₩|KRW)\s?({NUMBER})|({NUMBER})[\s*]{{0,3}}(?:원|포인트|won\b|KRW\b|points?\b)", re.IGNORECASE
)
ARTICLE = re.compile(r"제\s?(\d+)\s?조(?:의\s?(\d+))?|\bArt(?:icle|\.)\s?(\d+)(?:-(\d+))?")
_CITATION = re.compile(r"(?:근거|출처|Source)\s?:([^()\n]*)")
_NOT_TITLE = re.compile(r"제\s?\d+\s?[항호]|및|참조|FAQ|\band\b|\bparagraph \d+|[\W\d_]", re.IGNORECASE)


def unsupported_mentions(text: str, evidence: Evidence) -> list[str]:
    numbers = [name for name in IDENTIFIER.findall(text) if name.upper() not in evidence.identifiers]
    amounts = [m[0] for m in AMOUNT.finditer(text) if value_of(m[1] or m[2]) not in evidence.numbers]
    citations = [
        cited for cited, title, article in _citations(text) if not _retrieved(title, article, evidence)
    ]
    return list(dict.fromkeys(numbers + amounts + citations))


def article_numbers(text: str) -> set[str]:
    """제4조 and Article 4 are both "4"."""
    return {"-".join(filter(None, match.groups())) for match in ARTICLE.finditer(text)}


def _citations(text: str) -> Iterator[tuple[str, str, set[str]]]:
    """Each citation as written, its document's title and its article; either may be missing."""
    for citation in _CITATION.finditer(text):
        body, title, start = citation[1], "", 0
        for article in ARTICLE.finditer(body):
            title = _plain(body[start : article.start()]) or title
            yield body[start : article.end()].strip(" ,;"), title, article_numbers(article[0])
            start = article.end()
        if not start:
            yield body.strip(), _plain(body), set()
    for article in ARTICLE.finditer(_CITATION.sub("", text)):
        yield article[0], "", article_numbers(article[0])


def _retrieved(title: str, article: set[str], evidence: Evidence) -> bool:
    for passage in evidence.passages:
        known = _plain(passage["doc_title"])
        translated = bool(article) and title.isascii() != known.isascii()
        # Without a title, an article that a passage merely refers to counts as well.
        held = article_numbers(passage["article"] if title else f"{passage['article']} {passage['text']}")
        if (title in known or known in title or translated) and article <= held:
            return True
    return False


def _plain(title: str) -> str:
    return _NOT_TITLE.sub("", title).lower()
