"""Where the documents and `rules.toml` disagree: the agent would quote one, and code apply the other."""

import re
import unicodedata
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import islice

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
_FIGURE = r"\d{1,9}(?:,\d{3}){0,3}(?:\.\d{1,2})?"
_AMOUNT = (
    rf"(?:{_FIGURE}|(?<![가-힣])[일이삼사오육칠팔구]?(?=[만천백]))"
    rf"(?: ?[만천백] ?(?:{_FIGURE}|[일이삼사오육칠팔구](?=[천백]))?){{0,3}}"
)
_CURRENCY = r"[₩\\]|KRW"
_WON = re.compile(
    rf"(?:(?:{_CURRENCY}) ?(?P<after>(?>{_AMOUNT}))(?: ?(?:원|won))?+"
    rf"|(?<![\d,.])(?P<before>(?>{_AMOUNT})) ?(?:원|(?:Korean )?won\b|{_CURRENCY}))"
    r"(?! ?(?:이상|미만|초과|or more))",
    re.I,
)
_UNITS = {"만": 10_000, "천": 1000, "백": 100, "": 1}
_MOST_FIGURES = 12  # in one sentence
_DAYS = re.compile(r"(?<![\d~-])(?<!월 )(\d{1,4})[ -]?(일|주|개월|days?|weeks?|months?)(?!\s*[뒤후에])", re.I)
_TIMES = re.compile(
    r"(?:월|달에) ?(\d{1,3}|한|두|세) ?[회번]|(\d{1,3}|once|twice|three)(?: times?)? (?:a|per) month", re.I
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


@lru_cache(maxsize=64)  # the page asks at every redraw
def _statements(document: Document) -> list[tuple[str, str, Figure]]:
    """(where, rule, figure) for each figure in the document that seems to state a rule."""
    found = []
    for section in sections(document.text):
        where = f"{document.title} {section.article}".strip()
        # An answer makes sense only with its question.
        text = f"{section.heading} {section.text}" if section.article == FAQ else section.text
        for sentence in [text] if section.article == FAQ else re.split(r"\n|(?<=[다a-z]\.)\s", text):
            sentence = " ".join(unicodedata.normalize("NFKC", sentence).replace("*", "").split())
            if len(sentence) < 1000 and re.search(
                r"\d|[만천] ?원|[한두세] ?번|once|twice|three", sentence, re.I
            ):
                found += [(where, rule, figure) for rule, figure in _figures(sentence, section.heading)]
    return found


def _won(amount: str) -> int:
    """8,000, 8천, 팔천 and 1만 2천."""
    amount = amount.translate(str.maketrans("일이삼사오육칠팔구", "123456789", ", "))
    parts = re.findall(r"([\d.]*)([만천백]?)", amount)
    return round(sum(float(count or 1) * _UNITS[unit] for count, unit in parts if count or unit))


def _figures(sentence: str, heading: str) -> Iterator[tuple[str, Figure]]:
    if _ABOUT_FEES.search(f"{heading} {sentence}"):
        for won in islice(_WON.finditer(sentence), _MOST_FIGURES):
            if rule := _subject(_FEES, sentence, won):
                yield rule, _won(won["after"] or won["before"])
    for days in islice(_DAYS.finditer(sentence), _MOST_FIGURES):
        if rule := _subject(_WINDOWS, sentence, days):
            yield rule, int(days[1]) * _DAYS_IN.get(days[2][0].lower(), 1)
    if (times := _TIMES.search(sentence)) and _ABOUT_WAIVER.search(sentence) and _FEES.search(sentence):
        count = (times[1] or times[2]).lower()
        yield "waivers_per_month", _COUNTS.get(count) or int(count)
        yield from (("waiver_grade", grade) for grade in _GRADES.findall(sentence))


def _subject(subjects: re.Pattern[str], sentence: str, figure: re.Match[str]) -> str | None:
    """The last subject named before the figure, or else the first after it."""
    before = list(subjects.finditer(sentence, 0, figure.start()))
    found = before[-1] if before else subjects.search(sentence, figure.end())
    return found.lastgroup if found else None
