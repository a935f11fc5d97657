"""Looking up rows of a small table, for tools of your own."""

import re
from collections.abc import Sequence
from typing import Annotated

from pydantic import Field

Row = dict[str, str]
Query = Annotated[str, Field(description="What the customer asks about. Leave it empty for every row.")]


def matching(rows: Sequence[Row], query: str) -> list[Row]:
    """The rows that have a cell which the query names. If it names none, all of them."""
    named = [row for row in rows if any(_names(query, cell) for cell in row.values())]
    return named or list(rows)


def _names(query: str, cell: str) -> bool:
    whole = rf"(?<![a-z0-9]){re.escape(cell.lower())}(?![a-z0-9])"
    return len(cell) > 1 and bool(re.search(whole, query.lower()))
