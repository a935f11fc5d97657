"""Example messages: the course's demonstrations for its customer, and general ones for any other."""

from dataclasses import dataclass
from functools import partial

import streamlit as st

from haru.chat.turns import Turn
from haru.shop.catalogue import BEFORE_SHIPPING
from haru.shop.records import Action
from haru.ui.chat.reset import what_a_reset_deletes
from haru.ui.chat.state import ChatState, Moment
from haru.ui.dialogs import ask_first
from haru.ui.refresh import attempt
from haru.ui.text import plain
from haru.wiring import DEFAULT_CUSTOMER
from haru.wording import LANGUAGES, Lang, say, term
from haru.wording.catalogue import catalogue
from haru.wording.verdicts import product_name

_SNEAKERS, _COLD_BREW, _TUMBLERS = "HR20260721001", "HR20260726004", "HR20260628003"
_SHORT_REPLY = 12  # characters
_COURSE_ORDERS = {
    "refund": (_SNEAKERS,),
    "five_turns": (_SNEAKERS, _COLD_BREW),
    "one_sentence": (_SNEAKERS,),
    "hand_over": (_TUMBLERS,),
    "address": (_COLD_BREW,),
}


@dataclass(frozen=True)
class Example:
    title: str
    messages: list[str]
    orders: tuple[str, ...]  # it goes as written only if nothing has been filed on these


def examples(state: ChatState, lang: Lang) -> list[Example]:
    shop = state.visit.haru.shop
    # The order to ask a refund for: one that has not shipped, or else the one delivered last.
    orders = sorted(
        shop.orders_of(state.customer_id),
        key=lambda order: (
            order.status in BEFORE_SHIPPING,
            order.status == "배송완료",
            str(order.delivered_at),
        ),
        reverse=True,
    )
    is_the_books = state.customer_id == DEFAULT_CUSTOMER and _SNEAKERS in shop.orders
    group = "example.course." if is_the_books else "example.any."
    touched = _COURSE_ORDERS if is_the_books else {"refund": tuple(order.order_id for order in orders[:1])}
    product = shop.products[orders[0].product_id] if orders else next(iter(shop.products.values()))
    lines = {
        key.removeprefix(group): say(f"chat.{key}", lang, product=product_name(product, lang)).splitlines()
        for key in catalogue("chat", lang)
        if key.startswith(group)
    }
    return [Example(title, messages, touched.get(name, ())) for name, (title, *messages) in lines.items()]


def show_examples(state: ChatState) -> None:
    """For an empty conversation: each example's first message."""
    with st.container(key="examples", gap="xsmall"):
        for place, example in enumerate(examples(state, state.visit.lang)):
            st.button(
                f"**{plain(example.title)}**  \n{plain(example.messages[0])}",
                key=f"example-{place}",
                on_click=attempt,
                args=(state.visit, partial(play, state, example, state.moment([]))),
                width="stretch",
                wrap=True,
            )


def play(state: ChatState, example: Example, offered_at: Moment) -> None:
    """Send its first message. If earlier records would make it go another way, offer the reset first."""
    visit, first = state.visit, example.messages[0]

    def after_a_reset() -> None:
        state.reset_records()
        state.send(first)

    with state.tab.lock:
        if offered_at[0] != state.tab.conversation_id:  # a second click
            return
        in_the_way = _in_the_way(state, example)
    if not in_the_way:
        state.send(first, offered_at)
        return
    records = ", ".join(f"{action.action_id} {term(action.type, visit.lang)}" for action in in_the_way)
    ask_first(
        example.title,
        f"{visit.say('chat.in_the_way', records=records)}\n\n{what_a_reset_deletes(visit)}",
        {"chat.reset_and_play": after_a_reset, "chat.play_anyway": partial(state.send, first)},
    )


def _in_the_way(state: ChatState, example: Example) -> list[Action]:
    with state.visit.workspace.reading() as records:
        filed = records.actions.find(customer_id=state.customer_id, order_id=example.orders)
    return [action for action in filed if action.status != "철회"]


def next_line(state: ChatState, turns: list[Turn]) -> str | None:
    """The example's next message, while the conversation follows one. A yes or no in between is no break."""
    place = len(turns) - 1
    while place and turns[place - 1].awaits_yes and len(turns[place].said) <= _SHORT_REPLY:
        place -= 1
    said = turns[place].said
    for lang in LANGUAGES:
        for example in examples(state, lang):
            if said in example.messages[:-1]:
                return example.messages[example.messages.index(said) + 1]
    return None
