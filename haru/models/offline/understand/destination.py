"""Reads where an order is to go, when a message may hold the old address and corrections too."""

import re

from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text

_CORRECTS = "hedge.correction|place.number_corrected"
_UNIT = re.compile(r"\d+(동|층|호)(?![가이는은]? ?(?:아니|말고|대신))")
_NOT_BUT = re.compile(r"(\d[\d-]*) ?[이가]? ?(?:아니고|아니라|말고),? ?(\d[\d-]*)")
_LATE_UNIT = re.compile(r"(?:\d+동 ?|\d+층 ?)*\d+호(?=이?요|예요|에요|입니다|[.!]|$)")


def read_address(scope: Scope) -> tuple[str, bool]:
    """The address that is not the one being left, and whether another may be meant."""
    text = scope.text
    found = [address for part in scope.parts for address in text.addresses(part)]
    kept = [a for a in found if not (text.beside(a, "place.old") or text.before(a, "option.rejected_before"))]
    if not kept:
        return "", False
    aimed = [a for a in kept if text.beside(a, "place.aimed")]
    between = Span(kept[-2].end, kept[-1].start) if len(kept) > 1 else Span(0, 0)
    corrected = text.has(_CORRECTS, between)
    address = aimed[0] if len(aimed) == 1 and not corrected else kept[-1]
    # An address that comes after the one aimed at may be a correction in words that are not listed.
    settled = corrected or (len(aimed) == 1 and address == kept[-1])
    rivalled = len({a.value for a in kept}) > 1 and not settled
    rest = Span(address.end, scope.parts[-1].end if address == found[-1] else address.end)
    amended = _amended(text, address.value, rest)
    # "…, sorry, it is 150": a number is corrected, but it is not clear which.
    later = [text.flat[word.end : text.sentence(word).end] for word in text.find(_CORRECTS, rest)]
    return amended, rivalled or (amended == address.value and bool(re.search(r"\d", "".join(later))))


def _amended(text: Text, address: str, rest: Span) -> str:
    """The unit may be corrected, or come as an afterthought."""
    words = text.words(rest)
    if text.has("hedge.correction", rest) or text.has("place.unit_corrected", rest):
        for unit in _UNIT.finditer(words):
            address = re.sub(rf"\d+{unit[1]}", unit[0], address)
    for old, new in _NOT_BUT.findall(words):
        address = re.sub(rf"(?<![\d-]){old}(?![\d-])", new, address)
    late = None if re.search(r"\d호", address) else _LATE_UNIT.search(words)
    return f"{address} {late[0]}" if late else address
