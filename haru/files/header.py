"""Which column each cell of a table's header names."""

import re
from collections import Counter
from collections.abc import Collection
from difflib import SequenceMatcher

from haru.wording import HaruError

_HINT = re.compile(r"[(\[][^()\[\]]*[)\]]|\b[yo] ?/ ?[nx]\b")
_OTHER_UNIT = re.compile(r"[천만] ?원|달러|\$|usd|thousand|1,?000", re.I)
# Left out, these columns have a default, so a header that nearly names one must not be passed over.
_LOOKALIKES = {
    "returnable": r"^(?:is|non|not|no|can)?_?(?:return|refund)(?:able|s)?(?:_?(?:yn|ok|allowed))?$"
    r"|(?:반품|환불) ?(?:가능|불가|여부)",
    "colors": r"^colou?rs?(?:_list|_options?)?$|^색상|^색깔|^컬러",
    "sizes": r"^sizes?(?:_list|_options?)?$|^사이즈|^치수",
    "keywords": r"^키워드|^검색어",
    "shipping_address": r"^(?:delivery_)?address$|^배송지|^주소",
}


def column_name(cell: str, known: Collection[str]) -> str:
    """`Returnable (Y/N)` and `반품 가능(returnable)` both name `returnable`."""
    for written in (cell, _HINT.sub(" ", cell.lower())):
        if (name := _words(written)) in known:
            return name
    return ""


def read_header(cells: list[str], known: Collection[str], file: str, line: int) -> list[str]:
    """A name for each cell. It is blank for a column that Haru does not use."""
    exact = {_words(cell) for cell in cells}
    names = [column_name(cell, known) for cell in cells]
    # Beside `price`, `price (old)` is another column.
    names = [
        "" if name in exact and name != _words(cell) else name
        for name, cell in zip(names, cells, strict=True)
    ]
    if twice := [name for name, count in Counter(names).items() if name and count > 1]:
        raise HaruError("files.table.twice", name=file, line=line, value=twice[0])
    missing = [column for column in _LOOKALIKES if column in known and column not in names]
    for name, cell in zip(names, cells, strict=True):
        if name and _OTHER_UNIT.search(cell):
            raise HaruError("files.table.unit", name=file, line=line, value=cell)
        if not name and (meant := [column for column in missing if _resembles(cell, column)]):
            raise HaruError("files.table.lookalike", name=file, line=line, value=cell, column=meant[0])
    return names


def _words(cell: str) -> str:
    return "_".join(re.findall(r"[a-z0-9]+", re.sub(r"(?<=[a-z])(?=[A-Z])", " ", cell).lower()))


def _resembles(cell: str, column: str) -> bool:
    name = _words(_HINT.sub(" ", cell.lower()))
    return (
        any(re.search(_LOOKALIKES[column], written) for written in (name, cell))
        or name.startswith(f"{column}_")
        or SequenceMatcher(None, name[:40], column).ratio() >= 0.8
    )
