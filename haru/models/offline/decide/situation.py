"""All that the model knows at one call: this turn's results, and what the earlier turns left open."""

from dataclasses import dataclass, field

from haru.models.offline.seen.conversation import Exchange, Turn, calls_in
from haru.models.offline.seen.results import product_of
from haru.models.offline.seen.tools import Toolbox
from haru.models.offline.understand import understand, understand_instruction
from haru.models.offline.understand.meaning import Reading, Want


@dataclass(frozen=True)
class Draft(Want):
    """A request that is not yet filed, because it waits for a yes or for a detail."""

    # yes, confirm, order, choice, reason, defect, option, address, quantity, whole or, once declined, nothing
    waits_for: str = ""
    asked: bool = False  # the customer requested it; otherwise it is only on offer
    order_id: str = ""
    age: int = 0  # turns since it was last spoken of


@dataclass
class Memory:
    """The state of the dialogue. Nothing stores it: it is worked out from the earlier turns."""

    focus: str = ""  # the order number or product that "그거" means
    listed: list[str] = field(default_factory=list)  # the orders last listed, for "the second one"
    drafts: list[Draft] = field(default_factory=list)
    reasons: dict[str, Want] = field(default_factory=dict)  # by order or product
    explained: frozenset[str] = frozenset()  # intents whose policy has been looked up
    question: Draft | None = None  # the last one, for "and the tumbler?"
    request: Draft | None = None  # the last one, for "I meant the coffee"
    address: str = ""  # the last one given, for "send it there"
    matter: str = ""  # the last request and its outcome, for a ticket's summary
    verdict: tuple[str, str] = ("", "")  # on the last request, with its words, for "why?"


class Situation:
    def __init__(
        self,
        turns: tuple[Turn, ...],
        toolbox: Toolbox,
        memory: Memory,
        seed: int | None,
        background: tuple[Exchange, ...] = (),
    ) -> None:
        self.turns, self.toolbox, self.memory, self.seed = turns, toolbox, memory, seed
        self.turn = turns[-1]
        self.message, self.lang = self.turn.message, self.turn.lang
        self.calls = [call for each in (*background, *self.turn.exchanges) for call in calls_in(each)]
        earlier = [each for turn in turns[:-1] for each in turn.exchanges]
        self.earlier_calls = [call for each in earlier for call in calls_in(each)]
        self.lean = any("more_to_answer" in tool.parameters for tool in toolbox.tools)
        listings = [call for call in self.earlier_calls + self.calls if "orders" in call.result]
        self.orders = {order["order_id"]: order for call in listings for order in call.result["orders"]}
        # Only the whole list can show that a product was never ordered.
        whole = any(call.tool == "get_my_orders" for call in listings)
        self.products = tuple(dict.fromkeys(map(product_of, self.orders.values()))) if whole else ()

    def read(self, words: str, instructed: bool = False) -> Reading:
        reader = understand_instruction if instructed else understand
        return reader(words, self.products, tuple(self.orders))
