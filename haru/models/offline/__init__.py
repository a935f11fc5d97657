"""The offline model: rules and small classifiers play every agent, not an LLM. See docs/offline-model.md."""

from haru.models.offline.model import OfflineModel, warm_up

__all__ = ["OfflineModel", "warm_up"]
