"""A turn's route in words: an arrow for "then", a plus for "at the same time"."""

from collections.abc import Callable

from haru.chat.turns import Turn
from haru.trace import Delegation


def stages(turn: Turn) -> list[list[str]]:
    """The specialists in order, with those whose requests went out together in one list.

    In a student's own graph, one node after another looks the same, so there each stands alone.
    """
    made: list[list[str]] = []
    for asked in turn.trace.of(Delegation):
        beside = [
            event for event in turn.trace.events if event.parent == asked.parent and event.id < asked.id
        ]
        follows_a_request = beside and isinstance(beside[-1], Delegation)
        if follows_a_request and not asked.speaks and turn.mode != "own":
            made[-1].append(asked.actor)
        else:
            made.append([asked.actor])
    return made


def route_of(turn: Turn, name: Callable[[str], str], most: int) -> str:
    """Up to `most` specialists, each as `name` writes it. Empty if nobody was asked."""
    signs = [sign for stage in stages(turn) for sign in (" → ", *[" + "] * (len(stage) - 1))]
    route = turn.trace.route
    written = "".join(sign + name(key) for sign, key in zip(signs, route[:most], strict=False))
    return written.removeprefix(" → ") + " …" * (len(route) > most)
