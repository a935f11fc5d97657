"""Tells an article's heading from a mere mention of one, such as `제17조부터 제19조까지의…`."""

import re
from dataclasses import dataclass

_DECORATION = r"[\s#>*_\[【<■□●○◆◇▶▣◎•·-]*"
_NUMBER = (
    r"(?:제\s*(?P<ko>\d{1,4})\s*조(?:\s?의\s?(?P<branch>\d{1,2})(?!\d|\s?[항호]))?"
    r"|(?:Article|ARTICLE)\s+(?P<en>\d{1,4})(?:-(?P<en_branch>\d{1,2}))?(?!\d|\.\d))"
)
_TITLE = r"[\s*_.]*[(\[（【<〔](?P<title>(?:[^()\[\]（）【】<>〔〕]|\([^()]*\)){1,80})[)\]）】>〕]"
_START = re.compile(rf"{_DECORATION}{_NUMBER}(?:{_TITLE})?[*_\]】>]*")
_MID_LINE = re.compile(rf"(?<=[.。」])\s*(?={_NUMBER}{_TITLE})")
# What follows the number when a sentence only refers to the article.
_MENTION = re.compile(
    r"[,，~∼·ㆍ]|\s*(?:제?\s?\d+\s?[항호조]|각\s?[항호]|(?:및|내지|또는|단서|본문|참조|규정에)(?:\s|$)"
    r"|(?:에|에서|에는|에도|의|을|를|은|는|와|과|부터|까지)\s|[a-z]+\b(?![^.]*[가-힣]))"
    r"|(?:[이가도로]|으로)\s|에[가-힣]"
)
_SENTENCE = re.compile(r"[다요]\.?$|[.。]$|[①:]")
_LONGEST_TITLE = 40

Number = tuple[int, int]  # 제24조의2 is (24, 2)


@dataclass(frozen=True)
class Heading:
    number: Number
    label: str  # 제24조의2, or Article 24
    title: str
    rest: str  # the body, where it begins on the heading's line


def article_heading(line: str, previous: Number) -> Heading | None:
    """The heading that opens this line, if any. `previous` is the last article's number."""
    found = _START.match(line)
    if not found:
        return None
    after, title = line[found.end() :], (found["title"] or "").strip()
    marked = line.lstrip().startswith("#")
    glued = not title and after[:1].isalnum() and line[found.end() - 1] not in "*_]】>"
    if glued or (_MENTION.match(after) and not marked):
        return None
    number = (int(found["ko"] or found["en"]), int(found["branch"] or found["en_branch"] or 0))
    rest = after.lstrip(" \t.:：–—-").rstrip()
    if not title:
        title, rest = _bare_title(rest, marked)
        if rest and not title and not follows(number, previous):
            return None
    return Heading(number, _label(number, korean=bool(found["ko"])), title, rest.lstrip("* "))


def break_before_headings(text: str) -> str:
    """Text copied from a web page can run articles together: put each on its own line."""
    return _MID_LINE.sub(lambda gap: "\n" if _opens_article(text, gap) else gap[0], text)


def follows(number: Number, previous: Number) -> bool:
    return number in ((previous[0] + 1, 0), (previous[0], max(previous[1] + 1, 2)))


def _opens_article(text: str, gap: re.Match[str]) -> bool:
    heading = article_heading(text[gap.end() : gap.end() + 200].partition("\n")[0], (0, 0))
    return "\n" not in gap[0] and heading is not None and len(heading.rest) > 1


def _bare_title(rest: str, marked: bool) -> tuple[str, str]:
    """Split what follows a number that has no title in brackets into title and body."""
    if apart := re.match(rf"([^①:：*.]{{1,{_LONGEST_TITLE}}}?)\s*(?:[:：]|\*\*|(?=①))(.*)", rest):
        return apart[1].strip(), apart[2].strip()
    if marked or (len(rest) <= _LONGEST_TITLE and not _SENTENCE.search(rest)):
        return rest.strip("*_#]】> "), ""
    return "", rest


def _label(number: Number, korean: bool) -> str:
    main, branch = number
    if korean:
        return f"제{main}조의{branch}" if branch else f"제{main}조"
    return f"Article {main}-{branch}" if branch else f"Article {main}"
