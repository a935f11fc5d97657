"""A conversation with its traces in one file, to be shown again with no model call and no write."""

import json
from datetime import date
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from haru.chat.history import turns_of
from haru.chat.turns import Turn
from haru.files.text import decode_text
from haru.ledger.conversations import Conversation
from haru.wording import HaruError

VERSION = 1
MAX_MEGABYTES = 10
_DEEPEST = 8  # events inside events


class Recording(BaseModel):
    format: Literal["haru-recording"]
    version: int = Field(ge=1)
    recorded_on: date
    customer_id: str
    turns: list[Turn] = Field(min_length=1)


def record(conversation: Conversation) -> bytes:
    """The finished turns as a file. Of a very long conversation, the latest that a file can hold."""
    turns = [turn for turn in turns_of(conversation) if turn.state != "running"]
    if not turns:
        raise HaruError("chat.recording.nothing")
    while True:
        recording = Recording(
            format="haru-recording",
            version=VERSION,
            recorded_on=date.fromtimestamp(turns[0].started_time),
            customer_id=conversation.customer_id,
            turns=turns,
        )
        raw = recording.model_dump_json().encode()
        if len(raw) <= MAX_MEGABYTES * 2**20 or len(turns) == 1:
            return raw
        turns = turns[max(1, len(turns) // 10) :]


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
