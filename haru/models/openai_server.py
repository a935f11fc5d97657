"""Any server that speaks OpenAI's chat completions: Ollama, llama.cpp, vLLM and the like."""

from functools import partial
from typing import Any

from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.outputs import ChatResult
from langchain_openai import ChatOpenAI
from pydantic import Field, InstanceOf, SecretStr

from haru.models.service import Service


def connect(service: Service) -> "ServerChat":
    return ServerChat(
        service=service,
        model=service.model,
        base_url=service.address,
        # Given no key, the client would send this server the OPENAI_API_KEY of the environment.
        api_key=SecretStr(service.key or "none"),
        timeout=service.timeout,
        max_retries=0,  # `call_patiently` decides
        disable_streaming=True,
        use_responses_api=False,
    )


class ServerChat(ChatOpenAI):
    """The library's chat model, failing with a `ModelFailure`."""

    service: InstanceOf[Service] = Field(exclude=True, repr=False)

    @classmethod
    def is_lc_serializable(cls) -> bool:
        return False

    def _generate(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        plain = [_as_plain_text(message) for message in messages]
        return self.service.send(partial(super()._generate, plain, *args, **kwargs))


def _as_plain_text(message: BaseMessage) -> BaseMessage:
    """A conversation begun on Gemini holds blocks and signatures that mean nothing to another server."""
    if isinstance(message, AIMessage):
        return AIMessage(str(message.text), tool_calls=message.tool_calls)
    return message
