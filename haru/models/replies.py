"""Whether a model's reply can be used. Services report most bad replies as successes."""

from langchain_core.messages import AIMessage

from haru.models.failures import ModelFailure, why_empty


def fault_in(reply: AIMessage) -> ModelFailure | None:
    """Why the reply is empty, cut off, blocked or malformed. None for a good one."""
    return None if reply.tool_calls or reply.text.strip() else why_empty(reply)
