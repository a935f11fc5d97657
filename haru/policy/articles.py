"""Divides a document into its articles, FAQ entries and other sections."""

import re
from dataclasses import dataclass, field

from haru.policy.headings import Number, article_heading, break_before_headings

FAQ = "FAQ"
ADDENDA = "부칙"

_LONGEST_HEADING = 200
_MARKS = " \t#*_[]【】<>■□●○◆◇▶"
_ADDENDA = re.compile(r"부\s*칙(?:[\s\]】>*]*[(<（\[].*|\s+제\s*1\s*조.*)?")
_CHAPTER = re.compile(r"제\s*\d+\s*[편장절관](?:\s[^.]{1,40})?|Chapter\s+\d+[^.]{0,60}")
_FAQ_TITLE = re.compile(
    r"(?:\d+\.\s*)?(?:FAQs?|Q\s?&\s?A|자주\s*(?:묻는|하는|찾는)\s*질문|Frequently asked questions)[^.]{0,20}",
    re.I,
)
_QUESTION = re.compile(r"(?:-\s*\**)?(?:Q|질문)\s?\d*\s?[.:)：][\s*]*+(.+)")
_ANSWER_ON_THE_LINE = re.compile(r"(?<=[\s*])A\d*[.:]")
_ANSWER = re.compile(r"^[\s*>-]*(?:A|답변?)\s?\d*\s?[.:)：][\s*]*")
_RULE = re.compile(r"\s*[-=_*]{3,}\s*")


@dataclass
class Section:
    article: str  # 제4조, Article 4, 부칙 제1조, FAQ, or empty
    heading: str
    level: int  # of its Markdown heading; 0 without one
    body: list[str] = field(default_factory=list)
    source: list[str] = field(default_factory=list)  # every line as written, the heading included

    @property
    def text(self) -> str:
        text = "\n".join(self.body).strip()
        return _ANSWER.sub("", text) if self.article == FAQ else text


def sections(text: str) -> list[Section]:
    """Every line of the text belongs to exactly one section, in order."""
    reader = _Reader()
    for line in break_before_headings(text).splitlines():
        reader.read(line)
    return [section for section in reader.sections if section.source]


class _Reader:
    def __init__(self) -> None:
        self.sections = [Section("", "", 0)]
        self._number: Number = (0, 0)
        self._in_addenda = False
        self._faq_level: int | None = None

    def read(self, line: str) -> None:
        if opened := self._opening(line):
            if len(opened.heading) > _LONGEST_HEADING:  # every chunk of the section repeats its heading
                opened.body.insert(0, opened.heading)
                opened.heading = opened.heading[:_LONGEST_HEADING]
            self.sections.append(opened)
        elif not _RULE.fullmatch(line):
            self.sections[-1].body.append(line)
        self.sections[-1].source.append(line)

    def _opening(self, line: str) -> Section | None:
        bare = line.strip(_MARKS)
        level = len(marks[1]) if (marks := re.match(r"\s*(#{1,6})\s", line)) else 0
        if _ADDENDA.fullmatch(bare):
            self._in_addenda, self._number = True, (0, 0)
            rest = re.sub(r"^부\s*칙[\s\]】>*]*", "", bare)
            return self._article(rest, level) or Section(ADDENDA, ADDENDA, level, [rest])
        if article := self._article(line, level):
            return article
        if _FAQ_TITLE.fullmatch(bare):
            self._faq_level = level
            return Section(FAQ, bare, level)
        if question := _QUESTION.fullmatch(bare):
            answer = _ANSWER_ON_THE_LINE.search(asked := question[1])
            at = answer.start() if answer else len(asked)
            return Section(FAQ, asked[:at].rstrip(" \t*"), level, [asked[at:]])
        if self._faq_level is not None and (level > self._faq_level or bare.endswith("?")):
            return Section(FAQ, bare, level)
        inside_article = self.sections[-1].article and level > (self.sections[-1].level or 2)
        if _CHAPTER.fullmatch(bare) or (level and not inside_article):
            self._faq_level = None
            return Section("", bare, level)
        return None

    def _article(self, line: str, level: int) -> Section | None:
        heading = article_heading(line, self._number)
        if heading is None:
            return None
        if heading.number == (1, 0) and "목적" in heading.title:  # the body, after a table of contents
            self._in_addenda = False
        self._number, self._faq_level = heading.number, None
        label = f"{ADDENDA} {heading.label}" if self._in_addenda else heading.label
        return Section(label, heading.title, level, [heading.rest])
