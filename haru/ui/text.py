"""What a customer or a model wrote stays text, in Markdown and in HTML."""

import re
from collections.abc import Iterable, Sequence
from html import escape
from itertools import cycle

_JOINER = "\u2060"  # invisible


def plain(text: object) -> str:
    """Text for any Streamlit element that reads Markdown: `3~5일`, `김*윤` and image links show as typed."""
    # Streamlit finds links, :emoji: and arrows after escapes are gone, so those are broken up instead.
    broken = re.sub(r":(?=\S)|@|www(?=\.)|[<-](?=-)|-(?=>)", rf"\g<0>{_JOINER}", str(text))
    return re.sub(r"[!-/:-@\[-`{-~]", r"\\\g<0>", broken).replace("\n", "  \n")


def opening(text: str, length: int) -> str:
    """The start of a text on one line, for a label. An ellipsis shows that there is more."""
    line = " ".join(text.split())
    return line if len(line) <= length else line[:length].rsplit(" ", 1)[0] + "…"


class Html(str):
    """Markup made by `tag`. Any other string is escaped."""


def tag(name: str, classes: str, *children: object, **attributes: str) -> Html:
    attributes = {"class": classes, **attributes} if classes else attributes
    written = "".join(f' {key}="{escape(value)}"' for key, value in attributes.items())
    inside = "".join(c if isinstance(c, Html) else escape(str(c)) for c in children if c is not None)
    return Html(f"<{name}{written}>{inside}</{name}>")


def table(header: Sequence[object], rows: Iterable[Sequence[object]]) -> Html:
    """On a phone, each row of a wide one becomes a card whose values carry their column's name."""
    names = [{"data-name": "" if isinstance(cell, Html) else str(cell)} for cell in header]
    head = tag("tr", "", *(tag("th", "", cell) for cell in header))
    body = (
        tag("tr", "", *(tag("td", "", cell, **name) for cell, name in zip(row, cycle(names or [{}]))))
        for row in rows
    )
    return tag("table", table_classes(len(header)), head, *body)


def table_classes(columns: int) -> str:
    return "haru-table wide" if columns > 3 else "haru-table"


def pairs(facts: Iterable[tuple[object, object]]) -> Html:
    """Labels beside their values. A value of None is left out."""
    return tag(
        "dl", "haru-pairs", *(Html(tag("dt", "", k) + tag("dd", "", v)) for k, v in facts if v is not None)
    )
