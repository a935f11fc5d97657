"""The text of a .docx as Word shows it once every tracked change is accepted."""

import io
import re
from collections.abc import Iterator
from typing import Any

from docx import Document
from docx.document import Document as WordDocument
from docx.oxml import parse_xml
from docx.oxml.ns import qn

from haru.files.archive import MEGABYTE, check_unpacked_size
from haru.policy.limits import MAX_PAGES
from haru.policy.word_numbering import Numbering
from haru.wording import HaruError

_OLE_FILE = b"\xd0\xcf\x11\xe0"  # how an encrypted .docx, an old .doc and an .hwp all begin
_MARKUP_PER_CHARACTER = 30
_MOST_MARKUP = 20 * MEGABYTE
_MOST_COLUMNS = 63  # Word's own limit
# Any other wrapper is looked into, so that text in one that is not thought of here is still read.
_NOT_SHOWN = {"del", "moveFrom", "pPr", "rPr", "sdtPr", "Fallback", "rt"}
_SIGNS = {"tab": "\t", "ptab": "\t", "br": "\n", "cr": "\n", "noBreakHyphen": "-"}


def word_text(name: str, raw: bytes, most: int) -> str:
    """Stops early at a file that holds more than `most` characters could need."""
    if raw.startswith(_OLE_FILE):
        raise HaruError("policy.document.encrypted_or_old", name=name)
    check_unpacked_size(name, raw, min(MEGABYTE + _MARKUP_PER_CHARACTER * most, _MOST_MARKUP))
    document = Document(io.BytesIO(raw))
    if (pages := _pages(document)) > MAX_PAGES:
        raise HaruError("policy.document.too_long", name=name, pages=pages, limit=MAX_PAGES)
    return "\n".join(_Reader(name, document, most).lines(document.element.body))


class _Reader:
    def __init__(self, name: str, document: WordDocument, most: int) -> None:
        self._name, self._most, self._written = name, most, 0
        self._numbering = Numbering(document)
        self._levels = {
            style.style_id: int(found[1])
            for style in document.styles
            if (found := re.fullmatch(r"Heading ([1-6])", style.name or ""))
        }
        self._notes = {
            (kind, note.get(qn("w:id"))): note
            for kind in ("footnote", "endnote")
            for blob in _parts(document, f"/{kind}s.xml")
            for note in parse_xml(blob)
        }

    def lines(self, element: Any) -> Iterator[str]:
        for block in _inside(element, "p", "tbl", "altChunk"):
            if _tag(block) == "altChunk":  # another file's content, which Word merges in on saving
                raise HaruError("policy.document.unreadable", name=self._name)
            if _tag(block) == "tbl":
                yield from self._table(block)
            elif (text := "".join(self._pieces(block))).strip():
                marks = "#" * self._levels.get(block.style, 0)
                yield " ".join(filter(None, [marks, self._counted(self._numbering.label(block)), text]))

    def _pieces(self, element: Any) -> Iterator[str]:
        for child in filter(_is_shown, element):
            tag = _tag(child)
            if tag == "t" or tag in _SIGNS:
                yield self._counted(_SIGNS.get(tag) or child.text or "")
            elif tag == "sym":
                yield _symbol(child)
            elif tag == "txbxContent":
                yield "\n".join(["", *self.lines(child), ""])
            elif (
                note := self._notes.pop((tag.removesuffix("Reference"), child.get(qn("w:id"))), None)
            ) is not None:
                yield f" ({' '.join(self.lines(note)).strip()})"
            else:
                yield from self._pieces(child)

    def _table(self, table: Any) -> Iterator[str]:
        above: list[str] = []
        for row in _inside(table, "tr"):
            cells: list[str] = []
            for cell in _inside(row, "tc"):
                # A merged cell's text is repeated, so that each row can be read alone.
                if cell.vMerge == "continue" and len(cells) < len(above):
                    text = self._counted(above[len(cells)])
                else:
                    text = "\n".join(self.lines(cell))
                cells += [text, *(self._counted(text) for _ in range(min(cell.grid_span, _MOST_COLUMNS) - 1))]
            if len(cells) == 1:  # a box around running text
                yield cells[0]
            elif cells:
                yield "| " + " | ".join(" ".join(cell.split()) for cell in cells) + " |"
                if not above:
                    yield "|" + "---|" * len(cells)
            above = cells

    def _counted(self, text: str) -> str:
        self._written += len(text)
        if self._written > self._most:
            raise HaruError("policy.document.too_much_text", name=self._name, limit=self._most)
        return text


def _inside(element: Any, *tags: str) -> Iterator[Any]:
    """The nearest elements of these kinds, through content controls and other wrappers."""
    for child in filter(_is_shown, element):
        yield from [child] if _tag(child) in tags else _inside(child, *tags)


def _is_shown(element: Any) -> bool:
    match _tag(element):
        case "r":
            return not _has(element, "w:rPr", "vanish", "strike", "dstrike")
        case "tr":
            return not _has(element, "w:trPr", "del")
        case "sdt":
            return not _has(element, "w:sdtPr", "showingPlcHdr")  # "Click here to enter text"
        case tag:
            return tag not in _NOT_SHOWN


def _has(element: Any, properties: str, *flags: str) -> bool:
    found = element.find(qn(properties))
    return found is not None and any(
        _tag(flag) in flags and flag.get(qn("w:val")) not in ("0", "false", "off") for flag in found
    )


def _symbol(element: Any) -> str:
    """Insert Symbol stores a code in a font. In the Symbol font, figures and most signs are ASCII's."""
    code = int(element.get(qn("w:char"), "20"), 16)
    if code < 0xF000:
        return chr(code)
    signs = {0x7E: "~", 0xA3: "≤", 0xB3: "≥", 0xB4: "×", 0xAE: "→"} | {c: chr(c) for c in range(0x28, 0x40)}
    return signs.get(code - 0xF000, "•") if element.get(qn("w:font")) == "Symbol" else "•"


def _tag(element: Any) -> str:
    return str(element.tag).rpartition("}")[2]


def _parts(document: WordDocument, ending: str) -> list[bytes]:
    return [part.blob for part in document.part.package.iter_parts() if part.partname.endswith(ending)]


def _pages(document: WordDocument) -> int:
    counted = re.search(rb"<Pages>(\d{1,9})<", b"".join(_parts(document, "/app.xml")))
    breaks = int(document.element.xpath("count(//w:br[@w:type='page'])"))
    return max(breaks, int(counted[1]) if counted else 0)
