"""Answers the stock Gemini classes on this machine, in their protocol. It is not Gemini."""

import json
import secrets
import threading
from collections.abc import Callable, Iterator
from functools import cache
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from typing import Any

from langchain_core.embeddings import Embeddings
from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, SystemMessage, ToolCall, ToolMessage

from haru.trace.callbacks import unwatched
from haru.wording import HaruError

Json = dict[str, Any]


class Loopback(ThreadingTCPServer):
    """The model and the embedder are made at the first request that needs them."""

    daemon_threads = True
    request_queue_size = 64

    def __init__(
        self, name: str, chat: Callable[[], BaseChatModel], embeddings: Callable[[], Embeddings]
    ) -> None:
        super().__init__(("127.0.0.1", 0), _Handler)
        self.name, self._chat, self._embeddings = name, cache(chat), cache(embeddings)
        self.url = f"http://127.0.0.1:{self.server_address[1]}"
        self.key = f"not-a-key-{secrets.token_hex(8)}"  # other users of this machine get no answer
        threading.Thread(target=self.serve_forever, name="haru-loopback", daemon=True).start()

    def handle_error(self, request: Any, client_address: Any) -> None:
        """A client that hangs up is no news for the script's terminal."""

    def answer(self, method: str, body: Json) -> Json:
        if method in ("generateContent", "streamGenerateContent"):
            return self._generate(body)
        if method == "batchEmbedContents":
            return {"embeddings": [{"values": self._embed(request)} for request in body["requests"]]}
        raise HaruError("workbench.loopback.unsupported", what=method)

    def _generate(self, body: Json) -> Json:
        options = body.get("generationConfig") or {}
        if options.get("responseMimeType") == "application/json":
            raise HaruError("workbench.loopback.unsupported", what="with_structured_output")
        tools = [
            _tool(one) for group in body.get("tools", []) for one in group.get("functionDeclarations", [])
        ]
        with unwatched():
            reply = (self._chat().bind_tools(tools) if tools else self._chat()).invoke(list(_messages(body)))
        parts: list[Json] = [{"text": str(reply.text)}] if reply.text or not reply.tool_calls else []
        parts += [{"functionCall": {"name": call["name"], "args": call["args"]}} for call in reply.tool_calls]
        candidate = {"content": {"role": "model", "parts": parts}, "finishReason": "STOP"}
        return {"candidates": [candidate], "modelVersion": self.name}

    def _embed(self, request: Json) -> list[float]:
        text, embeddings = _text(request["content"]), self._embeddings()
        is_query = request.get("taskType") in ("RETRIEVAL_QUERY", "QUESTION_ANSWERING")
        return embeddings.embed_query(text) if is_query else embeddings.embed_documents([text])[0]


class _Handler(BaseHTTPRequestHandler):
    server: Loopback
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self) -> None:
        method = self.path.partition("?")[0].rpartition(":")[2]
        try:
            raw = self.rfile.read(int(self.headers.get("Content-Length", 0)))
            if self.headers.get("x-goog-api-key") != self.server.key:
                raise HaruError("workbench.loopback.other_key")
            status, answer = 200, self.server.answer(method, json.loads(raw))
        except Exception as error:  # always 400, which the client does not try again
            cause = error if isinstance(error, HaruError) else repr(error)
            message = str(HaruError("workbench.loopback.failed", cause=cause))
            status, answer = 400, {"error": {"code": 400, "status": "INVALID_ARGUMENT", "message": message}}
        streams = status == 200 and method.startswith("stream")
        content = (f"data: {json.dumps(answer)}\n\n" if streams else json.dumps(answer)).encode()
        self.send_response(status)
        self.send_header("Content-Type", "text/event-stream" if streams else "application/json")
        self.send_header("Content-Length", str(len(content)))
        self.end_headers()
        self.wfile.write(content)

    def log_message(self, format: str, *args: Any) -> None:
        pass


def _messages(body: Json) -> Iterator[BaseMessage]:
    """The stock class sends no call ids, so a result belongs to the first open call of its name."""
    if prompt := _text(body.get("systemInstruction") or {}):
        yield SystemMessage(prompt)
    waiting: list[ToolCall] = []
    for place, content in enumerate(body["contents"]):
        if content.get("role") == "model":
            waiting = [
                ToolCall(name=call["name"], args=call.get("args") or {}, id=f"c{place:05}{at:03}")
                for at, call in enumerate(_parts(content, "functionCall"))
            ]
            yield AIMessage(_text(content), tool_calls=list(waiting))
            continue
        for result in _parts(content, "functionResponse"):
            if call := next((call for call in waiting if call["name"] == result["name"]), None):
                waiting.remove(call)
                yield ToolMessage(_as_text(result["response"]), name=call["name"], tool_call_id=call["id"])
        if text := _text(content):
            yield HumanMessage(text)


def _as_text(response: Json) -> str:
    """What is no JSON object arrives wrapped in one."""
    value = response["output"] if list(response) == ["output"] else response
    return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False)


def _tool(declaration: Json) -> Json:
    schema = declaration.get("parametersJsonSchema") or _json_schema(declaration.get("parameters") or {})
    function = {"name": declaration["name"], "description": declaration.get("description", "")}
    parameters = {"type": "object", "properties": {}} | schema
    return {"type": "function", "function": function | {"parameters": parameters}}


def _json_schema(value: Any) -> Any:
    """Gemini writes the types in capitals."""
    if isinstance(value, dict):
        return {
            k: v.lower() if k == "type" and isinstance(v, str) else _json_schema(v) for k, v in value.items()
        }
    return [_json_schema(item) for item in value] if isinstance(value, list) else value


def _parts(content: Json, kind: str) -> list[Any]:
    return [part[kind] for part in content.get("parts", []) if kind in part]


def _text(content: Json) -> str:
    return "".join(_parts(content, "text"))
