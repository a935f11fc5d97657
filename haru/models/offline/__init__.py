"""The offline model: plays every agent with rules instead of an LLM. See docs/offline-model.md."""

from haru.models.offline.model import OfflineModel

__all__ = ["OfflineModel"]
