"""Whether text could be a Korean address. Nothing checks that the place exists."""

import re

MAX_LENGTH = 200

_REGION = (
    "서울|부산|대구|인천|광주|대전|울산|세종|경기|강원|충청|충북|충남|전라|전북|전남|경상|경북|경남|제주"
)
_PLACE = rf"(?:{_REGION}|[가-힣][시군구]\s)"
# "집으로 2개" has the same shape, so the particle 으로 and a counted number are ruled out.
_STREET_AND_NUMBER = r"(?!으로)[가-힣\d](?:로|길|동|리|가)\s*(?:지하\s*|산\s*)?\d+(?![\d개일시명병])"
_KOREAN = re.compile(rf"{_PLACE}.*{_STREET_AND_NUMBER}")
_ROMANISED = re.compile(r"(?=.*\d)(?=.*\w-?(?:daero|ro|gil)\b)(?=.*(?:-(?:gu|si|gun|do)\b|seoul))", re.I)
_QUOTES = "\"'“”‘’「」『』"
_WORDS_BEFORE = re.compile(r"^(?:새\s?)?(?:배송지|주소)(?:를|는|\s?:)\s*")
_PARTICLE = rf"(?:(?<=[\d호층){_QUOTES}]) ?으?로| 으로)"
_WORDS_AFTER = re.compile(rf"{_PARTICLE}(?: ?(?:배송지를 |주소를 )?(?:바꿔|변경|보내)[가-힣 ]*)?[.?!]?$")


def tidy_address(text: str) -> str:
    """The address as written, on one line, without the quotation marks or the request around it."""
    line = " ".join(text.split())
    return _WORDS_AFTER.sub("", _WORDS_BEFORE.sub("", line)).strip(_QUOTES + " ")


def is_plausible(address: str) -> bool:
    """A place, then a street or neighbourhood with a number."""
    return len(address) <= MAX_LENGTH and bool(_KOREAN.search(address) or _ROMANISED.match(address))
