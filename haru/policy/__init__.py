"""Policy documents, cut into articles and searched through Chroma, which loads only when first needed."""

from haru.policy.chunks import Chunk, Splitting
from haru.policy.embedders import RemoteEmbedder
from haru.policy.index import PolicyIndex, Status
from haru.policy.library import Document
from haru.policy.ranking import Hit
from haru.policy.store import PolicyStore

__all__ = ["Chunk", "Document", "Hit", "PolicyIndex", "PolicyStore", "RemoteEmbedder", "Splitting", "Status"]
