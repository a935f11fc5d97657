"""What a prediction can be about. Each is read from a run, so no right answer is taken on trust."""

from collections.abc import Callable, Sequence
from typing import Any

from haru.agents.facts.reading.references import article_numbers
from haru.chat.facts import facts_in, follow
from haru.chat.sight import sights_of
from haru.lab.comparison.measures import longest_chain
from haru.lessons.lesson import Choice, Measure, Prediction
from haru.lessons.moves import Correct, Decide, Judge, LookFor
from haru.lessons.runs import Run, Side
from haru.trace import GuardCheck, ToolCall
from haru.wording import Lang, agent_name, say, term

# A language model may differ in these from run to run and still be right.
ROUTE_LIKE: tuple[Measure, ...] = ("route", "tools", "calls", "origin", "chain", "messages", "readers")
_OUTCOME = ("type", "order_id", "new_option", "new_address", "reason_category", "status", "fee", "category")


def measure(about: Measure, run: Run, side: Side) -> list[str]:
    if about == "outcomes":
        return [str(len({outcome(each) for each in run.sides}))]
    return [str(value) for value in _MEASURES[about](side)]


def route(side: Side) -> list[str]:
    return [agent for moment in side.moments for agent in moment.trace.route]


def calls(side: Side) -> int:
    return sum(moment.trace.model_calls for moment in side.moments)


def chain(side: Side) -> int:
    return sum(longest_chain(turn.trace) for turn in side.turns)


def outcome(side: Side) -> tuple[object, ...]:
    """The records that were made, apart from their wording and times."""
    return tuple(tuple(record.get(name) for name in _OUTCOME) for record in side.added)


def _tool_calls(side: Side) -> list[ToolCall]:
    return [call for moment in side.moments for call in moment.trace.of(ToolCall)]


def _verdict(side: Side) -> list[str]:
    if side.moments and (side.moments[-1].refused or isinstance(side.moments[-1].move, Decide | Correct)):
        return ["refused" if side.moments[-1].refused else "allowed"]
    results = [call.result for call in _tool_calls(side)][-1:]
    return [r.get("verdict") or ("repeated" if r.get("duplicate") else "allowed") for r in results]


def _of_latest_record(*names: str) -> Callable[[Side], list[Any]]:
    def read(side: Side) -> list[Any]:
        actions = [record for record in side.after if "action_id" in record]
        return [record[name] for record in (side.added or actions)[-1:] for name in names if name in record]

    return read


def _origin(side: Side) -> list[str]:
    """The first tool whose result held the answer's last amount."""
    turn = side.moments[-1].turn if side.moments else None
    amounts = [fact for fact in facts_in(side.answer) if fact.kind == "amount"]
    way = follow(amounts[-1], turn) if turn and amounts else []
    return [stop.source for stop in way if stop.place == "tool"][:1]


def _passages(side: Side) -> list[dict[str, Any]]:
    searches = [call.result["passages"] for call in _tool_calls(side) if "passages" in call.result]
    return list(searches[-1]) if searches else []


def _article(side: Side) -> list[str]:
    labels = [passage["article"] for passage in _passages(side)[:1] if passage["found"]]
    return [next(iter(article_numbers(label)), label) for label in labels]


def _guards(side: Side) -> list[str]:
    checks = (check for moment in side.moments for check in moment.trace.of(GuardCheck))
    guards: list[str] = list(dict.fromkeys(check.guard for check in checks if check.outcome == "intervened"))
    return [guard for guard in guards if guard != "outcome"] or guards  # it only reports what the others did


def _messages(side: Side) -> list[int]:
    """How many the last turn's first call was sent, after the system prompt."""
    return [len(sight.seen.messages) for turn in side.turns[-1:] for sight in sights_of(turn)[:1]]


def _readers(side: Side) -> list[str]:
    searches = [moment for moment in side.moments if isinstance(moment.move, LookFor)]
    return [reader.agent for moment in searches[-1:] for reader in moment.readers if reader.holding]


def _tests(side: Side) -> list[str]:
    tests = [moment for moment in side.moments if isinstance(moment.move, Judge)]
    return ["failed" if moment.findings else "passed" for moment in tests]


_MEASURES: dict[Measure, Callable[[Side], Sequence[object]]] = {
    "route": route,
    "tools": lambda side: [call.name for call in _tool_calls(side)],
    "calls": lambda side: [calls(side)],
    "records": lambda side: [len(side.added)],
    "total": lambda side: [len(side.after)],
    "verdict": _verdict,
    "status": _of_latest_record("status"),
    "category": _of_latest_record("reason_category", "category"),
    "fee": _of_latest_record("fee"),
    "answer": lambda side: [side.answer],
    "origin": _origin,
    "article": _article,
    "passages": lambda side: [len(_passages(side))],
    "guard": _guards,
    "amount": _of_latest_record("refund_amount"),
    "chain": lambda side: [chain(side)],
    "messages": _messages,
    "readers": _readers,
    "test": _tests,
}


def label(about: Measure, value: Sequence[str], lang: Lang) -> str:
    """A measured value in words."""
    if not value:
        return say("lessons.value.nobody" if about in ("route", "readers") else "lessons.value.none", lang)
    if about in ("route", "readers"):
        return (" → " if about == "route" else ", ").join(agent_name(key, lang) for key in value)
    if about == "test" and {*value} <= {"passed", "failed"}:
        return ", ".join(say(f"moves.test.{word}", lang) for word in value)
    if about in ("fee", "amount") and value[0].isdecimal():
        return say("common.won", lang, amount=int(value[0]))
    if about in _COUNTED and value[0].isdecimal():
        return say(f"lessons.value.{_COUNTED[about]}", lang, n=value[0])
    return (" → " if about == "tools" else ", ").join(term(word, lang) for word in value)


def choice_label(prediction: Prediction, choice: Choice, lang: Lang) -> str:
    return choice.text(lang) if choice.text else label(prediction.about, choice.value or [], lang)


_COUNTED: dict[Measure, str] = {
    "calls": "calls",
    "chain": "calls",
    "records": "records",
    "total": "records",
    "passages": "passages",
    "outcomes": "outcomes",
    "article": "article",
}
