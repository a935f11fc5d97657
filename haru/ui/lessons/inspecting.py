"""A search of what the model was sent, and a test, as HTML."""

from collections.abc import Sequence

from haru.chat.turns import Turn
from haru.lab.judge import describe
from haru.lessons.moves import Judge
from haru.lessons.runs import Moment, Reader
from haru.trace import Member
from haru.ui.lessons.place import OpenStep
from haru.ui.text import Html, pairs, tag
from haru.ui.trace.diagram import agent_chip
from haru.ui.trace.steps import step
from haru.wording import Lang


def test_block(place: OpenStep, test: Judge, lang: Lang) -> Html:
    say, reader = place.visit.say, place.visit.lang
    records = "; ".join(describe(record, reader) for record in (*test.actions, *test.tickets))
    expected = [(say("moves.test.records"), records or say(f"moves.test.no_records.{test.test}"))]
    for name in ("mentions", "never"):
        if words := getattr(test, name):
            expected.append((say(f"moves.test.{name}"), ", ".join(f"“{each(lang)}”" for each in words)))
    return step("code", reader, say("moves.test.title"), pairs(expected))


def inspection(place: OpenStep, moment: Moment, turns: Sequence[Turn]) -> Html | None:
    """What a `look_for` or a `test` found. None for any other move."""
    if isinstance(moment.move, Judge):
        tone, word = ("bad", "failed") if moment.findings else ("good", "passed")
        verdict = tag("span", f"haru-chip {tone}", place.visit.say(f"moves.test.{word}"))
        return tag("div", "haru-found", verdict, *(tag("div", "", each) for each in moment.findings))
    team = turns[-1].team if turns else []
    lines = [_reader_line(place, reader, team) for reader in moment.readers]
    return tag("div", "haru-found", *lines) if lines else None


def _reader_line(place: OpenStep, reader: Reader, team: Sequence[Member]) -> Html:
    say, who = place.visit.say, agent_chip(reader.agent, place.visit.lang, team)
    if not reader.holding:
        return tag("div", "", who, tag("span", "haru-muted", say("moves.not_sent")))
    sent = tag("mark", "", say("moves.sent", holding=reader.holding, calls=reader.calls))
    return tag("div", "", who, sent, " ", ", ".join(say(f"moves.part.{part}") for part in reader.parts))
