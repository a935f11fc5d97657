"""Tools and agents that the model has never met. Each is chosen by its description."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import Any

from haru.models.offline.decide.drafts import wait_for
from haru.models.offline.decide.orders import find_orders
from haru.models.offline.decide.plan import Need, Plan
from haru.models.offline.phrase.delegations import quotable
from haru.models.offline.phrase.recognise import recognise
from haru.models.offline.phrase.reports import readable
from haru.models.offline.seen.results import value_of
from haru.models.offline.seen.tools import DESK, Tool
from haru.models.offline.understand.meaning import Want
from haru.models.offline.understand.terms import stems, terms
from haru.models.offline.understand.text import prepared
from haru.models.offline.vocabulary import cue, table

_LITERAL = re.compile(
    r"[\"“'‘](.+?)[\"”'’](?![a-z])|(?<![A-Za-z\d])([A-Z]{2,}[A-Z\d-]*\d[A-Z\d-]*|[A-Z]{4,})"
)


def best_stranger(plan: Plan, words: str, delegated: bool = False) -> Tool | None:
    """The tool whose description shares most with the words, among them one that the shop's own jobs lack."""
    tools = plan.situation.toolbox.tools
    strangers = [tool for tool in tools if tool.name not in DESK and _unusual(tool)]
    if delegated and len(tools) == 1:
        return next(iter(strangers), None)
    said = terms(words) if strangers else frozenset()
    fit = {tool: len(said & terms(tool.about)) + len(said & _unusual(tool)) / 2 for tool in tools if said}
    rival = max((fit[tool] for tool in fit if tool not in strangers), default=0)
    fitting = [tool for tool in strangers if said & _unusual(tool) and fit[tool] > rival]
    return max(fitting, key=fit.__getitem__, default=None)


def with_stranger(wants: list[Want], tool: Tool, words: str, agreed: bool) -> list[Want]:
    """It takes the place of the wants that are in its words, except a plain request for a change."""
    plain = [want for want in wants if want.asks_for_a_change and not want.loose]
    apart = [w for w in wants if w in plain or not (w.is_vague or terms(w.words) & _unusual(tool))]
    return [*apart, Want("tool", "request" if agreed else "question", subject=tool.name, words=words)]


@lru_cache(maxsize=256)
def _unusual(tool: Tool) -> frozenset[str]:
    found = terms(tool.about) if tool.name not in DESK else ()
    return frozenset(term for term in found if not cue("tool.usual").pattern.fullmatch(term))


def use_stranger(plan: Plan, want: Want) -> None:
    """`want.subject` names it. The mood is "request" once the customer has agreed to it."""
    tool = plan.situation.toolbox.holders(want.subject)[0]
    agreed = want.mood == "request"
    passed_on = {"words": quotable(want.words), "agreed": agreed}
    args = passed_on if tool.is_agent else _arguments(plan, tool, want)
    missing = [name for name in tool.required if name not in args and not tool.is_agent]
    if plan.needs and missing:
        return
    if missing:
        plan.why = "unclear"
        plan.ask("ask.argument", name=tool.parameters[missing[0]].get("description") or missing[0])
    elif not (tool.is_agent or tool.only_reads or agreed):
        plan.why = "unknown_write"
        plan.ask("offer.tool", call=f"‘{tool.name.replace('_', ' ')}’" + f"({readable(args)})" * bool(args))
    elif result := plan.fetch(Need(tool.name, "described", args)):
        words = result["reason"] if tool.is_agent else readable(value_of(result["text"]), 1)
        plan.say("verbatim" if tool.is_agent else "tool_said", text=words)
        missing = [heard.key for heard in recognise(words, "offline.ask.argument")]
        if not (missing or recognise(words, "offline.offer.tool")):
            return
    else:
        return
    wait_for(plan, replace(want, mood="musing"), "argument" if missing else "yes")


def _arguments(plan: Plan, tool: Tool, want: Want) -> dict[str, Any]:
    """What the message gives for each parameter. Nothing is made up."""
    details = plan.situation.read(want.words).details
    literals = [quoted or code for quoted, code in _LITERAL.findall(want.words)]
    numbers = re.findall(r"(?<![A-Za-z\d])\d+(?:\.\d+)?", want.words.replace(",", ""))
    rest = want.words.partition("\n")[2] or _left_over(want.words, tool)  # an answer stands on its own line
    by_name = {"message": want.words, "product": details.pointer.words, "address": details.address}
    args: dict[str, Any] = {}
    for name, schema in tool.parameters.items():
        schema = next((each for each in schema.get("anyOf", ()) if each.get("type") != "null"), schema)
        kind = next((k for k in table("argument") if cue(f"argument.{k}").occurs(name.replace("_", " "))), "")
        value: Any = None
        if "enum" in schema:
            value = next((each for each in schema["enum"] if str(each).lower() in want.words.lower()), None)
        elif schema.get("type") in ("integer", "number"):
            value = value_of(numbers.pop(0)) if numbers else details.quantity
        elif kind == "order":
            match = plan.can("get_my_orders") and find_orders(plan, replace(details, intent="orders"))
            only = match.orders[0]["order_id"] if match and len(match.orders) == 1 else ""
            value = only or details.pointer.order_id
        elif schema.get("type") == "string":
            value = by_name.get(kind)
            if not value and name in tool.required:
                value, rest = literals.pop(0) if literals else rest, ""
        args |= {name: value} if value else {}
    return args


def _left_over(words: str, tool: Tool) -> str:
    """What the message names and the description does not, such as a branch or a city."""
    nouns = [noun for noun in stems(prepared(words), ("/NNG", "/NNP")) if not terms(noun) & terms(tool.about)]
    named = [word for word in re.findall(r"[\w-]+", words) if word.lower().startswith(tuple(nouns))]
    return " ".join(word if word.isascii() else "".join(n for n in nouns if n in word) for word in named)
