"""Reads an error of Google's or OpenAI's client, and names what went wrong."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

from haru.models.failures import ModelFailure, PassingFailure

_LONGEST_DETAIL = 300
_BAD_KEY = re.compile(r"API_KEY_INVALID|API key (not valid|expired)|reported as leaked", re.IGNORECASE)
_TOO_LONG = re.compile(r"maximum number of tokens|context[ _](length|size|window)", re.IGNORECASE)
_NO_TOOLS = re.compile(r"does not support tools|--jinja|--enable-auto-tool-choice", re.IGNORECASE)
_RETRY_DELAY = re.compile(r"retryDelay\W+(\d+(?:\.\d+)?)s")
_SECONDS = re.compile(r"\d+(\.\d+)?")


@dataclass(frozen=True)
class _Refusal:
    """An HTTP error reply."""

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
    facts |= {"status": refusal.status, "detail": _tidy(refusal.message, secret)}
    key = f"models.failure.{(cause := _cause(refusal))}"
    if cause == "per_minute":
        return PassingFailure(key, cause="rate_limit", retry_after=refusal.retry_after, **facts)
    if cause == "unavailable":
        return PassingFailure(key, cause="unavailable", retry_after=refusal.retry_after, **facts)
    return ModelFailure(key, **facts)


def _cause(refusal: _Refusal) -> str:
    status, body = refusal.status, refusal.body
    if status == 401 or _BAD_KEY.search(body):
        return "bad_key"
    if status == 402 or "insufficient_quota" in body:
        return "no_credit"
    if status == 429:
        # A daily quota's error also carries a short retry delay, which is no use to obey.
        return "per_day" if re.search(r"per.?day", body, re.IGNORECASE) else "per_minute"
    if _TOO_LONG.search(body):
        return "too_long"
    if _NO_TOOLS.search(body):
        return "no_tools"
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
    response = getattr(error, "response", None)
    status = getattr(response, "status_code", None)
    if response is None or not isinstance(status, int) or status < 400:
        return None
    told = _RETRY_DELAY.search(response.text)
    header = _SECONDS.fullmatch(response.headers.get("retry-after", ""))
    retry_after = float(told[1]) if told else float(header[0]) if header else None
    return _Refusal(status, response.text, _message(response), retry_after)


def _message(response: Any) -> str:
    try:
        return str(response.json()["error"]["message"])
    except (ValueError, LookupError, TypeError):
        return str(response.text)


def _tidy(text: str, secret: str) -> str:
    """One short line without the key. Services do quote keys in their errors."""
    line = " ".join((text.replace(secret, "[key]") if secret else text).split())
    return line if len(line) <= _LONGEST_DETAIL else line[:_LONGEST_DETAIL] + "…"
