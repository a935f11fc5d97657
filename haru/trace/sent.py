"""What each model call was sent, and what came back.

A text is kept once, in `Trace.texts`, under its digest, and a call holds digests. Only roles, words, tool
calls and tool definitions are kept: never a header, a setting or a key.
"""

from __future__ import annotations

import hashlib
import json
import re
from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import TYPE_CHECKING, Any, NamedTuple

from pydantic import BaseModel, TypeAdapter

from haru.trace.events import ModelCall, Sent
from haru.trace.recorder import Trace

if TYPE_CHECKING:
    from langchain_core.messages import BaseMessage

Texts = Mapping[str, str]  # by digest
MOST_CHARACTERS = 5_000_000  # in one call. A damaged file could name one long text a million times.
_DIGESTS = TypeAdapter(list[str])
_DIGEST = re.compile(r"\b[0-9a-f]{16}\b")


class Choice(BaseModel):
    """A tool call that a model asked for."""

    name: str
    args: dict[str, Any] | str = {}  # a string is arguments that could not be read


class Message(BaseModel):
    role: str  # LangChain's: system, human, ai or tool
    text: str = ""
    calls: list[Choice] = []
    tool: str = ""  # whose result it is

    @property
    def characters(self) -> int:
        return len(self.text) + sum(len(call.name) + len(_json(call.args)) for call in self.calls)


class Definition(BaseModel):
    """A tool as a model is told of it."""

    name: str = ""
    description: str = ""
    parameters: dict[str, Any] = {}

    @property
    def characters(self) -> int:
        return len(self.name) + len(self.description) + len(_json(self.parameters))


@dataclass(frozen=True)
class Seen:
    """One call, with its texts looked up."""

    prompt: str
    messages: list[Message]
    tools: list[Definition]
    reply: Message | None  # None if the call failed


class Part(NamedTuple):
    """A message or a tool's definition, as it is kept."""

    text: str
    characters: int  # as they were sent


def part_of(sent: Message | Definition) -> Part:
    return Part(_json(sent.model_dump(exclude_defaults=True)), sent.characters)


def definition_of(tool: Mapping[str, Any]) -> Part:
    """The tool is in OpenAI's form, or bare."""
    return part_of(Definition.model_validate(tool.get("function", tool)))


def note_sent(
    trace: Trace, call: ModelCall, messages: Sequence[BaseMessage], tools: Sequence[Part] = ()
) -> None:
    """`messages` begin with the system prompt, if there is one."""
    said = [_fields(message) for message in messages]
    prompt = said.pop(0).text if said and said[0].role == "system" else ""
    call.characters = len(prompt) + sum(part.characters for part in (*map(_part, said), *tools))
    call.sent = Sent(
        prompt=_keep(trace, prompt),
        messages=_keep_history(trace, said),
        tools=_keep_list(trace, *(_keep(trace, tool.text) for tool in tools)),
    )


def note_reply(trace: Trace, call: ModelCall, reply: BaseMessage) -> None:
    """Its words, the tools that it chose and its token counts."""
    message = _fields(reply)
    call.text = message.text
    call.tools = [chosen["name"] for chosen in getattr(reply, "tool_calls", ())]
    call.reply = _keep(trace, _part(message).text)
    if usage := getattr(reply, "usage_metadata", None):
        call.input_tokens, call.output_tokens = usage["input_tokens"], usage["output_tokens"]


def seen_by(call: ModelCall, texts: Texts) -> Seen | None:
    """None for a call from before these were kept, or one whose texts are missing or damaged."""
    if call.sent is None:
        return None
    reader = _Reader(texts)
    try:
        return Seen(
            reader.text(call.sent.prompt),
            [Message.model_validate_json(reader.text(each)) for each in reader.history(call.sent.messages)],
            [Definition.model_validate_json(reader.text(each)) for each in reader.digests(call.sent.tools)],
            Message.model_validate_json(reader.text(call.reply)) if call.reply else None,
        )
    except (KeyError, ValueError):
        return None


def digests_behind(calls: Iterable[ModelCall], texts: Texts) -> set[str]:
    """The digests of all the texts that it takes to open these calls."""
    needed: set[str] = set()
    for call in calls:
        if call.sent is None:
            continue
        needed |= {call.sent.prompt, call.sent.tools, call.reply or ""}
        needed.update(json.loads(texts.get(call.sent.tools, "[]")))
        link = call.sent.messages
        while link in texts and link not in needed:
            needed.add(link)
            link, *messages = json.loads(texts[link])
            needed.update(messages)
    return needed & texts.keys()


def texts_that_hold(words: Iterable[str], texts: Texts) -> dict[str, str]:
    """Those whose digest would change with one of the words: it is in them, or in a text that they list."""
    wanted, found = list(words), dict[str, str]()
    for digest, text in texts.items():  # a list comes after the texts that it names
        if any(word in text for word in wanted) or not found.keys().isdisjoint(_DIGEST.findall(text)):
            found[digest] = text
    return found


class _Reader:
    def __init__(self, texts: Texts) -> None:
        self.texts, self.room = texts, MOST_CHARACTERS

    def text(self, digest: str) -> str:
        self.room -= len(self.texts[digest]) + 100
        if self.room < 0:
            raise ValueError("too long")
        return self.texts[digest]

    def digests(self, digest: str) -> list[str]:
        return _DIGESTS.validate_json(self.text(digest))

    def history(self, link: str) -> list[str]:
        exchanges = []
        while link:
            link, *messages = self.digests(link)
            exchanges.append(messages)
        return [message for exchange in reversed(exchanges) for message in exchange]


def _keep_history(trace: Trace, messages: list[_Fields]) -> str:
    """A chain with one link per exchange: the link before it, then its messages.

    Calls share their common links. A list in each call would grow with the square of the turns.
    """
    link = ""
    for exchange in _exchanges(messages):
        link = _keep_list(trace, link, *(_keep(trace, _part(message).text) for message in exchange))
    return link


def _exchanges(messages: list[_Fields]) -> Iterator[list[_Fields]]:
    starts = [place for place, message in enumerate(messages) if message.role == "human" or place == 0]
    return (messages[start:end] for start, end in zip(starts, [*starts[1:], None], strict=False))


class _Fields(NamedTuple):
    role: str
    text: str
    calls: str  # as JSON, or empty
    tool: str


def _fields(message: BaseMessage) -> _Fields:
    role = message.type.removesuffix("MessageChunk").lower()
    own = vars(message)
    chosen = (*own.get("tool_calls", ()), *own.get("invalid_tool_calls", ()))
    calls = [{"name": call["name"] or "", "args": call["args"] or {}} for call in chosen]
    return _Fields(
        role, str(message.text), _json(calls) if calls else "", (message.name or "") * (role == "tool")
    )


@lru_cache(maxsize=1024)  # each call of a conversation is sent the earlier messages again
def _part(said: _Fields) -> Part:
    return part_of(Message(**said._asdict() | {"calls": json.loads(said.calls or "[]")}))


def _keep_list(trace: Trace, *digests: str) -> str:
    return _keep(trace, _json(digests))


def _keep(trace: Trace, text: str) -> str:
    digest = digest_of(text)
    if digest not in trace.texts:
        trace.texts[digest] = text.encode(errors="replace").decode()  # a lone surrogate could not be stored
    return digest


@lru_cache(maxsize=1024)
def digest_of(text: str) -> str:
    return hashlib.blake2b(text.encode(errors="replace"), digest_size=8).hexdigest()


_json = json.JSONEncoder(ensure_ascii=False, separators=(",", ":"), default=str).encode
