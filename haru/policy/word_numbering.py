"""Word's automatic numbers. A heading shown as 제3조 often holds no such text: Word counts it on display."""

import re
from collections import defaultdict
from typing import Any

from docx.document import Document
from docx.opc.constants import RELATIONSHIP_TYPE
from docx.oxml.ns import qn


class Numbering:
    """Ask for the label of every paragraph's element, in order."""

    def __init__(self, document: Document) -> None:
        self._styles = {style.style_id: style.element for style in document.styles}
        self._levels: dict[str | None, list[Any]] = {}
        self._counts: defaultdict[str | None, list[int]] = defaultdict(lambda: [0] * 9)
        if not any(link.reltype == RELATIONSHIP_TYPE.NUMBERING for link in document.part.rels.values()):
            return
        root = document.part.numbering_part.element
        shapes = {shape.get(qn("w:abstractNumId")): shape for shape in root.findall(qn("w:abstractNum"))}
        for used in root.findall(qn("w:num")):
            if (shape := shapes.get(_value(used, "abstractNumId"))) is not None:
                self._levels[used.get(qn("w:numId"))] = shape.findall(qn("w:lvl"))

    def label(self, own: Any) -> str:
        source = own.pPr if _value(own.pPr, "numId") else self._styles.get(own.style)
        list_id, depth = _value(source, "numId"), int(_value(source, "ilvl") or 0)
        levels, counts = self._levels.get(list_id, []), self._counts[list_id]
        if depth >= len(levels):
            return ""
        counts[depth:] = [counts[depth] + 1] + [0] * (8 - depth)

        def number(place: re.Match[str]) -> str:
            at = min(int(place[1]) - 1, depth)
            count = counts[at] + int(_value(levels[at], "start") or 1) - 1
            circled = _value(levels[at], "numFmt") == "decimalEnclosedCircle" and 1 <= count <= 20
            return chr(ord("①") + count - 1) if circled else str(count)

        if _value(levels[depth], "numFmt") == "bullet":
            return "-"
        return re.sub(r"%([1-9])", number, _value(levels[depth], "lvlText") or "")


def _value(element: Any, tag: str) -> str | None:
    found = None if element is None else element.find(".//" + qn(f"w:{tag}"))
    return None if found is None else found.get(qn("w:val"))
