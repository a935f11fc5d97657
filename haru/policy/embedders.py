"""An embedding service, as the index sees it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from langchain_core.embeddings import Embeddings

OFFLINE = "offline"


@dataclass(frozen=True)
class RemoteEmbedder:
    name: str  # stored with the index, which is only ever searched by an embedder of the same name
    embeddings: "Embeddings"
