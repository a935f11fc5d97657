"""Runs of a student's code, kept under HARU_HOME: a folder each, with a recording for each part."""

import json
import os
import re
import secrets
from contextlib import suppress
from datetime import date, datetime
from pathlib import Path

from pydantic import BaseModel, Field, ValidationError

from haru.chat.recordings import MAX_MEGABYTES, VERSION, Recording, load_recording
from haru.chat.texts import standing_alone
from haru.chat.turns import Turn
from haru.files.text import read_bytes
from haru.wording import HaruError, Lang

LISTED = 100
_ID = r"\d{8}-\d{6}-[0-9a-f]{4}"
_SECRET_NAME = re.compile(r"(KEY|TOKEN|SECRET|PASSWORD)S?$|^HARU_DATABASE_URL$")
_SECRET_SHAPES = (r"AIza[\w-]{30,}", r"sk-(?<![a-z]sk-)[\w-]{20,}")  # one that was typed into the code


class Part(BaseModel):
    """A whole script, or one scenario of homework."""

    name: str
    turns: int
    passed: bool | None = None  # None where nothing was judged
    problems: dict[Lang, list[str]] = {}


class SavedRun(BaseModel):
    id: str = Field(pattern=f"^{_ID}$")
    file: str
    made: datetime
    parts: list[Part] = []

    def link(self, place: int = 0) -> str:
        return f"http://localhost:8501/Recordings?run={self.id}" + (f"&part={place + 1}" if place else "")


class Runs:
    def __init__(self, home: Path) -> None:
        self.folder = home / "runs"

    def new(self, file: str) -> SavedRun:
        now = datetime.now()
        return SavedRun(id=f"{now:%Y%m%d-%H%M%S}-{secrets.token_hex(2)}", file=file, made=now)

    def add(self, run: SavedRun, part: Part, turns: list[Turn], customer_id: str = "") -> None:
        if turns:
            self._write(run, f"{len(run.parts) + 1}.json", _recording(turns, customer_id))
        run.parts.append(part)
        self._write(run, "run.json", without_keys(run.model_dump_json()))

    def latest(self) -> list[SavedRun]:
        names = sorted((path.parent.name for path in self.folder.glob("*/run.json")), reverse=True)
        found = [run for name in names[:LISTED] if (run := self.find(name))]
        return sorted(found, key=lambda run: run.made, reverse=True)

    def find(self, run_id: str) -> SavedRun | None:
        with suppress(OSError, ValidationError):
            if re.fullmatch(_ID, run_id):
                return SavedRun.model_validate_json((self.folder / run_id / "run.json").read_bytes())
        return None

    def open(self, run: SavedRun, place: int) -> Recording:
        return load_recording(read_bytes(self.folder / run.id / f"{place + 1}.json"), run.file)

    def _write(self, run: SavedRun, name: str, text: str) -> None:
        path = self.folder / run.id / name
        try:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.with_suffix(".part").write_text(text, encoding="utf-8", errors="replace")
            path.with_suffix(".part").replace(path)
        except OSError as error:
            raise HaruError("workbench.cannot_write", path=path, cause=error.strerror) from error


def without_keys(text: str) -> str:
    """A student's prompt, tool or error may repeat a key."""
    keys = [v for name, v in os.environ.items() if _SECRET_NAME.search(name.upper()) and len(v) >= 12]
    spelled = {form for key in keys for form in (key, json.dumps(key, ensure_ascii=False)[1:-1])}
    for key in sorted(spelled, key=len, reverse=True):
        text = text.replace(key, "…")
    for shape in _SECRET_SHAPES:
        text = re.sub(shape, "…", text)
    return text


def _recording(turns: list[Turn], customer_id: str) -> str:
    """Each text once. Of a very long run, the latest turns that fit."""
    held: set[str] = set()
    for turn in turns:
        turn.trace.texts = {digest: text for digest, text in turn.trace.texts.items() if digest not in held}
        held.update(turn.trace.texts)
    recording = Recording(
        format="haru-recording",
        version=VERSION,
        recorded_on=date.today(),
        customer_id=customer_id,
        turns=turns,
    )
    while len(raw := recording.as_file()) > MAX_MEGABYTES * 2**20 and len(recording.turns) > 1:
        recording.left_out += max(1, len(recording.turns) // 10)
        recording.turns = standing_alone(turns[recording.left_out :], turns[: recording.left_out])
    return without_keys(raw.decode())
