"""Which model answers. Naming it is cheap; building it loads the provider's client."""

from __future__ import annotations

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field
from functools import lru_cache
from typing import TYPE_CHECKING

from haru.models.failures import ModelFailure
from haru.models.service import Service
from haru.settings import ModelKind, Settings

if TYPE_CHECKING:
    from langchain_core.embeddings import Embeddings
    from langchain_core.language_models import BaseChatModel

GOOGLE = "https://generativelanguage.googleapis.com"
_GOOGLES_SHORTEST_TIMEOUT = 10  # seconds; it is reported to refuse a shorter deadline


@dataclass(frozen=True)
class ModelName:
    kind: ModelKind
    name: str
    custom_endpoint: bool = False  # reached at an address from the settings, so not known to be Google's


@dataclass(frozen=True, eq=False)
class Model:
    kind: ModelKind
    name: str
    chat: BaseChatModel = field(repr=False)
    embeddings: Embeddings | None = field(default=None, repr=False)  # None: search stays on this machine
    embedding_name: str | None = None
    custom_endpoint: bool = False


def name_model(settings: Settings, kind: ModelKind | None = None, key: str | None = None) -> ModelName:
    """What `choose_model` would build, without building it."""
    kind = kind or ("gemini" if key and key.strip() else settings.model_kind)
    if kind == "gemini":
        return ModelName(kind, settings.gemini_model, settings.gemini_base_url not in (None, GOOGLE))
    if kind == "openai":
        return ModelName(kind, settings.openai_model or "", custom_endpoint=True)
    return ModelName(kind, "offline")


def choose_model(
    settings: Settings, kind: ModelKind | None = None, key: str | None = None, seed: int | None = None
) -> Model:
    """The model of that kind, or the one the settings ask for. The same choice gives the same object.

    `key` is a visitor's own Gemini key and is used for Gemini alone. `seed` varies the offline model.
    """
    named = name_model(settings, kind, key)
    if named.kind == "gemini":
        return _gemini(named, _gemini_service(settings, key), settings.embedding_model)
    if named.kind == "openai":
        return _openai(named, _openai_service(settings))
    return _offline(named, seed)


def _gemini_service(settings: Settings, pasted: str | None) -> Service:
    key = (pasted or "").strip()
    if not key and settings.google_api_key:
        key = settings.google_api_key.get_secret_value()
    if not key:
        raise ModelFailure("models.failure.no_key")
    address = settings.gemini_base_url or GOOGLE
    return Service(
        address=address,
        key=key,
        key_setting="GOOGLE_API_KEY",
        model=settings.gemini_model,
        model_setting="GEMINI_MODEL",
        timeout=max(settings.timeout, _GOOGLES_SHORTEST_TIMEOUT) if address == GOOGLE else settings.timeout,
        requests_per_minute=settings.requests_per_minute,
    )


def _openai_service(settings: Settings) -> Service:
    if not (settings.openai_base_url and settings.openai_model):
        raise ModelFailure("models.failure.no_server")
    return Service(
        address=settings.openai_base_url,
        key=settings.openai_api_key.get_secret_value() if settings.openai_api_key else "",
        key_setting="HARU_OPENAI_API_KEY",
        model=settings.openai_model,
        model_setting="HARU_OPENAI_MODEL",
        timeout=settings.timeout,
        requests_per_minute=settings.requests_per_minute,
    )


@lru_cache(maxsize=64)
def _gemini(named: ModelName, service: Service, embedding_model: str) -> Model:
    from haru.models.gemini import connect

    with _proxy_explained():
        chat, embeddings = connect(service, embedding_model)
    return Model(named.kind, named.name, chat, embeddings, embedding_model, named.custom_endpoint)


@lru_cache(maxsize=4)
def _openai(named: ModelName, service: Service) -> Model:
    from haru.models.openai_server import connect

    with _proxy_explained():
        return Model(named.kind, named.name, connect(service), custom_endpoint=named.custom_endpoint)


@contextmanager
def _proxy_explained() -> Iterator[None]:
    """The HTTP client reads the proxy variables as it is built, and fails on a kind that it cannot use."""
    try:
        yield
    except (ImportError, ValueError) as error:
        if "proxy" not in str(error).lower():
            raise
        raise ModelFailure("models.failure.proxy") from None


@lru_cache(maxsize=64)
def _offline(named: ModelName, seed: int | None) -> Model:
    from haru.models.offline import OfflineModel

    return Model(named.kind, named.name, OfflineModel(seed=seed))
