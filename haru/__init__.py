"""Haru: a dashboard for teaching and demonstrating multi-agent systems."""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from haru.agents.context import TurnContext
    from haru.agents.team.specialist import Specialist
    from haru.agents.tools.calling import writes

__all__ = ["Specialist", "TurnContext", "writes"]
_HOMES = {
    "TurnContext": "haru.agents.context",
    "Specialist": "haru.agents.team.specialist",
    "writes": "haru.agents.tools.calling",
}


def __getattr__(name: str) -> Any:
    """These need LangChain, which takes seconds to import, so they load when first asked for."""
    if name not in _HOMES:
        raise AttributeError(f"module 'haru' has no attribute {name!r}")
    return getattr(import_module(_HOMES[name]), name)
