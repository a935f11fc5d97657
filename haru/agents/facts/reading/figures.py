"""Finds the figures in a text, each with its unit, in any spelling: 6천 원 is 6,000 won, and 500ml is not."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache

_DIGITS = r"\d{1,12}(?:,\d{3}){0,4}(?:\.\d{1,4})?"
NUMBER = rf"{_DIGITS}(?:\s?[십백천만]{{1,2}}(?:\s?{_DIGITS}(?=\s?[십백천만원포P]))?){{0,4}}"
_ENGLISH = "zero one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen"
_WORDS = {
    **{word: value for value, word in enumerate(_ENGLISH.split())},
    **{"twenty": 20, "thirty": 30, "forty": 40, "fifty": 50, "sixty": 60, "ninety": 90},
    **{"한": 1, "두": 2, "세": 3, "석": 3, "네": 4, "넉": 4, "다섯": 5, "여섯": 6},
}
_SINO = "일이삼사오육칠팔구"
_SCALES = {"십": 10, "백": 100, "천": 1000}
_TENS = r"(?:twenty|thirty|forty|fifty)[- ](?:one|two|three|four|five|six|seven|eight|nine)"
_VALUE = (
    rf"{NUMBER}|(?<![가-힣a-z])(?:(?:{_TENS}|{'|'.join(_WORDS)})(?: thousand)?"
    rf"|(?:[{_SINO}]?[십백천만]){{1,5}}(?=\s?원))"
)
# How a unit is written: its name, and how many of that name it is.
_UNITS: dict[str, tuple[str, float]] = {
    r"원|won|KRW": ("won", 1),
    r"포인트|점|(?:reward |loyalty |bonus )?points?|pts|P": ("points", 1),
    r"%|퍼센트|프로|percent|per cent": ("percent", 1),
    r"영업일|일|(?:business|working|calendar|more|full)[ -]days?|days?": ("days", 1),
    r"주일|주(?![문소세시셔신실])|weeks?": ("days", 7),
    r"개월|달|months?": ("months", 1),
    r"년|years?": ("months", 12),
    r"시간|hours?|hrs?": ("hours", 1),
    r"분(?![이께])|minutes?": ("hours", 1 / 60),
    r"시(?![간작])|[ap]\.?m": ("clock", 1),
    r"회(?![째차원수])|번(?![째호길지])|times|free returns?|(?:return )?(?:fee )?waivers?": ("times", 1),
    r"건|orders": ("orders", 1),
    r"개|켤레|units?|pairs?|pieces?|pcs|(?=(?:of the \S+ )?(?:in stock|left|remaining|in (?-i:[A-Z])))": (
        "count",
        1,
    ),
    r"ml|mAh|kg|g|cm|mm|L|W|°C|℃|도(?![착와])|인치|dB": ("measure", 1),
    r"dollars?|달러|USD": ("dollars", 1),
}
_ANY_UNIT = "|".join(f"(?P<u{index}>{unit})" for index, unit in enumerate(_UNITS))
_QUANTITY = re.compile(
    rf"(?<![\d.,a-z])(?P<low>{_VALUE})(?:일?\s?(?:[~∼～–-]|to|에서)\s?(?P<high>{_VALUE}))?[\s-]?"
    rf"(?:{_ANY_UNIT})(?!(?<=[a-z])[a-z])",
    re.IGNORECASE,
)
_PREFIXED = {
    "won": rf"(?:₩|KRW)\s?({NUMBER})",
    "dollars": rf"\$({NUMBER})",
    "days": r"\bday (\d{1,3})\b",
}
_BARE = {
    "count": r"(?:(?:재고|수량|stock|quantity|qty)(?:[은는:]| is| of)?|(?:we have|there are)(?= \d+ ▯)) ?"
    r"(\d{1,6})(?![\d,./~-]*[\d가-힣])",
    "won": r"(?<![\d.,])(\d{1,3}(?:,\d{3}){1,4})(?!\d)",
}
_IDIOMS: dict[str, tuple[str, float]] = {
    r"이틀": ("days", 2),
    r"사흘": ("days", 3),
    r"나흘": ("days", 4),
    r"닷새": ("days", 5),
    r"엿새": ("days", 6),
    r"(?<![가-힣])이레": ("days", 7),
    r"여드레": ("days", 8),
    r"아흐레": ("days", 9),
    r"열흘": ("days", 10),
    r"보름": ("days", 15),
    r"일주일|(?<=within )a week": ("days", 7),
    r"(?<=within )a month": ("months", 1),
    r"(?:(?<=within )|(?<=for )|(?<=after ))a year": ("months", 12),
    r"(?<=within )(?:an|the) hour": ("hours", 1),
    r"\bonce(?= (?:a|per|each|every) )": ("times", 1),
    r"\btwice\b": ("times", 2),
}
_MONTHS = ["jan", "feb", "mar", "apr", "may", "jun", "jul", "aug", "sep", "oct", "nov", "dec"]
_MONTH = (
    r"jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|(?-i:May)|june?|july?"
    r"|aug(?:ust)?|sep(?:t|tember)?|oct(?:ober)?|(?:nov|dec)(?:ember)?"
)
_DATES = (
    r"(?<!\d)\d{4}[-./] ?(?P<month>\d\d?)[-./] ?(?P<day>\d\d?)(?!\d)",
    r"(?:\d{4}년 ?)?(?<!\d)(?P<month>\d\d?)월 ?(?P<day>\d\d?)일",
    rf"\b(?P<month>{_MONTH})\.? (?P<day>\d\d?)(?:st|nd|rd|th)?\b(?!,\d)",
    rf"\b(?P<day>\d\d?)(?:st|nd|rd|th)? (?:of )?(?P<month>{_MONTH})\b",
    r"(?<![\d/])(?P<month>0?[1-9]|1[0-2])/(?P<day>[0-3]?\d)(?![\d/])",
)
# These look like figures and state none: a year, "per month", "once more", "the 1st of each month".
_NO_FIGURE = re.compile(
    r"\d{4}년|(?:한|1) ?(?:달|개월)에|매[월달] ?\d+일|다시 한 ?번|한 ?번 ?(?:더|에|만|충전)|24/7"
    r"|한 ?(?:개|켤레)(?=당|에)|1개(?=당)|[한두세네] ?[분시도주점프일]",
)


@dataclass(frozen=True)
class Figure:
    unit: str
    low: float  # a date is 100 × month + day
    high: float  # the same, unless it is a range
    text: str = ""
    span: tuple[int, int] = (0, 0)

    @property
    def value(self) -> tuple[float, float]:
        return self.low, self.high


@lru_cache(maxsize=4096)  # the lines of tool results are the same in turn after turn
def figures(text: str) -> Sequence[Figure]:
    found: list[Figure] = []
    for finder in (_dates, _no_figures, _prefixed, _quantities, _idioms, _bare):
        letters = list(text)
        for figure in finder(text):
            start, end = figure.span
            if "\0" not in letters[start:end]:
                letters[start:end] = "\0" * (end - start)
                found.append(figure)
        text = "".join(letters)
    return sorted((figure for figure in found if figure.unit), key=lambda figure: figure.span)


def value_of(number: str) -> float:
    """12,400 and 1만 2천 400 are the same number."""
    words = re.split(r"[- ]", number.lower())
    if words[0] in _WORDS:
        return sum(_WORDS.get(word, 0) for word in words) * (1000 if "thousand" in words else 1)
    total = group = digits = 0.0
    for piece in re.findall(r"\d+(?:\.\d+)?|[가-힣]", number.replace(",", "")):
        if piece == "만":
            total, group, digits = total + (group + digits or 1) * 10_000, 0, 0
        elif piece in _SCALES:
            group, digits = group + (digits or 1) * _SCALES[piece], 0
        else:
            digits = _SINO.index(piece) + 1 if piece in _SINO else float(piece)
    return total + group + digits


def _figure(unit: str, value: float, match: re.Match[str], group: int = 0) -> Figure:
    return Figure(unit, value, value, match[group], match.span(group))


def _dates(text: str) -> Iterator[Figure]:
    for spelling in _DATES:
        for match in re.finditer(spelling, text, re.IGNORECASE):
            name = match["month"].lower()
            month = int(name) if name.isdigit() else _MONTHS.index(name[:3]) + 1
            yield _figure("date", 100 * month + int(match["day"]), match)


def _no_figures(text: str) -> Iterator[Figure]:
    return (
        _figure("", 0, match) for match in _NO_FIGURE.finditer(text) if not text.startswith("간", match.end())
    )


def _prefixed(text: str) -> Iterator[Figure]:
    for unit, spelling in _PREFIXED.items():
        yield from (_figure(unit, value_of(m[1]), m) for m in re.finditer(spelling, text, re.IGNORECASE))


def _quantities(text: str) -> Iterator[Figure]:
    units = list(_UNITS.values())
    for match in _QUANTITY.finditer(text):
        unit, size = units[int(str(match.lastgroup)[1:])]
        low, high = value_of(match["low"]), value_of(match["high"] or match["low"])
        # "49,800 - 3,000 won" is no range.
        yield Figure(unit, min(low, high) * size, high * size, match[0].strip(), match.span())


def _idioms(text: str) -> Iterator[Figure]:
    for spelling, (unit, value) in _IDIOMS.items():
        yield from (_figure(unit, value, match) for match in re.finditer(spelling, text, re.IGNORECASE))


def _bare(text: str) -> Iterator[Figure]:
    for unit, spelling in _BARE.items():
        yield from (_figure(unit, value_of(m[1]), m, 1) for m in re.finditer(spelling, text, re.IGNORECASE))
