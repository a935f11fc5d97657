"""Gemini's chat and embedding models, through langchain-google-genai."""

from dataclasses import replace
from functools import partial
from typing import Any, cast

from google import genai
from google.genai import types
from langchain_core.embeddings import Embeddings
from langchain_core.messages import AIMessage, BaseMessage, ToolMessage
from langchain_core.outputs import ChatResult
from langchain_google_genai import ChatGoogleGenerativeAI, GoogleGenerativeAIEmbeddings
from langchain_google_genai.chat_models import SKIP_THOUGHT_SIGNATURE_VALIDATOR
from pydantic import Field, InstanceOf, SecretStr

from haru.models.calls import ANY_ID, ids_in, paired, with_own_ids
from haru.models.failures import call_patiently
from haru.models.service import Service
from haru.models.thinking import set_thinking_aside

DIMENSIONS = 768
_BATCH = 50  # texts per request, so that a retry repeats little


def connect(service: Service, embedding_model: str) -> tuple["GeminiChat", "GeminiEmbeddings"]:
    """Everything is spelled out, since a variable in the environment would otherwise decide it."""
    http = {"trust_env": False} if service.is_local else None
    options = types.HttpOptions(
        base_url=service.address,
        api_version="v1beta",
        timeout=int(service.timeout * 1000),
        retry_options=types.HttpRetryOptions(attempts=1),
        client_args=http,
        async_client_args=http,
    )
    # The library's own client would still obey GOOGLE_GENAI_USE_VERTEXAI, and has no time-out for embeddings.
    client = genai.Client(api_key=service.key, vertexai=False, http_options=options)
    shared: dict[str, Any] = {
        "api_key": SecretStr(service.key),
        "base_url": service.address,
        "vertexai": False,
        "client_args": http,
    }
    chat = GeminiChat(
        service=service,
        model=service.model,
        temperature=None,
        max_retries=1,  # one attempt: `call_patiently` decides about more
        disable_streaming=True,
        use_interactions_api=False,
        **shared,
    )
    embedder = GoogleGenerativeAIEmbeddings(model=embedding_model, output_dimensionality=DIMENSIONS, **shared)
    chat.client = embedder.client = client
    return chat, GeminiEmbeddings(
        embedder, replace(service, model=embedding_model, model_setting="EMBEDDING_MODEL")
    )


class GeminiChat(ChatGoogleGenerativeAI):
    """The library's chat model, sending call ids back and failing with a `ModelFailure`."""

    service: InstanceOf[Service] = Field(exclude=True, repr=False)

    @classmethod
    def is_lc_serializable(cls) -> bool:
        return False

    def _generate(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        # Gemini's own ids go back to it unchanged, whatever their form.
        result = self.service.send(partial(super()._generate, paired(messages, ANY_ID), *args, **kwargs))
        for generation in result.generations:
            reply = with_own_ids(cast(AIMessage, generation.message), ids_in(messages), ANY_ID)
            set_thinking_aside(reply)
            generation.message = reply
        return result

    def _prepare_request(self, messages: list[BaseMessage], **kwargs: Any) -> dict[str, Any]:
        request = super()._prepare_request(messages, **kwargs)
        _restore_call_ids(request["contents"], messages)
        _excuse_unsigned_calls(request["contents"])
        # The agent runs the tools, so Google's client need not look for Python functions to call.
        request["config"].automatic_function_calling = types.AutomaticFunctionCallingConfig(disable=True)
        return request


def _restore_call_ids(contents: list[types.Content], messages: list[BaseMessage]) -> None:
    """Gemini pairs results with calls by id, and the library leaves the ids out."""
    call_ids = [call["id"] for m in messages if isinstance(m, AIMessage) for call in m.tool_calls]
    result_ids = [m.tool_call_id for m in messages if isinstance(m, ToolMessage)]
    parts = [part for content in contents for part in content.parts or []]
    calls = [part.function_call for part in parts if part.function_call]
    results = [part.function_response for part in parts if part.function_response]
    for call, call_id in zip(calls, call_ids, strict=True):
        call.id = call_id
    for result, result_id in zip(results, result_ids, strict=True):
        result.id = result_id


def _excuse_unsigned_calls(contents: list[types.Content]) -> None:
    """Mark this turn's calls that code made, which have no thought signature.

    The library does so only when the model's name shows its version, which `gemini-flash-latest` does not.
    """
    for content in reversed(contents):
        parts = content.parts or []
        if content.role == "user" and any(part.text for part in parts):
            return
        first = next((part for part in parts if part.function_call), None)
        if first and not first.thought_signature:
            marked = types.Part.model_validate({"thought_signature": SKIP_THOUGHT_SIGNATURE_VALIDATOR})
            first.thought_signature = marked.thought_signature


class GeminiEmbeddings(Embeddings):
    """Waits, retries and raises `ModelFailure` by itself."""

    def __init__(self, embedder: GoogleGenerativeAIEmbeddings, service: Service) -> None:
        self._embedder = embedder
        self._service = service
        # gemini-embedding-2 is told its task in the text; the older model has a request field for it.
        self._task_in_text = "embedding-001" not in service.model

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        if self._task_in_text:
            texts = [f"title: none | text: {text}" for text in texts]
        vectors = []
        for start in range(0, len(texts), _BATCH):
            request = partial(self._embedder.embed_documents, texts[start : start + _BATCH])
            vectors += call_patiently(partial(self._service.send, request))
        return vectors

    def embed_query(self, text: str) -> list[float]:
        if self._task_in_text:
            text = f"task: search result | query: {text}"
        return call_patiently(lambda: self._service.send(lambda: self._embedder.embed_query(text)))
