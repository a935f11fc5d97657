"""Fields beyond OpenAI's format, which some servers put in a reply and want back with it.

They go back to the model that wrote them and to no other, since a strict server refuses unknown fields.
"""

from collections.abc import Collection
from typing import Any

from langchain_core.messages import AIMessage

from haru.models.calls import CALL_EXTRAS
from haru.models.failures import ModelFailure

_OF_A_REPLY = ("reasoning_content", "reasoning_details", "extra_content")
_UNSIGNED = {"google": {"thought_signature": "skip_thought_signature_validator"}}


def keep(reply: AIMessage, raw: dict[str, Any], model: str) -> None:
    """Copy them from the server's JSON to the message, so that they are stored with it."""
    of_reply = {name: raw[name] for name in _OF_A_REPLY if raw.get(name) is not None}
    calls = raw.get("tool_calls") or []
    of_calls = {call["id"]: call["extra_content"] for call in calls if call.get("extra_content")}
    if of_reply or of_calls:
        reply.additional_kwargs |= {"extras_for": model, "extras": of_reply, CALL_EXTRAS: of_calls}


def send_back(message: AIMessage, sent: dict[str, Any], model: str, demanded: Collection[str]) -> None:
    """Add them to the outgoing JSON. What code or another model wrote gets a blank, if one is demanded."""
    kept, calls = message.additional_kwargs, sent.get("tool_calls", [])
    if kept.get("extras_for") == model:
        sent |= kept["extras"]
        for call in calls:
            if extra := kept[CALL_EXTRAS].get(call["id"]):
                call["extra_content"] = extra
    if "reasoning_content" in demanded:
        sent.setdefault("reasoning_content", "")
    if "thought_signature" in demanded and calls:
        calls[0].setdefault("extra_content", _UNSIGNED)


def demanded_in(failure: ModelFailure) -> set[str]:
    """The fields that a refusal speaks of. Nothing else tells which server is behind an address."""
    said = str(failure.values["detail"]) if failure.key == "models.failure.refused" else ""
    return {name for name in ("reasoning_content", "thought_signature") if name in said}
