"""What a step would ask of a language model's key, before it is spent."""

from haru.agents.guards.budget import RUNAWAY
from haru.agents.patterns import PATTERNS
from haru.lessons.lesson import Step
from haru.lessons.moves import Say

FREE_DAY = 20  # requests; a step that may need more runs offline unless the student says otherwise
SPECIALISTS_TURN = 3


def most_calls(step: Step) -> int:
    """About how many model calls one run of the step takes, at most."""
    if step.fault and step.fault.name == "endless":
        return RUNAWAY
    if step.customer_says:
        return SPECIALISTS_TURN
    messages = [move for move in step.do if isinstance(move, Say)]
    return sum(
        PATTERNS.get(side, PATTERNS["course"]).most_calls if move.to == "supervisor" else SPECIALISTS_TURN
        for side in step.sides
        for move in messages
    )
