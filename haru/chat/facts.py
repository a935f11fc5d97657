"""Follow a fact: where an amount, article or record number in an answer came from."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from haru.agents.facts.known import ECHOES
from haru.agents.facts.reading.figures import figures
from haru.agents.facts.reading.references import ARTICLE, CODE
from haru.agents.facts.stating import places
from haru.chat.turns import Turn
from haru.trace import Delegation, ToolCall


@dataclass(frozen=True)
class Fact:
    text: str  # as the answer has it
    kind: Literal["amount", "article", "number"]

    def find(self, text: str) -> tuple[int, int] | None:
        """Where the fact stands in a text, in any spelling: 6,000원 is also 6000 and 6천 원."""
        return next(iter(places(text, self.text)), None)


@dataclass(frozen=True)
class Stop:
    """One place that a fact passed through."""

    place: Literal["tool", "request", "report", "receipt", "answer"]
    actor: str
    text: str
    span: tuple[int, int]
    source: str = ""  # for a tool: its name
    turns_ago: int = 0


def facts_in(answer: str) -> list[Fact]:
    found = [(f.span[0], Fact(f.text, "amount")) for f in figures(answer) if f.unit in ("won", "points")]
    found += [(m.start(), Fact(m[0], "article")) for m in ARTICLE.finditer(answer)]
    found += [(m.start(), Fact(m[0], "number")) for m in CODE.finditer(answer)]
    return list(dict.fromkeys(fact for _, fact in sorted(found, key=lambda pair: pair[0])))


def follow(fact: Fact, turn: Turn, earlier: Sequence[Turn] = ()) -> list[Stop]:
    """The fact's way to the answer, from the latest turn in which a tool gave it, if any did."""
    ways = (list(_stops(fact, past, ago)) for ago, past in enumerate([turn, *reversed(earlier)]))
    way = next(
        (way for way in ways if any(stop.place == "tool" for stop in way)), list(_stops(fact, turn, 0))
    )
    way = list(dict.fromkeys(way))  # two searches may find the same line
    span = fact.find(turn.answer)
    return [*way, Stop("answer", turn.agent, turn.answer, span)] if span else way


def _stops(fact: Fact, turn: Turn, ago: int, inside: Any = None) -> Iterator[Stop]:
    def stop(place: Any, actor: str, text: str | None, source: str = "") -> list[Stop]:
        span = fact.find(text or "")
        return [Stop(place, actor, text or "", span, source, ago)] if span else []

    for event in turn.trace.children(inside):
        if isinstance(event, Delegation):
            yield from stop("request", event.actor, event.request)
        if isinstance(event, ToolCall):
            holding = (line for line in _lines(event.result, fact, turn.answer) if fact.find(line))
            yield from stop("tool", event.actor, next(holding, ""), event.name)
        yield from _stops(fact, turn, ago, event)
        if isinstance(event, Delegation):
            yield from stop("report", event.actor, event.report)
            yield from stop("receipt", event.actor, event.receipt)


def _lines(value: Any, fact: Fact, answer: str, name: str = "") -> Iterator[str]:
    """A result as lines to search: `field: value`, or a passage's lines under its title."""
    if isinstance(value, dict) and "doc_title" in value:
        title = f"{value['doc_title']} {value.get('article', '')}"
        if fact.kind != "article":
            yield from (f"{title}: {line}" for line in str(value.get("text")).splitlines())
        elif str(value["doc_title"]) in answer or not re.search("근거|Source", answer):  # the cited document
            yield f"{title} {value.get('heading', '')}"
    elif isinstance(value, dict):
        for key, inner in value.items():
            if key not in ECHOES:
                yield from _lines(inner, fact, answer, key)
    elif isinstance(value, list):
        for inner in value:
            yield from _lines(inner, fact, answer, name)
    else:
        yield f"{name}: {value}"
