"""Reads an error of Google's or OpenAI's client, and names what went wrong."""

import json
import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from haru.models.failures import ModelFailure, PassingFailure

_LONGEST_DETAIL = 300
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key (not valid|expired)|reported as leaked", re.IGNORECASE)
_NO_CREDIT = re.compile(
    r"insufficient_quota|spend(ing)? (cap|limit)|credits? (\w+ ){0,2}(depleted|exhausted)", re.IGNORECASE
)
# Servers give these under any status. Ollama finds "no user query" after it has cut the prompt to fit.
_BY_WORDS = {
    "unreadable_call": r"pars(e|ing) tool.call|tool_use_failed|failed to parse input at pos",
    "no_memory": r"more (system|gpu) memory|out of memory|unable to allocate",
    "too_long": r"maximum number of tokens|context[ _](length|size|window)|no user query found",
    "no_tools": r"not support tools|support tool use|--jinja|--enable-auto-tool-choice",
}
_RETRY_DELAY = re.compile(r"retryDelay\W+(\d+(?:\.\d+)?)s")
_QUOTED_CALL = re.compile(r"\W*(raw=|[{<\[]).*", re.DOTALL)
_SECONDS = re.compile(r"\d+(\.\d+)?")


class ErrorInBody(Exception):
    """A gateway answered 200, and put the error of the service behind it in the body."""

    def __init__(self, error: object) -> None:
        self.body = json.dumps({"error": error}, ensure_ascii=False)
        code = str(error.get("code")) if isinstance(error, dict) else ""
        self.status = int(code) if re.fullmatch(r"[45]\d\d", code) else 502


@dataclass(frozen=True)
class _Refusal:
    """An error reply."""

    status: int
    body: str
    message: str
    retry_after: float | None


def diagnose(error: Exception, secret: str, **facts: object) -> ModelFailure:
    """The failure to show for a client's error. `facts` fill in its sentence; `secret` is kept out of it."""
    chain = list(_causes(error))
    refusal = next(filter(None, map(_refusal, chain)), None)
    if refusal is None:
        detail = _tidy(f"{type(error).__name__}: {error}", secret)
        return _without_reply(chain, {**facts, "detail": detail})
    key = f"models.failure.{(cause := _cause(refusal))}"
    # The customer reads this, so the garbled call that a server quotes is left off.
    said = _QUOTED_CALL.sub("", refusal.message) if cause == "unreadable_call" else refusal.message
    facts |= {"status": refusal.status, "detail": _tidy(said, secret) or f"HTTP {refusal.status}"}
    if cause == "per_minute":
        return PassingFailure(key, cause="rate_limit", retry_after=refusal.retry_after, **facts)
    if cause == "unavailable":
        return PassingFailure(key, cause="unavailable", retry_after=refusal.retry_after, **facts)
    return ModelFailure(key, **facts)


def _cause(refusal: _Refusal) -> str:
    status, body = refusal.status, refusal.body
    if status == 401 or _BAD_KEY.search(body):
        return "bad_key"
    if status == 402 or _NO_CREDIT.search(body):
        return "no_credit"
    if status == 429:
        # A daily quota's error also carries a short retry delay, which is no use to obey.
        return "per_day" if re.search(r"per.?day", body, re.IGNORECASE) else "per_minute"
    for cause, words in _BY_WORDS.items():
        if re.search(words, body, re.IGNORECASE):
            return cause
    known = {403: "forbidden", 404: "unknown_model", 408: "timeout", 504: "timeout"}
    return known.get(status, "unavailable" if status >= 500 else "refused")


def _without_reply(chain: list[BaseException], facts: dict[str, Any]) -> ModelFailure:
    # By name, because the clients use either of two HTTP libraries whose errors are alike but unrelated.
    kinds = {kind.__name__ for error in chain for kind in type(error).__mro__}
    if kinds & {"ConnectError", "ConnectTimeout", "ProxyError"}:
        return ModelFailure("models.failure.unreachable", **facts)
    if kinds & {"TimeoutException", "TimeoutError"}:
        return ModelFailure("models.failure.timeout", **facts)
    if "TransportError" in kinds:
        return PassingFailure("models.failure.dropped", cause="unavailable", **facts)
    return ModelFailure("models.failure.unexpected", **facts)


def _causes(error: BaseException | None) -> Iterator[BaseException]:
    while error is not None:
        yield error
        error = error.__cause__


def _refusal(error: BaseException) -> _Refusal | None:
    if isinstance(error, ErrorInBody):
        return _Refusal(error.status, error.body, _message(error.body), _retry_after(error.body, ""))
    response = getattr(error, "response", None)
    status = getattr(response, "status_code", None)
    if response is None or not isinstance(status, int) or status < 400:
        return None
    body = response.text
    return _Refusal(status, body, _message(body), _retry_after(body, response.headers.get("retry-after", "")))


def _retry_after(body: str, header: str) -> float | None:
    if told := _RETRY_DELAY.search(body):
        return float(told[1]) + 1  # Gemini rounds it down, to 0s in the last second
    return float(header) if _SECONDS.fullmatch(header) else None


def _message(body: str) -> str:
    """The server's own words, out of its JSON or its HTML."""
    try:
        content = json.loads(body)
    except ValueError:
        return re.sub(r"<[^<>]*>", " ", body)
    if isinstance(content, list) and content:  # as at Gemini's OpenAI-style address
        content = content[0]
    for name in ("error", "message"):
        if isinstance(content, dict):
            content = content.get(name, content)
    return content if isinstance(content, str) else body


def _tidy(text: str, secret: str) -> str:
    """One short line without the key. Services do quote keys in their errors."""
    line = " ".join((text.replace(secret, "[key]") if secret else text).split())
    return line if len(line) <= _LONGEST_DETAIL else line[:_LONGEST_DETAIL] + "…"
