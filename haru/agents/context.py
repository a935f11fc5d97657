"""What travels with a turn. The graphs are built once; everything that varies is in here."""

from collections.abc import Callable
from dataclasses import dataclass, field

from langgraph.runtime import get_runtime

from haru.policy import Hit
from haru.service.counter import Counter
from haru.trace import Guard, GuardCheck, Trace
from haru.wording import HaruError, Lang


@dataclass
class TurnContext:
    counter: Counter  # bound to the logged-in customer, so no tool needs a customer argument
    search: Callable[[str], list[Hit]]
    max_calls: int  # for all agents together
    lang: Lang = "ko"
    customer_words: list[str] = field(default_factory=list)  # their latest messages, as typed
    trace: Trace = field(default_factory=Trace)
    off: frozenset[Guard] = frozenset()  # safeguards switched off, to show what they are for
    meter: Callable[[], None] | None = None  # told of each model call; raises HaruError to refuse it
    tools_allowed: bool = True  # False asks for an answer from what is known already
    calls: int = 0
    failure: HaruError | None = None  # once set, every agent winds up without calling the model

    def __post_init__(self) -> None:
        if self.off and self.counter.workspace.kind != "scratch":
            raise HaruError("agents.safeguards_stay_on")

    def is_off(self, guard: Guard) -> bool:
        """Whether a guard is switched off. The trace says so, rather than that it passed."""
        if guard in self.off:
            self.trace.add(GuardCheck(guard=guard, outcome="off"))
        return guard in self.off

    def passed(self, guard: Guard) -> None:
        self.trace.add(GuardCheck(guard=guard, outcome="passed"))

    def intervened(self, guard: Guard, *found: str, withheld: str | None = None) -> None:
        self.trace.add(GuardCheck(guard=guard, outcome="intervened", found=list(found), withheld=withheld))


def current_turn() -> TurnContext:
    """The context of the graph that is running this code."""
    return get_runtime(TurnContext).context
