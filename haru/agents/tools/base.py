"""Turns a plain function into a tool that a model can call, that is traced, and that never raises."""

import inspect
import json
import logging
from collections.abc import Callable
from typing import Any

from langchain_core.tools import StructuredTool
from pydantic import ConfigDict, ValidationError, create_model

from haru.agents.context import TurnContext, current_turn
from haru.trace import ToolCall
from haru.wording import HaruError, Lang, say

Result = dict[str, Any]

# These stay in the artifact, for code and the offline model. An LLM would only pay tokens for them.
_ARTIFACT_ONLY = {"keywords", "product_category", "verdict", "score", "product_id"}


class Tool:
    def __init__(self, function: Callable[..., Result], writes: bool) -> None:
        self.function = function
        self.writes = writes
        self.name = function.__name__
        self.description = inspect.getdoc(function) or ""
        self.parameters = list(inspect.signature(function).parameters.values())[1:]  # all but the turn
        fields: dict[str, Any] = {
            p.name: (p.annotation, ... if p.default is p.empty else p.default) for p in self.parameters
        }
        config = ConfigDict(coerce_numbers_to_str=True)
        self.arguments = create_model(self.name, __config__=config, **fields)
        self.for_langchain = StructuredTool(
            name=self.name,
            description=self.description,
            args_schema=self.arguments.model_json_schema(),
            func=self._answer_the_model,
            response_format="content_and_artifact",
        )

    def run(self, turn: TurnContext, args: dict[str, Any], *, by_code: bool = False) -> Result:
        with turn.trace.span(
            ToolCall(name=self.name, args=args, writes=self.writes, by_code=by_code)
        ) as call:
            call.result = self._attempt(turn, args)
            return call.result

    def _attempt(self, turn: TurnContext, args: dict[str, Any]) -> Result:
        try:
            checked = self.arguments.model_validate(args)
        except ValidationError as error:
            names = ", ".join(str(problem["loc"][0]) for problem in error.errors())
            reason = say("agents.bad_arguments", turn.lang, names=names)
            return {"ok": False, "reason": reason, "verdict": "bad_arguments"}
        try:
            return self.function(turn, **dict(checked))
        except Exception as error:
            turn.failure = as_failure(error)
            return {"ok": False, "reason": turn.failure.message(turn.lang), "verdict": "failed"}

    def _answer_the_model(self, **args: Any) -> tuple[str, Result]:
        turn = current_turn()
        result = self.run(turn, args)
        return as_text(result, turn.lang), result


def reads(function: Callable[..., Result]) -> Tool:
    return Tool(function, writes=False)


def writes(function: Callable[..., Result]) -> Tool:
    return Tool(function, writes=True)


def as_text(result: Result, lang: Lang) -> str:
    """A result as the model reads it."""

    def trimmed(value: Any) -> Any:
        if isinstance(value, dict):
            return {key: trimmed(inner) for key, inner in value.items() if wanted(key, inner)}
        return [trimmed(item) for item in value] if isinstance(value, list) else value

    def wanted(key: str, value: Any) -> bool:
        return value is not None and key not in _ARTIFACT_ONLY and (lang == "en" or not key.endswith("_en"))

    return json.dumps(trimmed(result), ensure_ascii=False, separators=(",", ":"))


def as_failure(error: Exception) -> HaruError:
    """An expected failure as it is; any other is logged for whoever runs Haru, and named for the user."""
    if isinstance(error, HaruError):
        return error
    logging.getLogger("haru").error("A turn failed", exc_info=error)
    return HaruError("agents.unexpected", cause=type(error).__name__)
