import io
import unicodedata

import docx
import pytest
from docx.opc.constants import CONTENT_TYPE, RELATIONSHIP_TYPE
from docx.opc.packuri import PackURI
from docx.opc.part import Part
from docx.oxml import parse_xml
from docx.oxml.ns import nsdecls
from PIL import Image
from pypdf import PdfWriter
from pypdf.generic import ArrayObject, DictionaryObject, NameObject, StreamObject

from haru.policy.reading import MAX_BYTES, read_document
from haru.wording import HaruError
from tests.policy.conftest import refusal

TEXT = "제1조(목적)\n① 반품은 7일 안에 합니다.\n"


def saved(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def word(body):
    document = docx.Document()
    document.element.body[:0] = parse_xml(f"<w:body {nsdecls('w')}>{body}</w:body>")
    return saved(document.save)


def pdf(lines=(), pages=1, password=None, encoding=None):
    def names(**entries):
        return DictionaryObject({NameObject(f"/{key}"): value for key, value in entries.items()})

    writer = PdfWriter()
    for _ in range(pages):
        page = writer.add_blank_page(600, 800)
    font = names(Type=NameObject("/Font"), Subtype=NameObject("/Type1"), BaseFont=NameObject("/Helvetica"))
    if encoding:
        shapes = ArrayObject([names(Subtype=NameObject("/CIDFontType0"), BaseFont=NameObject("/Batang"))])
        font.update(
            names(Subtype=NameObject("/Type0"), Encoding=NameObject(encoding), DescendantFonts=shapes)
        )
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


def run(text, properties=""):
    return f'<w:r><w:rPr>{properties}</w:rPr><w:t xml:space="preserve">{text}</w:t></w:r>'


@pytest.mark.parametrize(
    "middle",
    [
        f"<w:del><w:r><w:delText>7일</w:delText></w:r></w:del><w:ins>{run('14일')}</w:ins>",
        f"<w:moveFrom>{run('7일')}</w:moveFrom><w:moveTo>{run('14일')}</w:moveTo>",
        f"<w:sdt><w:sdtContent>{run('14일')}</w:sdtContent></w:sdt>",
        f"<w:smartTag><w:fldSimple>{run('14일')}</w:fldSimple></w:smartTag>",
        run("7일", "<w:strike/>") + run("메모", "<w:vanish/>") + run("14일", '<w:strike w:val="0"/>'),
    ],
)
def test_a_docx_reads_as_word_shows_it(middle):
    paragraph = f"<w:p>{run('반품은 ')}{middle}{run(' 안에')}</w:p>"
    for body in (
        paragraph,
        f"<w:sdt><w:sdtContent>{paragraph}</w:sdtContent></w:sdt>",
        f"<w:p><w:r><w:pict><w:txbxContent>{paragraph}</w:txbxContent></w:pict></w:r></w:p>",
        f"<w:tbl><w:tr><w:tc><w:tbl><w:tr><w:tc>{paragraph}</w:tc></w:tr></w:tbl></w:tc></w:tr></w:tbl>",
    ):
        assert read_document("약관.docx", word(body)) == "반품은 14일 안에\n"


def test_a_docx_keeps_symbols_footnotes_and_merged_cells():
    document = docx.Document()
    table = document.add_table(2, 2)
    table.cell(0, 0).merge(table.cell(1, 0)).text = "카드"
    tilde, note = '<w:sym w:font="Symbol" w:char="F07E"/>', '<w:footnoteReference w:id="2"/>'
    signs = f"<w:r><w:t>3</w:t>{tilde}<w:t>5일</w:t>{note}</w:r>"
    document.element.body.insert(0, parse_xml(f"<w:p {nsdecls('w')}>{signs}</w:p>"))
    notes = f'<w:footnote w:id="2"><w:p>{run("영업일")}</w:p></w:footnote>'
    notes = f"<w:footnotes {nsdecls('w')}>{notes}</w:footnotes>"
    part = Part(PackURI("/word/footnotes.xml"), CONTENT_TYPE.WML_FOOTNOTES, notes.encode())
    document.part.relate_to(part, RELATIONSHIP_TYPE.FOOTNOTES)
    assert (
        read_document("약관.docx", saved(document.save))
        == "3~5일 (영업일)\n| 카드 |  |\n|---|---|\n| 카드 |  |\n"
    )


@pytest.mark.parametrize(
    "raw",
    [
        pdf(["Refunds take 3\\0005 days."], pages=2),
        pdf(["\\301\\246\\300\\317"], pages=2, encoding="/KSCms-UHC-H"),
        pdf(["\\022\\045\\022\\112"], pages=2, encoding="/Identity-H"),
    ],
    ids=["a lost tilde", "an old Korean encoding", "no character map"],
)
def test_a_pdf_that_does_not_say_its_letters_is_refused_with_the_page(raw):
    with pytest.raises(HaruError, match=r"a\.pdf, page 2: "):
        read_document("a.pdf", raw)


def test_a_file_that_holds_far_more_than_its_text_could_need_is_refused_unread():
    assert refusal(read_document, "a.docx", word("<w:p/>" * 100_000), 1000) == "files.inflates"
    assert refusal(read_document, "a.pdf", pdf([""] * 5000), 1000) == "files.inflates"
    assert refusal(read_document, "a.docx", word(f"<w:p>{run('a' * 1001)}</w:p>"), 1000).endswith(
        "too_much_text"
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


def test_a_scanned_page_is_refused_by_its_number_unless_it_is_the_cover():
    def bound(*parts):
        writer = PdfWriter()
        for part in parts:
            writer.append(io.BytesIO(part))
        return saved(writer.write)

    picture, text = (
        saved(lambda file: Image.new("L", (60, 80)).save(file, "PDF")),
        pdf(["Returns take 7 days."]),
    )
    assert "7 days" in read_document("a.pdf", bound(picture, text, pdf()))
    with pytest.raises(HaruError, match="page 2 is a picture"):
        read_document("a.pdf", bound(text, picture))


@pytest.mark.parametrize("name", BAD)
def test_a_bad_upload_is_refused_with_its_cause_and_changes_nothing(name, library):
    make, cause = BAD[name]
    before = library.fingerprint()
    assert refusal(library.upload, name, make()) == cause
    assert library.fingerprint() == before
