"""Keeps a model's thinking out of its answer."""

import re

from langchain_core.messages import AIMessage

_OPEN = r"(?:<(?:think|thinking|thought)>|\[THINK\])"
_CLOSE = r"(?:</(?:think|thinking|thought)>|\[/THINK\])"
# Either tag may be missing: some chat templates write the opening one, and a reply can be cut off.
_THOUGHT = re.compile(rf"{_OPEN}(.*?)(?:{_CLOSE}|\Z)", re.DOTALL | re.IGNORECASE)
_UNOPENED = re.compile(rf"(.*){_CLOSE}", re.DOTALL | re.IGNORECASE)


def split_thinking(text: str) -> tuple[str, str]:
    """The answer and the thinking."""
    thoughts, answer = _THOUGHT.findall(text), _THOUGHT.sub("", text)
    if unopened := _UNOPENED.match(answer):
        thoughts, answer = [unopened[1], *thoughts], answer[unopened.end() :]
    return (answer.strip(), _joined(thoughts)) if thoughts else (text, "")


def set_thinking_aside(reply: AIMessage, sent_apart: str = "") -> None:
    """Move it from the content to `response_metadata["thinking"]`, where the trace finds it."""
    answer, thinking = split_thinking(str(reply.text))
    if answer != reply.text:
        reply.content = answer
    if thinking := _joined([sent_apart, thinking]):
        reply.response_metadata["thinking"] = thinking


def _joined(thoughts: list[str]) -> str:
    return "\n\n".join(filter(None, map(str.strip, thoughts)))
