"""A conversation with its traces in one file, to be shown again with no model call and no write."""

import json
from datetime import date
from functools import lru_cache
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from haru.chat.history import Decision, decisions_for, turns_of
from haru.chat.texts import standing_alone
from haru.chat.turns import Turn
from haru.files.text import decode_text
from haru.ledger.conversations import Conversation
from haru.wording import HaruError, Lang

VERSION = 2
MAX_MEGABYTES = 10
_DEEPEST = 8  # events inside events


class Recording(BaseModel):
    format: Literal["haru-recording"]
    version: int = Field(ge=1)
    recorded_on: date
    customer_id: str
    title: dict[Lang, str] = {}  # for one that is listed on the Recordings page
    note: dict[Lang, str] = {}
    left_out: int = Field(default=0, ge=0)  # the oldest turns, for which the file had no room
    turns: list[Turn] = Field(min_length=1)
    decisions: list[Decision] = []

    def as_file(self) -> bytes:
        return self.model_dump_json().encode()

    def model_label(self, lang: Lang) -> str:
        return ", ".join(dict.fromkeys(turn.model_label(lang) for turn in self.turns))


def record(conversation: Conversation) -> Recording:
    """The finished turns and the desk's decisions. Of a very long conversation, the latest that fit."""
    turns = [turn for turn in turns_of(conversation) if turn.state != "running"]
    if not turns:
        raise HaruError("chat.recording.nothing")
    recording = Recording(
        format="haru-recording",
        version=VERSION,
        recorded_on=date.fromtimestamp(turns[0].started_time),
        customer_id=conversation.customer_id,
        turns=turns,
        decisions=decisions_for(conversation, turns),
    )
    while (excess := len(recording.as_file()) - MAX_MEGABYTES * 2**20) > 0 and len(recording.turns) > 1:
        while excess > 0 and recording.left_out < len(turns) - 1:
            excess -= len(turns[recording.left_out].model_dump_json().encode())
            recording.left_out += 1
        recording.turns = standing_alone(turns[recording.left_out :], turns[: recording.left_out])
    return recording


def recordings_in(*folders: Path) -> dict[str, Recording | HaruError]:
    """The recordings of these data folders, by name. One that cannot be opened gives the reason."""
    files = {path.stem: path for folder in folders for path in sorted(folder.glob("recordings/*.json"))}
    found: dict[str, Recording | HaruError] = {}
    for name, path in files.items():
        try:
            found[name] = _load_file(path, path.stat().st_mtime_ns)
        except HaruError as error:
            found[name] = error
        except OSError as error:
            found[name] = HaruError("files.unreadable", path=path.name, cause=error.strerror)
    return found


@lru_cache(maxsize=32)
def _load_file(path: Path, changed: int) -> Recording:
    with path.open("rb") as file:
        return load_recording(file.read(MAX_MEGABYTES * 2**20 + 1), path.name)


def load_recording(raw: bytes, name: str) -> Recording:
    if len(raw) > MAX_MEGABYTES * 2**20:
        raise HaruError("chat.recording.too_big", name=name, limit=MAX_MEGABYTES)
    try:
        content = json.loads(decode_text(raw, name))
    except (ValueError, RecursionError) as error:
        raise HaruError("chat.recording.damaged", name=name, cause=error) from None
    if not isinstance(content, dict) or content.get("format") != "haru-recording":
        raise HaruError("chat.recording.not_one", name=name)
    if isinstance(version := content.get("version"), int) and version > VERSION:
        raise HaruError("chat.recording.newer", name=name, version=version)
    try:
        recording = Recording.model_validate(content)
    except ValidationError as error:
        problem = error.errors()[0]
        cause = f"{'.'.join(map(str, problem['loc']))}: {problem['msg']}"
        raise HaruError("chat.recording.damaged", name=name, cause=cause) from None
    for place, turn in enumerate(recording.turns):
        if turn.state == "running" or not _is_a_tree(turn):
            raise HaruError("chat.recording.damaged", name=name, cause=f"turns.{place}.trace")
    return recording


def _is_a_tree(turn: Turn) -> bool:
    """Each event has a number of its own, and lies inside an earlier one or none."""
    depth: dict[int | None, int] = {None: 0}
    for event in turn.trace.events:
        if event.id in depth or depth.get(event.parent, _DEEPEST) >= _DEEPEST:
            return False
        depth[event.id] = depth[event.parent] + 1
    return True
