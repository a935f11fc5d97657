"""Finds an address as the customer wrote it, unit included, without the words around it."""

import re

from haru.models.offline.vocabulary import table

_REGION = f"(?:{'|'.join(table('regions').split())})(?:특별자치|특별|광역)?[시도]?"
_BUILDING = "|".join([*table("buildings").split(), "[가-힣]{2}팀"])
_DISTRICT = "[가-힣]{1,5}?[시군구읍면]"
_WITH_REGION = rf"{_REGION},? ?(?:[가-힣]{{2}} )??(?:{_DISTRICT},? ?){{0,3}}"
_WITHOUT_REGION = (
    rf"(?<![가-힣])(?![가-힣]*(?<!해운)대구|다시|혹시|친구|그러면|아니면)(?:{_DISTRICT} ){{1,3}}"
)
_ROAD = r"[가-힣][가-힣\d·.]{0,9}?(?:로|길|동|리|\d가)(?: ?\d+[가-힣]?번?길)?"
_NUMBER = r"(?:지하 ?|산 ?)?\d+(?:-\d+)?(?:번지)?(?!\d|[로길가] ?\d|[\d,]*(?:원|개|사이즈))"
_KOREAN = re.compile(rf"(?:{_WITH_REGION}|{_WITHOUT_REGION})(?:[가-힣]{{1,5}}\d?[동리] )?{_ROAD} ?{_NUMBER}")
_UNIT = (
    r"(?:지하 ?)?(?:[A-Za-z]?\d+(?:-\d+)?|[A-Za-z가나다라]) ?(?:동|호[실관]?|층|단지|차|관)"
    r"|(?!0)\d+-\d+|\d+F\b"  # a telephone number is no unit
)
_NAME = r"(?![으이]?[로요에] |여기|이쪽|말고|아니)[가-힣A-Za-z\d]*[가-힣A-Za-z](?<![로요고데서줘다])"
# Before a unit, a name may end as a particle does.
_LONG_NAME = (
    r"(?!으로|여기|이쪽|말고|아니|대신|바꿔|변경|보내)[가-힣A-Za-z]{2,}(?<![요고데서줘다는은])(?<!으로)"
)
_DETAIL = re.compile(
    rf",? ?(?:{_UNIT}|\([가-힣\d ,]+(?<![요다줘앞으])\)|(?:[Aa]pt|[Uu]nit|[Rr]oom|#)\.? ?\d[\d-]*)"
    rf"|,? (?:{_NAME} ){{0,2}}?(?:{_NAME}(?:\d | ?)(?:{_UNIT})|(?:{_NAME})?(?:{_BUILDING}))"
    rf"|,? (?:{_LONG_NAME} ){{1,4}}(?:{_UNIT})"
)
_ROMANISED = re.compile(
    r"(?:(?:apt|unit|room|#)\.? ?[\d-]+,? )?"
    r"\d[\d-]*,? (?:[a-z]+ )?[a-z\d-]+-?(?:daero|ro|gil)\b(?: \d+[a-z-]*gil)?"
    r"(?:,? (?:[a-z]+-(?:gu|si|gun|do|dong)|seoul|busan|daegu|incheon|gwangju|daejeon|ulsan|sejong|jeju"
    r"|(?:south )?korea|\d{5}|(?:apt|unit|room|suite|floor)\.? ?[\d-]+|\d+(?:st|nd|rd|th) floor|\d+f)\b)+",
    re.IGNORECASE,
)
_QUOTED = re.compile(r"‘([^’\n]+)’|“([^”\n]+)”|\"([^\"\n]+)\"|(?<![A-Za-z])'([^'\n]+)'")
_MOST_AFTER = 150  # characters of a quotation that may follow the street number


def lift_addresses(text: str) -> tuple[str, list[str]]:
    """The text with § in place of each address, and the addresses in order."""
    found = []
    while match := _KOREAN.search(text) or _ROMANISED.search(text):
        start, end = match.span()
        while detail := _DETAIL.match(text, end):
            end = detail.end()
        address = text[start:end]
        for quote in _QUOTED.finditer(text):  # all that is quoted belongs to it, unless that is a sentence
            holds = 0 < match.start() - quote.start() < 10 and 0 < quote.end() - match.end() < _MOST_AFTER
            if holds and not re.search(r"(?:주세요|줘|니다|어요|please)\W*$", quote[0]):
                (start, end), address = quote.span(), quote[0][1:-1]
        found.append(address.strip())
        text = f"{text[:start]}§{text[end:]}"
    return text, found
