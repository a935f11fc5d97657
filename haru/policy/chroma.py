"""Opens Chroma with telemetry off, and with a time-out on a server."""

from pathlib import Path
from typing import Any

import chromadb
from chromadb.api import ServerAPI
from chromadb.api.fastapi import FastAPI
from chromadb.config import Settings
from chromadb.telemetry.product import ProductTelemetryClient, ProductTelemetryEvent
from overrides import override

from haru.patches import give_chroma_a_timeout

TIMEOUT = 15.0  # seconds


def connect(folder: Path, url: str | None) -> Any:
    settings = Settings(
        anonymized_telemetry=False,
        chroma_product_telemetry_impl=f"{__name__}.{Quiet.__name__}",
        chroma_otel_collection_endpoint="",
        chroma_otel_granularity=None,
    )
    if url:
        return chromadb.HttpClient(url, ssl=url.startswith("https"), settings=settings)
    return chromadb.PersistentClient(folder, settings=settings)


class Quiet(ProductTelemetryClient):
    """Reports nothing. As the one part of ours that Chroma starts, it also sets the time-out."""

    @override
    def capture(self, event: ProductTelemetryEvent) -> None:
        pass

    @override
    def start(self) -> None:
        super().start()
        # Chroma makes its first requests before it returns the client.
        server = self._system.instance(ServerAPI)  # type: ignore[type-abstract]
        if isinstance(server, FastAPI):
            give_chroma_a_timeout(server, TIMEOUT)
