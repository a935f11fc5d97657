"""The shop's tools with English descriptions, for an English conversation."""

import tomllib
from copy import copy
from functools import lru_cache
from pathlib import Path
from typing import Any, cast

from langchain_core.tools import BaseTool, StructuredTool
from pydantic import BaseModel, create_model

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def in_english(tool: BaseTool) -> BaseTool:
    """A copy, described by `english.toml`. A tool of your own stays as you wrote it."""
    ours = isinstance(tool, StructuredTool) and tool.func.__module__.startswith("haru.agents.tools.")
    if not (ours and isinstance(tool, StructuredTool) and tool.name in _WORDS["tool"]):
        return tool
    return StructuredTool(
        name=tool.name,
        description=tool.description
        if (tool.metadata or {}).get("redescribed")
        else _WORDS["tool"][tool.name],
        args_schema=_schema(tool.name, cast(Any, tool.args_schema), tuple(tool.args)),
        func=tool.func,
        metadata=tool.metadata,
    )


@lru_cache(maxsize=64)  # making these took longer than building the graph that uses them
def _schema(tool: str, schema: Any, arguments: tuple[str, ...]) -> type[BaseModel]:
    fields: dict[str, Any] = {}
    for name in arguments:
        field = copy(schema.model_fields[name])
        field.description = _WORDS["argument"].get(name, field.description)
        fields[name] = (field.annotation, field)
    return cast(type[BaseModel], create_model(tool, __base__=schema, **fields))
