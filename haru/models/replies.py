"""Whether a model's reply can be used. Services report most bad replies as successes."""

import re

from langchain_core.messages import AIMessage

from haru.models.failures import ModelFailure

_BLOCKED = {"SAFETY", "PROHIBITED_CONTENT", "BLOCKLIST", "SPII", "RECITATION", "CONTENT_FILTER"}
_MALFORMED = {"MALFORMED_FUNCTION_CALL", "UNEXPECTED_TOOL_CALL", "TOO_MANY_TOOL_CALLS"}
_CUT_OFF = {"MAX_TOKENS", "LENGTH", "MODEL_LENGTH"}
# For each fault but an empty reply, a finish reason that gives it again.
FINISH_REASONS = {
    "models.failure.blocked": "SAFETY",
    "models.failure.cut_off": "MAX_TOKENS",
    "models.failure.malformed": "MALFORMED_FUNCTION_CALL",
    "models.failure.unreadable_call": "MALFORMED_FUNCTION_CALL",
}

# How the model families mark a call. It shows in the text when the server fails to read it.
_CALL_MARKUP = re.compile(
    r"<\W{0,2}(?:tool.call|function.call|function=|python_tag)|\[TOOL_CALLS\]|```tool_c|\bdefault_api[.:]",
    re.IGNORECASE,
)
_NAME = re.compile(r"""[{,]\s*["'](?:name|tool|tool_name|function|action)["']\s*:\s*["']([\w.]+)""", re.ASCII)
_ARGUMENTS = re.compile(r"""[{,]\s*["'](?:arguments|parameters|args|(?:action_|tool_)?input)["']\s*:""")
_ONLY_A_NAME = re.compile(r"""\W*(?:json\s*)?\{\s*["']name["']\s*:\s*["']\w+_\w+["']\s*\}\W*""", re.ASCII)


def fault_in(reply: AIMessage) -> ModelFailure | None:
    """Why the reply is blocked, cut off, malformed or empty. None for a good one."""
    metadata = reply.response_metadata
    reason = str(metadata.get("finish_reason") or "").upper()
    prompt_blocked = (metadata.get("prompt_feedback") or {}).get("block_reason")
    if prompt_blocked or reason in _BLOCKED or reply.additional_kwargs.get("refusal"):
        return ModelFailure("models.failure.blocked")
    if reason in _CUT_OFF:
        return ModelFailure("models.failure.cut_off")
    if said := metadata.get("unreadable_call"):
        return ModelFailure("models.failure.unreadable_call", detail=said)
    if reason in _MALFORMED or reply.invalid_tool_calls or _writes_a_call(reply):
        return ModelFailure("models.failure.malformed")
    if not reply.tool_calls and not reply.text.strip():
        return ModelFailure("models.failure.empty")
    return None


def _writes_a_call(reply: AIMessage) -> bool:
    """Whether the text holds a call that was not also made properly."""
    text = reply.text
    names = set(_NAME.findall(text))
    if _CALL_MARKUP.search(text) or (names and _ARGUMENTS.search(text)) or _ONLY_A_NAME.fullmatch(text):
        return not names or not names <= {call["name"] for call in reply.tool_calls}
    return False
