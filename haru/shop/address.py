"""Whether text could be a Korean address. Nothing checks that the place exists."""

import re

MAX_LENGTH = 200

_REGION = (
    "서울|부산|대구|인천|광주|대전|울산|세종|경기|강원|충청|충북|충남|전라|전북|전남|경상|경북|경남|제주"
)
_PLACE = rf"(?:{_REGION}|[가-힣][시군구]\s)"
_STREET_AND_NUMBER = r"[가-힣\d](?:로|길|동|리|가)\s*(?:지하\s*|산\s*)?\d"
_KOREAN = re.compile(rf"{_PLACE}.*{_STREET_AND_NUMBER}")
_ROMANISED = re.compile(r"(?=.*\d)(?=.*\w-?(?:daero|ro|gil)\b)(?=.*(?:-(?:gu|si|gun|do)\b|seoul))", re.I)


def tidy_address(text: str) -> str:
    """The address as written, on one line and without quotation marks around it."""
    return " ".join(text.split()).strip("\"'“”‘’「」『』 ")


def is_plausible(address: str) -> bool:
    """A place, then a street or neighbourhood with a number."""
    return len(address) <= MAX_LENGTH and bool(_KOREAN.search(address) or _ROMANISED.match(address))
