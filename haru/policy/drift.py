"""Where the documents and `rules.toml` disagree: the agent would quote one, and code apply the other."""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from haru.policy.articles import FAQ, sections
from haru.policy.library import Document
from haru.shop.catalogue import Rules
from haru.wording import Lang, say

Figure = int | str


def _any(**patterns: str) -> re.Pattern[str]:
    """A pattern whose `lastgroup` names the alternative that matched."""
    return re.compile("|".join(f"(?P<{name}>{pattern})" for name, pattern in patterns.items()), re.I)


# The words that say which rule a figure near them belongs to, under that rule's name in `Rules`.
_FEES = _any(return_fee="반품|편도|return|one.way", exchange_fee="교환|왕복|exchange|round.trip")
_WINDOWS = _any(
    change_of_mind_days="변심|마음에 안|change.of.mind|don't like",
    defect_days="하자|불량|오배송|defect|faulty|wrong item",
)
_GRADES = re.compile(r"V?VIP|일반|실버|골드|플래티넘|다이아|Basic|Silver|Gold|Platinum|Diamond", re.I)
_ABOUT_FEES = re.compile(r"[배송택반품교환]비|비용|요금|수수료|편도|왕복|fee|cost|shipping", re.I)
_ABOUT_WAIVER = re.compile(r"면제|무료|공짜|내지 않|waive|free|pays no", re.I)
_WON = re.compile(
    r"(?:(\d+)\s*만\s*)?(?:(\d+)\s*천\s*)?(\d[\d,]*)?(?<=[\d만천 ])\s*(?:원|won)(?!\s*(?:이상|미만|or more))"
)
_DAYS = re.compile(r"(?<![\d~-])(?<!월 )(\d+)\s*(일|주|개월|days?|weeks?|months?)(?!\s*[뒤후에])")
_TIMES = re.compile(
    r"(?:월|달에)\s*(\d+|한|두|세)\s*[회번]|(\d+|once|twice|three)(?: times?)? (?:a|per) month", re.I
)
_COUNTS = {"한": 1, "두": 2, "세": 3, "once": 1, "twice": 2, "three": 3}
_DAYS_IN = {"주": 7, "w": 7, "개": 30, "m": 30}
_RULES = (
    "change_of_mind_days",
    "defect_days",
    "return_fee",
    "exchange_fee",
    "waiver_grade",
    "waivers_per_month",
)


@dataclass(frozen=True)
class Drift:
    rule: str  # a field of `Rules`
    applied: Figure
    stated: Figure | None  # None: no document in `lang` states the rule
    lang: Lang
    where: str = ""

    def message(self, lang: Lang) -> str:
        return say(
            "policy.drift.absent" if self.stated is None else "policy.drift.differs",
            lang,
            where=self.where,
            language=say(f"policy.drift.{self.lang}", lang),
            rule=say(f"policy.rule.{self.rule}", lang),
            stated=self._figure(self.stated or 0, lang),
            applied=self._figure(self.applied, lang),
        )

    def _figure(self, figure: Figure, lang: Lang) -> str:
        return say(f"policy.figure.{self.rule.rpartition('_')[2]}", lang, figure=figure)


def find_drift(documents: list[Document], rules: Rules) -> list[Drift]:
    drifts = []
    for lang in dict.fromkeys(document.lang for document in documents):
        stated = dict.fromkeys(found for d in documents if d.lang == lang for found in _statements(d))
        for rule in _RULES:
            applied = getattr(rules, rule)
            figures = [(where, figure) for where, name, figure in stated if name == rule]
            drifts += [Drift(rule, applied, f, lang, where) for where, f in figures if not _same(f, applied)]
            if not figures and applied and (rules.waivers_per_month or rule != "waiver_grade"):
                drifts.append(Drift(rule, applied, None, lang))
    return drifts


def _same(stated: Figure, applied: Figure) -> bool:
    if isinstance(stated, str) and isinstance(applied, str):
        return stated.upper() in (applied.upper(), say("policy.figure.grade", "en", figure=applied).upper())
    return stated == applied


def _statements(document: Document) -> Iterator[tuple[str, str, Figure]]:
    """(where, rule, figure) for each figure in the document that seems to state a rule."""
    for section in sections(document.text):
        where = f"{document.title} {section.article}".strip()
        # An answer makes sense only with its question.
        text = f"{section.heading} {section.text}" if section.article == FAQ else section.text
        for sentence in [text] if section.article == FAQ else re.split(r"\n|(?<=[다a-z]\.)\s", text):
            if len(sentence) < 1000 and re.search(r"\d|[한두세] ?번|once|twice|three", sentence, re.I):
                yield from ((where, rule, figure) for rule, figure in _figures(sentence, section.heading))


def _figures(sentence: str, heading: str) -> Iterator[tuple[str, Figure]]:
    if _ABOUT_FEES.search(f"{heading} {sentence}"):
        for won in _WON.finditer(sentence):
            if any(won.groups()) and (rule := _subject(_FEES, sentence, won)):
                ten_thousands, thousands, rest = (int(part.replace(",", "")) for part in won.groups("0"))
                yield rule, ten_thousands * 10_000 + thousands * 1000 + rest
    for days in _DAYS.finditer(sentence):
        if rule := _subject(_WINDOWS, sentence, days):
            yield rule, int(days[1]) * _DAYS_IN.get(days[2][0], 1)
    if (times := _TIMES.search(sentence)) and _ABOUT_WAIVER.search(sentence) and _FEES.search(sentence):
        count = (times[1] or times[2]).lower()
        yield "waivers_per_month", _COUNTS.get(count) or int(count)
        yield from (("waiver_grade", grade) for grade in _GRADES.findall(sentence))


def _subject(subjects: re.Pattern[str], sentence: str, figure: re.Match[str]) -> str | None:
    """The last subject named before the figure, or else the first after it."""
    before = list(subjects.finditer(sentence, 0, figure.start()))
    found = before[-1] if before else subjects.search(sentence, figure.end())
    return found.lastgroup if found else None
