"""Keeps each tool call paired with its result. A strict server refuses a history with one stray."""

import hashlib
import re
import secrets
from collections.abc import Container, Sequence

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

PORTABLE_ID = re.compile(r"[A-Za-z0-9]{9}")  # all that Mistral accepts
ANY_ID = re.compile(r".+")

# Keys of `additional_kwargs`. The first two hold something for each call, by its id.
CALL_EXTRAS = "call_extras"
_SIGNATURES = "__gemini_function_call_thought_signatures__"
_RAW_CALLS = ("function_call", "tool_calls")  # copies that the libraries send when a message has no calls


def new_id() -> str:
    return secrets.token_hex(5)[:9]


def ids_in(messages: Sequence[BaseMessage]) -> set[str]:
    return {call["id"] or "" for m in messages if isinstance(m, AIMessage) for call in m.tool_calls}


def with_own_ids(reply: AIMessage, taken: set[str], form: re.Pattern[str]) -> AIMessage:
    """The reply, with a new id for each call whose id is missing, taken or not of that form."""
    ids: list[str | None] = []
    for call in reply.tool_calls:
        given = call["id"] or ""
        ids.append(given if form.fullmatch(given) and given not in taken and given not in ids else new_id())
    return _with_ids(reply, ids)


def paired(messages: Sequence[BaseMessage], form: re.Pattern[str]) -> list[BaseMessage]:
    """The history as it can be sent: each call followed by its result, under a unique id of that form.

    A call with no result, a result with no call and a reply with nothing left in it are dropped.
    """
    sent: list[BaseMessage] = []
    taken: set[str] = set()
    for message, results in _with_results(messages):
        if not isinstance(message, AIMessage):
            sent.append(message)
            continue
        ids: list[str | None] = []
        answers = []
        for call in message.tool_calls:
            given = call["id"] or ""
            place = next((n for n, result in enumerate(results) if result.tool_call_id == given), None)
            if place is None:
                ids.append(None)
                continue
            ids.append(id_ := _fitting(given, taken, form))
            taken.add(id_)
            answers.append(results.pop(place).model_copy(update={"tool_call_id": id_}))
        if answers or message.text.strip():
            sent += [_with_ids(message, ids).model_copy(update={"invalid_tool_calls": []}), *answers]
    return sent


def _with_results(messages: Sequence[BaseMessage]) -> list[tuple[BaseMessage, list[ToolMessage]]]:
    groups: list[tuple[BaseMessage, list[ToolMessage]]] = []
    for message in messages:
        if not isinstance(message, ToolMessage):
            groups.append((message, []))
        elif groups:
            groups[-1][1].append(message)
    return groups


def _fitting(id_: str, taken: Container[str], form: re.Pattern[str]) -> str:
    """Derived and not random, so that a server's prompt cache sees the same history each time."""
    while id_ in taken or not form.fullmatch(id_):
        id_ = hashlib.sha256(id_.encode()).hexdigest()[:9]
    return id_


def _with_ids(message: AIMessage, ids: list[str | None]) -> AIMessage:
    """A copy whose calls have these ids. A call given None is left out."""
    kept = [(call, id_) for call, id_ in zip(message.tool_calls, ids, strict=True) if id_]
    extras = {name: value for name, value in message.additional_kwargs.items() if name not in _RAW_CALLS}
    for name in (_SIGNATURES, CALL_EXTRAS):
        if by_id := extras.get(name):
            extras[name] = {id_: by_id[call["id"]] for call, id_ in kept if call["id"] in by_id}
    calls = [{**call, "id": id_} for call, id_ in kept]
    return message.model_copy(update={"tool_calls": calls, "additional_kwargs": extras})
