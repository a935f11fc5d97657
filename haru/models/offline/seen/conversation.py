"""The messages as turns. Only their text and their tool calls are read."""

import json
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import NamedTuple

from langchain_core.messages import AIMessage, BaseMessage, ToolMessage

from haru.models.offline.phrase.delegations import read_delegation
from haru.models.offline.phrase.reports import read_report
from haru.models.offline.seen.results import Result, read_result
from haru.models.offline.seen.tools import DESK, Tool
from haru.wording import Lang, language_of

_FROM_CODE = ("[답변 검사]", "[Answer check]", "(시스템)")  # an objection to the last answer
# What may stand below a request: a report that is passed on, or the customer's own words.
_BESIDE = re.compile(r"\n\n\[(?:(?:보고|Report): .*|(고객이 한 말|The customer's words))\]\n")
_SHOP = {"ko": r"쇼핑몰 (.{1,60}?)의 고객 상담", "en": r"online shop (.{1,60}?)\. You"}


class Exchange(NamedTuple):
    tool: str
    args: str  # as JSON
    reply: str


class Turn(NamedTuple):
    message: str = ""
    lang: Lang = "ko"
    beside: str = ""
    delegated: bool = False  # what stands beside it is the customer's words
    exchanges: tuple[Exchange, ...] = ()
    answer: str = ""


class Call(NamedTuple):
    """A job that was done, by a tool or by the agent that was asked."""

    tool: str
    args: Result
    result: Result
    by: str


def turns_of(messages: Sequence[BaseMessage]) -> tuple[Turn, ...]:
    turns = [Turn()]
    asked = {call["id"]: call for m in messages if isinstance(m, AIMessage) for call in m.tool_calls}
    for message in messages:
        text, last = str(message.text), turns[-1]
        if message.type == "human" and not (text.startswith(_FROM_CODE) and last.message):
            turns.append(_opened_by(text, last.lang))
        elif isinstance(message, ToolMessage) and (call := asked.get(message.tool_call_id)):
            exchange = Exchange(call["name"], json.dumps(call["args"], default=str), text)
            turns[-1] = last._replace(exchanges=(*last.exchanges, exchange))
        elif message.type == "ai":
            turns[-1] = last._replace(answer=text)
    return tuple(turns[1:] or turns)


def shop_name(messages: Sequence[BaseMessage], lang: Lang) -> str:
    """All that is taken from a prompt. Blank unless its first line gives the name, in this language."""
    prompt = next((message.text for message in messages if message.type == "system"), "")
    return "".join(re.findall(_SHOP[lang], prompt.partition("\n")[0])[:1])


@lru_cache(maxsize=2048)
def _opened_by(text: str, lang: Lang) -> Turn:
    request, quoted, beside = [*_BESIDE.split(text, maxsplit=1), None, ""][:3]
    own = read_delegation(str(request))
    lang = own[0][2] if own else language_of(str(request), lang)
    return Turn(str(request), lang, beside or "", bool(quoted))


@lru_cache(maxsize=2048)
def calls_in(exchange: Exchange) -> list[Call]:
    """A delegation is a call for each of its lines, and a report has a paragraph for each."""
    tool, args = exchange.tool, json.loads(exchange.args)
    if not Tool(tool).is_agent:
        result = read_result(tool, exchange.reply) if tool in DESK else {"text": exchange.reply}
        return [Call(tool, args, result, tool)]
    report = exchange.reply.partition("[시스템 확인]")[0].strip()
    request = next((value for value in args.values() if isinstance(value, str)), "")
    if not (jobs := read_delegation(request)):
        return [Call("", {"request": request}, {"ok": False, "reason": report}, tool)]
    paragraphs = report.split("\n\n") if report.count("\n\n") + 1 == len(jobs) else [report] * len(jobs)
    return [
        Call(job, given, read_report(job, given, paragraph), tool)
        for (job, given, _), paragraph in zip(jobs, paragraphs, strict=True)
    ]
