"""Word and Excel files are zip archives, so a small one can unpack into a great deal."""

import io
import zipfile

from haru.wording import HaruError

MEGABYTE = 1024 * 1024
_MOST_IN_ALL = 50 * MEGABYTE
_MOST_PARTS = 5000


def check_unpacked_size(name: str, raw: bytes, most_markup: int) -> None:
    """Refuse the file before anything parses it. Pictures are never parsed, so they may be larger."""
    with zipfile.ZipFile(io.BytesIO(raw)) as archive:
        parts = archive.infolist()
        markup = sum(part.file_size for part in parts if part.filename.endswith((".xml", ".rels")))
        if markup > most_markup or len(parts) > _MOST_PARTS or sum(p.file_size for p in parts) > _MOST_IN_ALL:
            raise HaruError("files.inflates", name=name)
        if damaged := archive.testzip():  # which also shows that the stated sizes are true
            raise zipfile.BadZipFile(damaged)
