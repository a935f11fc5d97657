"""Example messages: the course's demonstrations for its customer, and general ones for any other."""

import streamlit as st

from haru.shop.catalogue import BEFORE_SHIPPING
from haru.ui.chat.state import ChatState
from haru.ui.text import plain
from haru.wiring import DEFAULT_CUSTOMER
from haru.wording.catalogue import catalogue
from haru.wording.verdicts import product_name


def examples(state: ChatState) -> dict[str, list[str]]:
    """Each example's title, and its messages in order."""
    visit, shop = state.visit, state.visit.haru.shop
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
    is_the_books = state.customer_id == DEFAULT_CUSTOMER and "HR20260721001" in shop.orders
    group = "example.course." if is_the_books else "example.any."
    product = shop.products[orders[0].product_id] if orders else next(iter(shop.products.values()))
    lines = [
        visit.say(f"chat.{key}", product=product_name(product, visit.lang)).splitlines()
        for key in catalogue("chat", visit.lang)
        if key.startswith(group)
    ]
    return {title: messages for title, *messages in lines}


def show_examples(state: ChatState) -> None:
    """For an empty conversation: each example's first message."""
    with st.container(key="examples", gap="xsmall"):
        for place, (title, messages) in enumerate(examples(state).items()):
            label = f"**{plain(title)}**  \n{plain(messages[0])}"
            st.button(
                label,
                key=f"example-{place}",
                on_click=state.send,
                args=(messages[0],),
                width="stretch",
                wrap=True,
            )


def next_line(state: ChatState, said: list[str]) -> str | None:
    """The example's next message, while the conversation follows one."""
    for messages in examples(state).values():
        if said and said[-1] in messages[:-1]:
            return messages[messages.index(said[-1]) + 1]
    return None
