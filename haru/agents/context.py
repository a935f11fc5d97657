"""What travels with a turn. The graphs are built once; everything that varies is in here."""

from collections.abc import Callable, Sequence

from langchain_core.messages import AnyMessage
from pydantic import BaseModel, Field, InstanceOf, model_serializer

from haru.agents.seat import Seat
from haru.policy import Hit
from haru.service.counter import Counter
from haru.shop.catalogue import Customer
from haru.trace import Guard, GuardCheck, Trace
from haru.trace.events import Repair
from haru.wording import HaruError, Lang

QUOTED_TURNS = 4  # how many of the customer's messages an agent that writes is shown


class TurnContext(BaseModel, arbitrary_types_allowed=True):
    """A tool finds this as `runtime.context`, and a middleware as `request.runtime.context`."""

    counter: InstanceOf[Counter]  # bound to the logged-in customer, so no tool needs a customer argument
    search: Callable[[str], list[Hit]]
    max_calls: int  # for all agents together
    lang: Lang = "ko"
    off: frozenset[Guard] = frozenset()  # guards that are switched off, to show what they are for
    quota: Callable[..., None] | None = None  # told of each model call, or of how many; may raise HaruError
    delay: float = 0  # seconds before each model call, for slow motion
    trace: Trace = Field(default_factory=Trace)
    dialogue: InstanceOf[Sequence[AnyMessage]] = ()  # up to the customer's message; empty with no customer
    tools_allowed: bool = True  # False asks for an answer from what is known already
    seat: InstanceOf[Seat] | None = None  # in a fork: replays the steps before the changed one
    calls: int = 0
    failure: HaruError | None = None  # once set, every agent winds up without calling the model

    def model_post_init(self, _: object) -> None:
        if self.off and self.counter.workspace.kind != "scratch":
            raise HaruError("agents.safeguards_stay_on")

    @model_serializer
    def _not_serialised(self) -> None:
        """LangChain serialises a tool's arguments at every call, and would take the whole shop along."""

    @property
    def customer(self) -> Customer:
        """Who is logged in."""
        return self.counter.customer

    @property
    def customer_words(self) -> list[str]:
        """The customer's latest messages, as typed."""
        return [str(message.text) for message in self.dialogue if message.type == "human"][-QUOTED_TURNS:]

    def is_off(self, guard: Guard) -> bool:
        """Whether a guard is switched off. The trace says so, rather than that it passed."""
        if guard in self.off:
            self.trace.add(GuardCheck(guard=guard, outcome="off"))
        return guard in self.off

    def passed(self, guard: Guard) -> None:
        self.trace.add(GuardCheck(guard=guard, outcome="passed"))

    def intervened(
        self, guard: Guard, *found: str, withheld: str | None = None, repair: Repair | None = None
    ) -> None:
        self.trace.add(
            GuardCheck(guard=guard, outcome="intervened", found=list(found), withheld=withheld, repair=repair)
        )
