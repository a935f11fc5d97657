"""Undoes what printing did to a text: it added headers and footers, and broke lines and even words."""

import re
from collections import Counter

from haru.korean import kiwi

_OPENS_A_LINE = re.compile(
    r"[①-⑳•·※|#-]|[가나다라마바사아자차]\.|\d+[.)]|[QA]\d*[.:]|제\s*\d+\s*[조장절]|부\s*칙|Article\s+\d"
)
_PAGE_NUMBER = re.compile(r"-\s*\d+\s*-")
_SENTENCE_ENDS = (".", "?", "!", ":", "|", ")")
_EDGE = 2  # so many lines at each end of a page may be its header or footer


def join_pages(pages: list[str]) -> str:
    lines = _without_margins([[line.strip() for line in page.splitlines()] for page in pages])
    page_width = max(30, sorted(map(len, lines))[len(lines) * 9 // 10])
    text: list[str] = []
    for before, line in zip(["", *lines], lines, strict=False):
        full = len(before) > 0.8 * page_width
        text += [_gap(before, line) if full and _continues(before, line) else "\n", line]
    return "".join(text)


def _continues(before: str, line: str) -> bool:
    if line.startswith("다.") and before.endswith(
        tuple("니한된는있없")
    ):  # a sentence's end, not the item 다.
        return True
    return not before.endswith(_SENTENCE_ENDS) and not _OPENS_A_LINE.match(line)


def _without_margins(pages: list[list[str]]) -> list[str]:
    """All lines but those that, numbers aside, stand at the top or bottom of most pages."""
    edges = [
        {_pattern(line) for line in page[:_EDGE] + page[-_EDGE:] if _may_be_margin(line)} for page in pages
    ]
    counts = Counter(pattern for edge in edges for pattern in edge)
    margins = {pattern for pattern, count in counts.items() if count > max(1, len(pages) / 2)}
    kept = [
        line
        for page in pages
        for at, line in enumerate(page)
        if _EDGE <= at < len(page) - _EDGE or _pattern(line) not in margins
    ]
    return kept if any(kept) else [line for page in pages for line in page]


def _may_be_margin(line: str) -> bool:
    return bool(_PAGE_NUMBER.fullmatch(line)) or not (_OPENS_A_LINE.match(line) or line.endswith("."))


def _pattern(line: str) -> str:
    return re.sub(r"\d+", "0", line)


def _gap(before: str, after: str) -> str:
    """Korean may be broken inside a word, so Kiwi is asked whether a space was there."""
    seam = before[-1] + after[:1]
    if re.fullmatch(r"\d[가-힣]", seam):  # 7일, 6,000원
        return ""
    if not re.fullmatch("[가-힣]{2}", seam):
        return " "
    _, spaces = kiwi().glue([before[-10:], after[:10]], return_space_insertions=True)
    return " " if spaces[0] else ""
