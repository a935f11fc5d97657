"""What a conversation's tool results establish, with the shop's present view beside it."""

import re
from collections.abc import Iterable, Iterator, Sequence
from datetime import date
from functools import cached_property, lru_cache
from typing import Any, TypeVar

from haru.agents.facts.names import names_of
from haru.agents.facts.reading.references import ARTICLE, squeezed
from haru.agents.facts.reading.sentences import sentences
from haru.agents.facts.reading.statements import Reader, Statement, Subject
from haru.agents.tools import results as r
from haru.agents.tools.orders import as_order
from haru.service.counter import Counter
from haru.shop.catalogue import Rules
from haru.wording import Lang

# A tool hands these back as the model wrote them, so they prove nothing.
ECHOES = {"args", "request", "summary", "proposal", "score"}
_MOST_RECORDS = 200
R = TypeVar("R")


class Facts:
    """Figures must come from `results`. The `counter` only says who is who, and how things stand now."""

    def __init__(
        self,
        results: Iterable[r.Result],
        said: Sequence[str] = (),  # the customer's messages, oldest first
        counter: Counter | None = None,
        lang: Lang = "ko",
    ) -> None:
        self.results = list(results)
        self.said = said
        self.counter = counter
        self.lang: Lang = lang
        self.today: date | None = None
        self.rules: Rules | None = None
        self.member: r.Membership | None = None
        self.orders: dict[str, r.Order] = {}
        self.listings: dict[str, r.Listing] = {}
        self.actions: dict[str, r.Action] = {}
        self.tickets: dict[str, r.Ticket] = {}
        self.passages: list[r.Passage] = []
        for result in self.results:
            self._take(result)
        self.looked_up = {*self.orders, *self.listings, *(["member"] if self.member else [])}
        if counter:
            self._refresh(counter)

    def of_kind(self, kind: type[R]) -> list[R]:
        return [result for result in self.results if isinstance(result, kind)]

    def orders_in(self, subject: Subject) -> list[r.Order]:
        """The orders that a subject could mean: all of them, if it names none."""
        return [
            order
            for order in self.orders.values()
            if order.product_name in subject.get("product", {order.product_name})
            and order.order_id in subject.get("order", {order.order_id})
        ]

    def product(self, name: str) -> r.Product | None:
        ordered = (order for order in self.orders.values() if order.product_name == name)
        return self.listings.get(name) or next(ordered, None)

    def stock(self, name: str) -> int | None:
        if self.counter and (products := [p for p in self.counter.shop.products.values() if p.name == name]):
            return self.counter.stock(products[0])
        return self.listings[name].stock if name in self.listings else None

    def read(self, text: str) -> list[Statement]:
        return self.reader.read(text, self.question)

    @cached_property
    def reader(self) -> Reader:
        own: list[r.Product] = [*self.orders.values(), *self.listings.values()]
        own += [
            r.Product(product_name=action.product_name, product_name_en=action.product_name_en)
            for action in self.actions.values()
            if action.product_name and action.order_id not in self.orders
        ]
        names = names_of(own, self.orders.values(), self.counter.shop if self.counter else None, self.said)
        return Reader(names, tuple({passage.doc_title for passage in self.passages} - {""}))

    @cached_property
    def question(self) -> Subject:
        """What the customer is talking about. A product is remembered from the message before."""
        last, before = (self.reader.subject(text) for text in [*reversed(self.said), "", ""][:2])
        return {aspect: before[aspect] for aspect in ("product", "ground") if aspect in before} | last

    @cached_property
    def notes(self) -> list[str]:
        return [action.note for action in self.actions.values() if action.note]

    @cached_property
    def loose_text(self) -> str:
        """What is known only as words: the desk's notes, and what a tool of your own returned."""
        return "\n".join([*self.notes, *(other.as_text("en") for other in self.of_kind(r.Other))])

    @cached_property
    def source_text(self) -> str:
        values = (value for result in self.results for value in _values(result.as_dict()))
        return "\n".join(dict.fromkeys([*values, self.loose_text]))

    @cached_property
    def sentences_given(self) -> set[str]:
        """Whole sentences of the documents, the descriptions and the rules' answers, squeezed."""
        texts = [passage.text for passage in self.passages] + [self.loose_text]
        texts += [f"{found.description}\n{found.description_en or ''}" for found in self.listings.values()]
        texts += [
            result.reason for result in self.results if isinstance(result, r.Refused | r.Held | r.Failed)
        ]
        texts += [result.message for result in self.results if isinstance(result, r.Filed | r.TicketFiled)]
        return {sentence for text in texts for sentence in _squeezed_sentences(text)}

    def quotes(self, words: str) -> bool:
        """Whether a tool gave these very words."""
        return squeezed(words) in self._squeezed_source

    @cached_property
    def _squeezed_source(self) -> str:
        return squeezed(self.source_text)

    def _take(self, result: r.Result) -> None:
        match result:
            case r.Orders() | r.OneOrder():
                self.today = date.fromisoformat(result.today[:10])
                for order in result.orders if isinstance(result, r.Orders) else [result]:
                    self.orders[order.order_id] = order
                    for request in order.requests or []:
                        fields = request.model_dump(exclude_none=True) | {"order_id": order.order_id}
                        earlier = self.actions.get(request.action_id)
                        self._record(r.Action(**(earlier.model_dump() if earlier else {}) | fields))
            case r.Membership():
                self.member = result
            case r.Products():
                self.listings |= {listing.product_name: listing for listing in result.products}
            case r.Stock():
                self.listings |= {
                    found.product_name: found for found in [result, *(result.also_matching or [])]
                }
            case r.Passages():
                self.passages += [passage for passage in result.passages if passage not in self.passages]
            case r.Requests():
                self.actions |= {action.action_id: action for action in result.requests}
                self.tickets |= {ticket.ticket_id: ticket for ticket in result.tickets}
            case r.Filed():
                self._record(result)
            case r.TicketFiled():
                self.tickets[result.ticket_id] = result
            case r.Refused() if result.existing:
                self._record(result.existing)

    def _record(self, action: r.Action) -> None:
        self.actions[action.action_id] = action

    def _refresh(self, counter: Counter) -> None:
        """The ledger beats an earlier result: the desk may have decided since."""
        customer, account = counter.customer, counter.account(_MOST_RECORDS)
        self.today, self.rules = counter.today, counter.shop.rules
        self.member = r.Membership(
            name=customer.name,
            grade=customer.grade,
            points=customer.points,
            free_returns_left=account.free_returns_left,
        )
        self.orders |= {state.order.order_id: as_order(state) for state in account.orders}
        foreign = {key: action for key, action in self.actions.items() if action.order_id not in self.orders}
        self.actions = foreign | {action.action_id: r.Action(**vars(action)) for action in account.actions}
        self.tickets = {ticket.ticket_id: r.Ticket(**vars(ticket)) for ticket in account.tickets}


@lru_cache(maxsize=512)  # every turn has the same passages
def _squeezed_sentences(text: str) -> list[str]:
    return [squeezed(ARTICLE.sub("", sentence.text.removeprefix("A. "))) for sentence in sentences(text)]


def _values(value: Any) -> Iterator[str]:
    if isinstance(value, dict):
        value = [inner for key, inner in value.items() if key not in ECHOES]
    if isinstance(value, list):
        for inner in value:
            yield from _values(inner)
    else:
        yield re.sub(r"[ \t]+", " ", str(value))
