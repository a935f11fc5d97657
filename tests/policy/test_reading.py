import io
import unicodedata

import docx
import pytest
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from pypdf import PdfWriter
from pypdf.generic import DictionaryObject, NameObject, StreamObject

from haru.policy.reading import MAX_BYTES, read_document
from tests.policy.conftest import refusal

TEXT = "제1조(목적)\n① 반품은 7일 안에 합니다.\n"


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def pdf(lines=(), pages=1, password=None):
    def names(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer = PdfWriter()
    for _ in range(pages):
        page = writer.add_blank_page(600, 800)
    font = names(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    page[NameObject("/Resources")] = names(Font=names(F=font))
    content = StreamObject()
    content.set_data(
        ("BT /F 10 Tf 14 TL 40 760 Td " + " ".join(f"({x}) Tj T*" for x in lines) + " ET").encode()
    )
    page.replace_contents(content)
    if password is not None:
        writer.encrypt(password, "owner")
    return saved(writer.write)


@pytest.mark.parametrize(
    "raw",
    [
        TEXT.encode("cp949"),
        TEXT.encode("utf-16"),
        TEXT.encode("utf-8-sig"),
        TEXT.replace("\n", "  \r\n").encode(),
        TEXT.replace(" ", "\u00a0").replace("조", "조\u200b").encode(),
        unicodedata.normalize("NFD", TEXT).encode(),
    ],
    ids=["cp949", "utf-16", "bom", "crlf", "web-spaces", "macos-hangul"],
)
def test_text_reads_the_same_however_it_was_saved(raw):
    assert read_document("약관.TXT", raw) == TEXT


def test_western_windows_text_is_not_taken_for_korean():
    assert read_document("terms.txt", b"We don\x92t charge for returns.") == "We don’t charge for returns.\n"


@pytest.mark.parametrize("password", [None, ""])
def test_a_pdf_gives_whole_sentences(password):
    lines = [
        "Article 1 (Returns)",
        "An item may be sent back to the shop within seven",
        "days.",
        "1. Keep it dry.",
    ]
    assert read_document("terms.pdf", pdf(lines, password=password)).splitlines() == [
        "Article 1 (Returns)",
        "An item may be sent back to the shop within seven days.",
        "1. Keep it dry.",
    ]


def test_a_docx_keeps_headings_and_tables_in_order():
    document = docx.Document()
    document.add_heading("제1조(환불)", 2)
    for row, cells in zip(document.add_table(2, 2).rows, [("수단", "기간"), ("카드", "3일")], strict=True):
        row.cells[0].text, row.cells[1].text = cells
    document.add_paragraph("끝입니다.")
    assert read_document("약관.docx", saved(document.save)) == (
        "## 제1조(환불)\n| 수단 | 기간 |\n|---|---|\n| 카드 | 3일 |\n끝입니다.\n"
    )


def test_numbers_that_word_adds_on_display_are_read():
    document, w = docx.Document(), nsdecls("w")
    levels = "".join(
        f'<w:lvl w:ilvl="{depth}"><w:numFmt w:val="{kind}"/><w:lvlText w:val="{text}"/></w:lvl>'
        for depth, (kind, text) in enumerate([("decimal", "제%1조"), ("decimalEnclosedCircle", "%2")])
    )
    numbering = document.part.numbering_part.element
    numbering.insert(0, parse_xml(f'<w:abstractNum {w} w:abstractNumId="99">{levels}</w:abstractNum>'))
    list_id = numbering.add_num(99).numId
    for depth, text in [(0, "(목적)"), (1, "가"), (1, "나"), (0, "(정의)"), (1, "다")]:
        mark = f'<w:numPr {w}><w:ilvl w:val="{depth}"/><w:numId w:val="{list_id}"/></w:numPr>'
        document.add_paragraph(text)._p.get_or_add_pPr().append(parse_xml(mark))
    assert (
        read_document("약관.docx", saved(document.save)) == "제1조 (목적)\n① 가\n② 나\n제2조 (정의)\n① 다\n"
    )


BAD = {
    "nothing.pdf": (bytes, "policy.document.empty"),
    "blank.md": (lambda: b" \n# \n", "policy.document.empty"),
    "blank.docx": (lambda: saved(docx.Document().save), "policy.document.empty"),
    "scan.pdf": (pdf, "policy.document.scanned"),
    "locked.pdf": (lambda: pdf(["Secret"], password="1234"), "policy.document.encrypted"),
    "locked.docx": (lambda: b"\xd0\xcf\x11\xe0" + bytes(100), "policy.document.encrypted_or_old"),
    "cut.pdf": (lambda: pdf(["Text"])[:200], "policy.document.unreadable"),
    "fake.docx": (lambda: b"plain text", "policy.document.unreadable"),
    "picture.txt": (lambda: b"\x89PNG\r\n\x1a\n\0\0", "files.not_text"),
    "약관.hwp": (lambda: b"x", "policy.document.hwp"),
    "sheet.xlsx": (lambda: b"x", "policy.document.kind"),
    "huge.txt": (lambda: b"a" * (MAX_BYTES + 1), "policy.document.too_large"),
    "book.pdf": (lambda: pdf(["Text"], pages=501), "policy.document.too_long"),
}


@pytest.mark.parametrize("name", BAD)
def test_a_bad_upload_is_refused_with_its_cause_and_changes_nothing(name, library):
    make, cause = BAD[name]
    before = library.fingerprint()
    assert refusal(library.upload, name, make()) == cause
    assert library.fingerprint() == before
