"""Finds what a text refers to: records, codes, addresses and the articles that it cites."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

RECORD = re.compile(r"(?<![A-Za-z\d])[AT]\d{5}(?!\d)")
# Whatever looks like an order, tracking or phone number, a coupon's code, a link or a mail address.
CODE = re.compile(
    r"(?<![A-Za-z\d@./,-])(?:https?://[^\s)\]>가-힣]+|[A-Za-z\d._-]{1,64}@[A-Za-z\d.-]+[a-z]"
    r"|(?:[a-z\d-]{1,40}\.){1,4}(?:com|net|kr|org|io|shop|co)(?![a-z])(?:/[A-Za-z\d/?=&_-]*)?"
    r"|(?!KRW)[A-Z]{1,12}(?:-[A-Z]{1,12})?-?\d{2,}[A-Z\d-]*|[a-z]{1,4}\d{5,}"
    r"|(?!\d{4}-\d\d-\d\d(?!\d))(?:\d{2,6}(?:-\d{3,8}){2,4}|1[5-9]\d\d-\d{4}|\d{4}(?: \d{4}){2,3}|\d{8,})"
    r"(?!\d|\s?(?:원|won)))"
)
ADDRESS = re.compile(
    r"(?<![가-힣])(?:[가-힣]{1,8}[시군구] ){1,2}(?:[가-힣]{1,8}[읍면] )?"
    r"(?P<street>[가-힣\d]{1,12}[로길] ?(?:\d{1,4}번?길 ?)?\d{1,5}(?:-\d{1,4})?)(?:,? ?\d{1,4}[동호층]){0,3}"
)
ARTICLE = re.compile(
    r"(?:제\s?|(?<![\d,.]))(\d{1,3})\s?조(?![각건금])(?:의\s?(\d{1,2}))?"
    r"|(?:\bArt(?:icles?|\.)|\bSection|§)\s?(\d{1,3})(?:-(\d{1,2}))?",
    re.IGNORECASE,
)
# A citation's label with the rest of its bracket or line, or a bracket that holds an article.
CITATION = re.compile(
    r"(?:근거|출처|Sources?)\s?:(?P<body>(?:[^()\[\]\n]|\([^()\n]{0,40}\)){0,300})"
    r"|(?<=\()(?=[^()]{0,80}(?:정책|규정|약관|Policy))"
    r"(?P<aside>[^()]{0,80}(?:\d\s?[조항]|(?:Article|Art\.|§) ?\d+))(?=\))",
    re.IGNORECASE,
)
_TITLE = re.compile(r"[^,;:()\d]{0,60}(?:정책|약관|규정|방침|Policy|Terms)", re.IGNORECASE)


@dataclass(frozen=True)
class Citation:
    text: str
    title: str  # empty if no document is named
    article: str  # empty if no article is named


def article_number(match: re.Match[str]) -> str:
    return "-".join(filter(None, match.groups()))


def article_numbers(text: str) -> set[str]:
    """제4조, 4조 and Article 4 are all "4"."""
    return {article_number(match) for match in ARTICLE.finditer(text)}


def citations(text: str) -> Iterator[Citation]:
    for citation in CITATION.finditer(text):
        body, title, start = citation["body"] or citation["aside"] or "", "", 0
        for article in ARTICLE.finditer(body):
            title = _title_in(body[start : article.start()]) or title
            yield Citation(f"{title} {article[0]}".strip(), title, article_number(article))
            start = article.end()
        if not start and (title := _title_in(body)):
            yield Citation(title, title, "")
    for article in ARTICLE.finditer(CITATION.sub("", text)):
        yield Citation(article[0], "", article_number(article))


def squeezed(text: str) -> str:
    """Letters and digits alone, for comparing what may be spaced or marked differently."""
    return re.sub(r"[\W_]+", "", text).lower()


def _title_in(text: str) -> str:
    found = _TITLE.search(text)
    return found[0].strip(" 「『'\"·") if found else ""
