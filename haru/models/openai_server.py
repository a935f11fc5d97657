"""Any server that speaks OpenAI's chat completions: Ollama, llama.cpp, vLLM and the like."""

import json
from functools import partial
from typing import Any, cast

import openai
from langchain_core.language_models import LanguageModelInput
from langchain_core.messages import AIMessage, BaseMessage
from langchain_core.messages.tool import invalid_tool_call, tool_call
from langchain_core.outputs import ChatGeneration, ChatResult
from langchain_openai import ChatOpenAI
from pydantic import Field, InstanceOf, PrivateAttr, SecretStr

from haru.models import extras
from haru.models.calls import PORTABLE_ID, ids_in, new_id, paired, with_own_ids
from haru.models.diagnosis import ErrorInBody
from haru.models.failures import ModelFailure
from haru.models.service import Service
from haru.models.thinking import set_thinking_aside, split_thinking

Json = dict[str, Any]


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
        **(_without_proxy() if service.is_local else {}),
    )


def _without_proxy() -> Json:
    return {
        "openai_proxy": None,
        "http_client": openai.DefaultHttpxClient(trust_env=False),
        "http_async_client": openai.DefaultAsyncHttpxClient(trust_env=False),
    }


class ServerChat(ChatOpenAI):
    """The library's chat model, tidying requests and replies, and failing with a `ModelFailure`."""

    service: InstanceOf[Service] = Field(exclude=True, repr=False)
    _demanded: frozenset[str] = PrivateAttr(default=frozenset())  # extras that every call must carry

    @classmethod
    def is_lc_serializable(cls) -> bool:
        return False

    def _generate(self, messages: list[BaseMessage], *args: Any, **kwargs: Any) -> ChatResult:
        demanded = self._demanded
        try:
            result = self.service.send(partial(super()._generate, messages, *args, **kwargs))
        except ModelFailure as failure:
            if newly := extras.demanded_in(failure) - demanded:
                self._demanded = demanded | newly
                return self._generate(messages, *args, **kwargs)
            if failure.key != "models.failure.unreadable_call":
                raise
            # The model's fault and not the server's, so it is handed on as a bad reply.
            bad = AIMessage("", response_metadata={"unreadable_call": failure.values["detail"]})
            return ChatResult(generations=[ChatGeneration(message=bad)])
        for generation in result.generations:
            generation.message = with_own_ids(
                cast(AIMessage, generation.message), ids_in(messages), PORTABLE_ID
            )
        return result

    def _get_request_payload(self, input_: LanguageModelInput, **kwargs: Any) -> Json:
        messages = paired(self._convert_input(input_).to_messages(), PORTABLE_ID)
        payload = super()._get_request_payload([_as_plain_text(m) for m in messages], **kwargs)
        for message, sent in zip(messages, payload["messages"], strict=True):
            if isinstance(message, AIMessage):
                extras.send_back(message, sent, self.service.model, self._demanded)
        return payload

    def _create_chat_result(
        self, response: Json | openai.BaseModel, generation_info: Json | None = None
    ) -> ChatResult:
        if isinstance(response, openai.BaseModel):
            response = response.model_dump(warnings=False)
        if not isinstance(response, dict) or not (
            response.get("error") or response.get("choices") is not None
        ):
            raise ValueError("the reply is not a chat completion")
        choice = (response.get("choices") or [{}])[0]
        if error := response.get("error") or choice.get("error"):
            raise ErrorInBody(error)

        raw = choice.get("message") or {}
        without_calls = {**choice, "message": {**raw, "role": "assistant", "tool_calls": None}}
        result = super()._create_chat_result({**response, "choices": [without_calls]}, generation_info)
        reply = cast(AIMessage, result.generations[0].message)
        _add_calls(reply, raw.get("tool_calls") or [])
        extras.keep(reply, raw, self.service.model)
        set_thinking_aside(reply, str(raw.get("reasoning_content") or raw.get("reasoning") or ""))
        return result


def _add_calls(reply: AIMessage, calls: list[Json]) -> None:
    """The library's own reader raises on arguments that are no JSON object, or that come already parsed."""
    for place, call in enumerate(calls):
        if not isinstance(call.get("id"), str) or call["id"] in [other["id"] for other in calls[:place]]:
            call["id"] = new_id()
        function = call.get("function") or {}
        name, written = function.get("name"), function.get("arguments") or {}
        try:
            args = json.loads(written, strict=False) if isinstance(written, str) else written
        except ValueError:
            args = written
        if name and (args is None or isinstance(args, dict)):
            reply.tool_calls.append(tool_call(name=name, args=args or {}, id=call["id"]))
        else:
            reply.invalid_tool_calls.append(invalid_tool_call(name=name, args=str(written), id=call["id"]))


def _as_plain_text(message: BaseMessage) -> BaseMessage:
    """A conversation begun on Gemini holds blocks and signatures that mean nothing to another server."""
    if isinstance(message, AIMessage):
        return AIMessage(split_thinking(str(message.text))[0], tool_calls=message.tool_calls)
    return message
