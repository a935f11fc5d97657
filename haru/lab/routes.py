"""The routes that runs took, beside what came of them. The route may differ; the records may not."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise

from haru.lab.runner import JudgedTurn, Run
from haru.lab.scores import Results


@dataclass(frozen=True)
class Stop:
    """An agent, at its place in a route. The agent that was spoken to is at place 0."""

    place: int
    agent: str


@dataclass(frozen=True)
class Outcome:
    records: tuple[str, ...]  # each action's type and each ticket's category
    right: bool


def outcome_of(turn: JudgedTurn) -> Outcome:
    kinds = (str(record.get("type") or record["category"]) for record in turn.records)
    return Outcome(tuple(sorted(kinds)), right=not turn.findings)


def routes(runs: Sequence[Run], turn: int) -> Counter[tuple[tuple[str, ...], Outcome]]:
    """How often each route was taken to each outcome, in one turn of a scenario."""
    return Counter((run.turns[turn].route, outcome_of(run.turns[turn])) for run in runs)


def flows(runs: Sequence[Run], turn: int, first: str) -> Counter[tuple[Stop | Outcome, Stop | Outcome]]:
    """The same as links of a Sankey diagram. An agent asked twice is two stops, so no link runs backwards."""
    links: Counter[tuple[Stop | Outcome, Stop | Outcome]] = Counter()
    for (route, outcome), count in routes(runs, turn).items():
        path: list[Stop | Outcome] = [Stop(place, agent) for place, agent in enumerate((first, *route))]
        for link in pairwise([*path, outcome]):
            links[link] += count
    return links


def most_varied_turn(results: Results) -> tuple[str, int]:
    """The scenario and turn most worth looking at: one that took the most routes, and made records."""

    def interest(at: tuple[str, int]) -> tuple[bool, bool, int]:
        taken = routes(results[at[0]], at[1])
        return len(taken) > 1, any(outcome.records for _, outcome in taken), len(taken)

    return max(turns_in(results), key=interest)


def turns_in(results: Results) -> list[tuple[str, int]]:
    return [(id_, turn) for id_, runs in results.items() for turn in range(len(runs[0].turns))]
