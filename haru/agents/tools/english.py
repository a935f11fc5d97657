"""The shop's tools with English descriptions, for an English conversation."""

import tomllib
from copy import copy
from pathlib import Path
from typing import Any

from langchain_core.tools import BaseTool, StructuredTool
from pydantic import create_model

_WORDS = tomllib.loads(Path(__file__).with_suffix(".toml").read_text(encoding="utf-8"))


def in_english(tool: BaseTool) -> BaseTool:
    """A copy, described by `english.toml`. A tool of your own stays as you wrote it."""
    ours = isinstance(tool, StructuredTool) and tool.func.__module__.startswith("haru.agents.tools.")
    if not (ours and isinstance(tool, StructuredTool) and tool.name in _WORDS["tool"]):
        return tool
    schema: Any = tool.args_schema
    fields: dict[str, Any] = {}
    for name in tool.args:
        field = copy(schema.model_fields[name])
        field.description = _WORDS["argument"].get(name, field.description)
        fields[name] = (field.annotation, field)
    return StructuredTool(
        name=tool.name,
        description=tool.description
        if (tool.metadata or {}).get("redescribed")
        else _WORDS["tool"][tool.name],
        args_schema=create_model(tool.name, __base__=schema, **fields),
        func=tool.func,
        metadata=tool.metadata,
    )
