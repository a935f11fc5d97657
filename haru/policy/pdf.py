"""The text of a PDF. One that cannot say which letters it shows is refused, since a guess would be quoted."""

import io
import re
import unicodedata
from typing import Any

from pypdf import PageObject, PdfReader, apply_configuration
from pypdf.errors import LimitReachedError

from haru.policy.limits import MAX_PAGES
from haru.policy.pages import join_pages
from haru.wording import HaruError

_LETTER = re.compile(r"[^\W\d_]")
_UNKNOWN = "\x00-\x08\x0e-\x1f\ufffd"
_PRIVATE = "\ue000-\uf8ff\U000f0000-\U0010ffff"  # a font's own signs
_BULLET = re.compile(f"(?m)^ *[{_UNKNOWN}{_PRIVATE}](?= )")
# An unknown letter; a private one in a figure, or a run of them; or a font's codes or names for its shapes.
_LOST = re.compile(
    rf"[{_UNKNOWN}]|\d ?[{_PRIVATE}] ?\d|[{_PRIVATE}]{{4}}|!\"#\$|(?:/[A-Za-z]{{1,5}}\d+){{3}}"
)
_LIGATURES = {code: unicodedata.normalize("NFKC", chr(code)) for code in range(0xFB00, 0xFB07)}  # ﬁ is fi
_READABLE_WITHOUT_MAP = re.compile(r"/Uni.*(?:UCS2|UTF16)|/GB|/ETen|/90ms")
_STEPS_PER_CHARACTER = 5  # some programs place each letter by itself
_BYTES_PER_STEP = 10


def pdf_text(name: str, raw: bytes, most: int) -> str:
    """Stops early at a file that holds more than `most` characters could need."""
    steps = _STEPS_PER_CHARACTER * most
    reader = _Reader(name, steps)
    try:
        with apply_configuration(
            zlib_maximum_output_length=_BYTES_PER_STEP * steps, stream_parsing_work_maximum_count=steps
        ):
            pages = reader.pages(raw, most)
    except LimitReachedError:
        raise HaruError("files.inflates", name=name) from None
    if not _LETTER.search("".join(pages)):
        raise HaruError("policy.document.scanned", name=name)
    if scanned := [number for number in reader.pictures if number > 1]:  # the first may be a cover
        raise HaruError("policy.document.scanned_page", name=name, page=scanned[0])
    return join_pages(pages)


class _Reader:
    def __init__(self, name: str, steps: int) -> None:
        self._name = name
        self._steps_left = steps
        self._unmapped = False
        self._draws = False
        self.pictures: list[int] = []  # the pages that show a picture and no letter

    def pages(self, raw: bytes, most: int) -> list[str]:
        pdf = PdfReader(io.BytesIO(raw))
        # A file that only restricts printing or copying opens with the empty password.
        if pdf.is_encrypted and not pdf.decrypt(""):
            raise HaruError("policy.document.encrypted", name=self._name)
        if len(pdf.pages) > MAX_PAGES:
            raise HaruError(
                "policy.document.too_long", name=self._name, pages=len(pdf.pages), limit=MAX_PAGES
            )
        texts: list[str] = []
        for number, page in enumerate(pdf.pages, 1):
            texts.append(self._text(page, number))
            if sum(map(len, texts)) > most:
                raise HaruError("policy.document.too_much_text", name=self._name, limit=most)
        return texts

    def _text(self, page: PageObject, number: int) -> str:
        self._draws = False
        text = _BULLET.sub(
            "•", page.extract_text(visitor_operand_before=self._step, visitor_text=self._shown)
        )
        if self._unmapped or _LOST.search(text):
            raise HaruError("policy.document.lost_letters", name=self._name, page=number)
        if self._draws and not _LETTER.search(text):
            self.pictures.append(number)
        return text.translate(_LIGATURES)

    def _step(self, operator: bytes, *_: object) -> None:
        self._draws |= operator in (b"Do", b"INLINE IMAGE")
        self._steps_left -= 1
        if self._steps_left < 0:
            raise LimitReachedError("too many drawing steps")

    def _shown(self, text: str, _matrix: object, _text_matrix: object, font: Any, _size: object) -> None:
        if text.strip() and font and font.get("/Subtype") == "/Type0" and "/ToUnicode" not in font:
            self._unmapped |= not _READABLE_WITHOUT_MAP.match(str(font["/Encoding"]))
