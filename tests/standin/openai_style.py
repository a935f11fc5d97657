"""A stand-in for a server with OpenAI's `/v1/chat/completions`."""

import json
import re
import uuid

from tests.standin.player import Prompt
from tests.standin.server import Response, StandIn

MODEL = "stand-in-7b"


def error(status, message, code=None, headers=()):
    return Response({"error": {"message": message, "code": code}}, status, headers)


def reply(message, finish="stop", sent=10):
    written = len(json.dumps(message, ensure_ascii=False)) // 3
    choice = {"index": 0, "message": {"role": "assistant", **message}, "finish_reason": finish}
    usage = {"prompt_tokens": sent, "completion_tokens": written, "total_tokens": sent + written}
    return Response(
        {"id": "c", "object": "chat.completion", "model": MODEL, "choices": [choice], "usage": usage}
    )


def tool_call(name, arguments):
    return {
        "id": uuid.uuid4().hex[:9],
        "type": "function",
        "function": {"name": name, "arguments": arguments},
    }


class OpenAIStandIn(StandIn):
    """As strict about calls as Mistral. With a `context`, it drops old messages as Ollama does."""

    def __init__(self, key=None, context=None, **options):
        super().__init__(**options)
        self.key = key  # like most local servers, it asks for none unless given one
        self.context = context  # tokens, at four characters each

    @property
    def environment(self):
        """The settings that point Haru here."""
        return {"HARU_OPENAI_BASE_URL": f"{self.url}/v1", "HARU_OPENAI_MODEL": MODEL}

    def read(self, path, body):
        messages = body["messages"]
        opening = max(i for i, message in enumerate(messages) if message["role"] == "user")
        names = {call["id"]: call["function"]["name"] for m in messages for call in m.get("tool_calls", [])}
        results = [message for message in messages[opening:] if message["role"] == "tool"]
        return Prompt(
            tools={tool["function"]["name"] for tool in body.get("tools", [])},
            message=messages[opening]["content"],
            results=[(names.get(result["tool_call_id"]), result["content"]) for result in results],
        )

    def respond(self, request):
        given = request.headers["Authorization"].removeprefix("Bearer ")
        if self.key and given != self.key:
            return error(401, f"Incorrect API key provided: {given}", "invalid_api_key")
        if request.path != "/v1/chat/completions" or request.body["model"] != MODEL:
            return error(404, "model not found")
        messages = request.body["messages"]
        if objection := _objection(messages):
            return error(400, objection)
        while self.context and len(messages) > 1 and _tokens(messages) > self.context:
            messages = messages[1:]
        move, sent = (
            self.player(request.prompt),
            _tokens(messages) if self.context else request.characters // 3,
        )
        if isinstance(move, str):
            return reply({"content": move}, sent=sent)
        calls = [tool_call(name, json.dumps(args, ensure_ascii=False)) for name, args in move]
        return reply({"content": None, "tool_calls": calls}, "tool_calls", sent)


def _tokens(messages):
    return sum(len(message["content"] or "") for message in messages) // 4 + 1


def _objection(messages):
    awaited, seen = [], set()
    for message in messages:
        if isinstance(message["content"], list):
            return "content must be a string"
        if message["role"] == "tool":
            if message["tool_call_id"] not in awaited:
                return "A message with role 'tool' must answer a call."
            awaited.remove(message["tool_call_id"])
            continue
        if awaited:
            break
        awaited = [call["id"] for call in message.get("tool_calls", [])]
        if not awaited and not message["content"]:
            return "A message must have content or tool_calls."
        for id_ in awaited:
            if id_ in seen or not re.fullmatch(r"[a-zA-Z0-9]{9}", id_ or ""):
                return f"Tool call id was {id_} but must be unique, of 9 letters or digits."
            seen.add(id_)
    return "Each call needs a result." if awaited else None
