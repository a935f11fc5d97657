"""A stand-in for Gemini's `generateContent` and `batchEmbedContents`."""

import base64
import hashlib
import json
import math
import re
import uuid
import zlib
from itertools import pairwise, zip_longest

from tests.standin.player import Prompt
from tests.standin.server import Response, StandIn

KEY = "AIza-stand-in-key-0123456789"
CHAT_MODELS = {"gemini-3.8-flash", "gemini-flash-latest"}
EMBEDDING_MODELS = {"gemini-embedding-2", "gemini-embedding-001"}
THOUGHT_TOKENS = 7
_SKIP = b"skip_thought_signature_validator"


def error(code, status, message, *details):
    return Response({"error": {"code": code, "status": status, "message": message, "details": details}}, code)


def quota(quota_id, seconds):
    rpc = "type.googleapis.com/google.rpc"
    return error(
        429,
        "RESOURCE_EXHAUSTED",
        "You exceeded your current quota, please check your plan and billing details.",
        {"@type": f"{rpc}.QuotaFailure", "violations": [{"quotaId": quota_id}]},
        {"@type": f"{rpc}.RetryInfo", "retryDelay": f"{seconds}s"},
    )


def per_minute(seconds):
    return quota("GenerateRequestsPerMinutePerProjectPerModel-FreeTier", seconds)


def reply(parts, finish="STOP", sent=10):
    written = len(json.dumps(parts, ensure_ascii=False)) // 3
    usage = {
        "promptTokenCount": sent,
        "candidatesTokenCount": written,
        "thoughtsTokenCount": THOUGHT_TOKENS,
        "totalTokenCount": sent + written + THOUGHT_TOKENS,
    }
    candidate = {"content": {"role": "model", "parts": parts}, "finishReason": finish}
    # With a `modelVersion` of 3 or later, the client hands back content as a list of blocks.
    return Response({"candidates": [candidate], "modelVersion": "gemini-3.8-flash", "usageMetadata": usage})


BAD_KEY = error(400, "INVALID_ARGUMENT", "API key not valid.", {"reason": "API_KEY_INVALID"})
SUSPENDED = error(403, "PERMISSION_DENIED", f"Consumer 'api_key:{KEY}' has been suspended.")
UNKNOWN_MODEL = error(404, "NOT_FOUND", "The model is not found for API version v1beta.")
PER_DAY = quota("GenerateRequestsPerDayPerProjectPerModel-FreeTier", 5)
SPENDING_CAP = error(429, "RESOURCE_EXHAUSTED", "Your project has exceeded its monthly spending cap.")
NO_CREDIT = error(429, "RESOURCE_EXHAUSTED", "Your prepayment credits are depleted.")
OVERLOADED = error(503, "UNAVAILABLE", "The model is overloaded.")
EMPTY = reply([])
MALFORMED = reply([], "MALFORMED_FUNCTION_CALL")
UNSAFE = reply([], "SAFETY")
CUT_OFF = reply([], "MAX_TOKENS")
PROMPT_BLOCKED = Response({"promptFeedback": {"blockReason": "PROHIBITED_CONTENT"}})


class GeminiStandIn(StandIn):
    """Stricter than the service is known to be: it also refuses calls and results without matching ids."""

    def __init__(self, keys=(KEY,), **options) -> None:
        super().__init__(**options)
        self.keys = set(keys)

    @property
    def environment(self):
        """The settings that point Haru here."""
        return {"GOOGLE_API_KEY": KEY, "HARU_GEMINI_BASE_URL": self.url}

    def read(self, path, body):
        if "contents" not in body:
            return None
        opening, *rest = _this_turn(body["contents"])
        results = [result for content in rest for result in _parts(content, "functionResponse")]
        return Prompt(
            tools={d["name"] for tool in body.get("tools", []) for d in tool["functionDeclarations"]},
            message="\n".join(_parts(opening, "text")),
            results=[(r["name"], json.dumps(r["response"], ensure_ascii=False)) for r in results],
        )

    def respond(self, request):
        route = re.fullmatch(r"/v1beta/models/([^:]+):(generateContent|batchEmbedContents)", request.path)
        if request.headers["x-goog-api-key"] not in self.keys:
            return BAD_KEY
        if not route or route[1] not in (CHAT_MODELS if request.prompt else EMBEDDING_MODELS):
            return UNKNOWN_MODEL
        if not request.prompt:
            return Response({"embeddings": [{"values": _embed(one)} for one in request.body["requests"]]})
        if objection := _objection(request.body["contents"]):
            return error(400, "INVALID_ARGUMENT", objection)
        return reply(_as_parts(self.player(request.prompt)), sent=request.characters // 3)


def _as_parts(move):
    if isinstance(move, str):
        return [{"text": move, "thoughtSignature": base64.b64encode(_signature(move)).decode()}]
    parts = [
        {"functionCall": {"id": uuid.uuid4().hex[:8], "name": name, "args": args}} for name, args in move
    ]
    # Of parallel calls, only the first is signed.
    parts[0]["thoughtSignature"] = base64.b64encode(_signature(parts[0]["functionCall"]["id"])).decode()
    return parts


def _signature(subject):
    return hashlib.sha256(f"signed {subject}".encode()).digest()


def _parts(content, kind):
    return [part[kind] for part in content.get("parts", []) if kind in part]


def _this_turn(contents):
    """The contents from the user's last words on."""
    said = [i for i, content in enumerate(contents) if content["role"] == "user" and _parts(content, "text")]
    return contents[said[-1] if said else 0 :]


def _objection(contents):
    if contents[-1]["role"] != "user":
        return "The last turn must be the user's."
    for content, following in pairwise([{}, *contents]):
        calls, results = _parts(content, "functionCall"), _parts(following, "functionResponse")
        for call, result in zip_longest(calls, results, fillvalue={}):
            if not call.get("id") or (call["id"], call["name"]) != (result.get("id"), result.get("name")):
                return "Each function call needs one response with its id and name."
    for content in _this_turn(contents):
        if first := next((part for part in content["parts"] if "functionCall" in part), None):
            sent = first.get("thoughtSignature", "")
            accepted = (_signature(first["functionCall"]["id"]), _SKIP)
            if sent.encode() != _SKIP and base64.urlsafe_b64decode(sent) not in accepted:
                return "Function call is missing a valid thought_signature."
    return None


def _embed(request):
    """Hashed letter pairs, so that texts with words in common are near each other."""
    text = "".join(_parts(request["content"], "text"))
    text = re.sub(r"^(task: .*? \| query|title: .*? \| text): ", "", text)
    vector = [0.0] * request.get("outputDimensionality", 3072)
    for pair in set(re.findall(r"(?=(\w\w))", text)):
        vector[zlib.crc32(pair.encode()) % len(vector)] += 1
    length = math.hypot(*vector) or 1
    return [round(value / length, 5) for value in vector]
