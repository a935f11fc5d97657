"""The moves that only examine a finished turn: who was sent some words, and whether it passes a test."""

from collections.abc import Iterator, Sequence

from haru.chat.sight import sights_of
from haru.chat.turns import Turn
from haru.lab.judge import judge_turn
from haru.lab.scenarios import Expected
from haru.lessons.moves import Judge
from haru.lessons.runs import Reader, Stored
from haru.trace.sent import Seen
from haru.wording import Lang


def readers(turn: Turn, words: str) -> list[Reader]:
    """One for each agent that was called, in the order of their first calls."""
    found: dict[str, Reader] = {}
    for sight in sights_of(turn):
        reader = found.setdefault(sight.call.actor, Reader(agent=sight.call.actor))
        parts = [part for part, text in _parts(sight.seen) if words.casefold() in text.casefold()]
        reader.calls += 1
        reader.holding += bool(parts)
        reader.parts = list(dict.fromkeys([*reader.parts, *parts]))
    return list(found.values())


def _parts(seen: Seen) -> Iterator[tuple[str, str]]:
    yield "prompt", seen.prompt
    for tool in seen.tools:
        yield "tools", f"{tool.name} {tool.description} {tool.parameters}"
    for message in seen.messages:
        yield message.role, " ".join([message.text, *(f"{call.name} {call.args}" for call in message.calls)])


def findings(test: Judge, answer: str, records: Sequence[Stored], lang: Lang) -> list[str]:
    """Why the test fails. Nothing means that it passes."""
    expected = Expected.model_construct(
        say="",
        actions=test.actions,
        tickets=test.tickets,
        mentions=[[words(lang)] for words in test.mentions],
        never=[words(lang) for words in test.never],
    )
    read = records if test.test == "outcome" else []
    actions, tickets = ([record for record in read if key in record] for key in ("action_id", "ticket_id"))
    return [finding.message(lang) for finding in judge_turn(expected, answer, actions, tickets)]
