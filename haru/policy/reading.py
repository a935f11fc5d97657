"""Turns a .md, .txt, .pdf or .docx file into text, or says why it cannot."""

import io
import re
import unicodedata
import zipfile
from collections.abc import Iterator
from pathlib import PurePath
from typing import TYPE_CHECKING

from haru.files.text import decode_text
from haru.policy.pages import join_pages
from haru.wording import HaruError

if TYPE_CHECKING:
    from docx.table import Table

SUFFIXES = (".md", ".txt", ".pdf", ".docx")
HANCOM_SUFFIXES = (".hwp", ".hwpx")
MAX_MEGABYTES = 10
MAX_BYTES = MAX_MEGABYTES * 1024 * 1024
MAX_PAGES = 500

_OLE_FILE = b"\xd0\xcf\x11\xe0"  # how an encrypted .docx, an old .doc and an .hwp all begin
_INVISIBLE = re.compile("[\x00-\x08\x0e-\x1f\u00ad\u200b\u200e\u200f\u2060\ufeff\ud800-\udfff]")
_WIDE_SPACE = re.compile("[\u00a0\u2002-\u200a\u202f\u3000]")


def read_document(name: str, raw: bytes) -> str:
    suffix = PurePath(name).suffix.lower()
    if suffix in HANCOM_SUFFIXES:
        raise HaruError("policy.document.hwp", name=name)
    if suffix not in SUFFIXES:
        raise HaruError("policy.document.kind", name=name)
    if len(raw) > MAX_BYTES:
        raise HaruError("policy.document.too_large", name=name, limit=MAX_MEGABYTES)
    if not raw or suffix in (".md", ".txt"):
        return tidy_text(name, decode_text(raw, name))
    try:
        text = _pdf_text(name, raw) if suffix == ".pdf" else _docx_text(name, raw)
    except HaruError:
        raise
    except Exception as error:  # the parsers raise many kinds on a broken file
        raise HaruError("policy.document.unreadable", name=name) from error
    return tidy_text(name, text)


def tidy_text(name: str, text: str) -> str:
    """The text as it is kept: composed Hangul, plain spaces and newlines. Refused if empty or too long."""
    text = _WIDE_SPACE.sub(" ", _INVISIBLE.sub("", unicodedata.normalize("NFC", text)))
    text = "\n".join(line.rstrip() for line in text.splitlines()).strip() + "\n"
    if not re.search(r"[^\W_]", text):
        raise HaruError("policy.document.empty", name=name)
    if len(text.encode()) > MAX_BYTES:
        raise HaruError("policy.document.too_large", name=name, limit=MAX_MEGABYTES)
    return text


def _pdf_text(name: str, raw: bytes) -> str:
    from pypdf import PdfReader

    pdf = PdfReader(io.BytesIO(raw))
    # A file that only restricts printing or copying opens with the empty password.
    if pdf.is_encrypted and not pdf.decrypt(""):
        raise HaruError("policy.document.encrypted", name=name)
    _check_pages(name, len(pdf.pages))
    pages = [page.extract_text() for page in pdf.pages]
    if not re.search(r"[^\W\d_]", "".join(pages)):
        raise HaruError("policy.document.scanned", name=name)
    return join_pages(pages)


def _docx_text(name: str, raw: bytes) -> str:
    from docx import Document
    from docx.table import Table

    from haru.policy.word_numbering import Numbering

    if raw.startswith(_OLE_FILE):
        raise HaruError("policy.document.encrypted_or_old", name=name)
    _check_docx_size(name, raw)
    document = Document(io.BytesIO(raw))
    numbering = Numbering(document)
    levels = {
        style.style_id: int(found[1])
        for style in document.styles
        if (found := re.fullmatch(r"Heading ([1-6])", style.name or ""))
    }
    lines: list[str] = []
    for block in document.iter_inner_content():
        if isinstance(block, Table):
            lines += _table_lines(block)
        elif block.text.strip():
            marks = "#" * levels.get(block._p.style, 0)
            lines.append(" ".join(filter(None, [marks, numbering.label(block), block.text])))
    return "\n".join(lines)


def _check_docx_size(name: str, raw: bytes) -> None:
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        if sum(part.file_size for part in archive.infolist()) > 5 * MAX_BYTES:
            raise HaruError("policy.document.too_large", name=name, limit=MAX_MEGABYTES)
        summary = archive.read("docProps/app.xml") if "docProps/app.xml" in archive.namelist() else b""
        breaks = archive.read("word/document.xml").count(b'w:type="page"')
    counted = re.search(rb"<Pages>(\d+)<", summary)
    _check_pages(name, max(breaks, int(counted[1]) if counted else 0))


def _table_lines(table: "Table") -> Iterator[str]:
    for number, row in enumerate(table.rows):
        cells = [cell.text for cell in row.cells]
        if len(cells) == 1:  # a box around running text
            yield cells[0]
            continue
        yield "| " + " | ".join(" ".join(cell.split()) for cell in cells) + " |"
        if number == 0:
            yield "|" + "---|" * len(cells)


def _check_pages(name: str, pages: int) -> None:
    if pages > MAX_PAGES:
        raise HaruError("policy.document.too_long", name=name, pages=pages, limit=MAX_PAGES)
