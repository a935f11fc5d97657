"""Above the chat: who is logged in, their orders, and what can be done with the conversation."""

from collections.abc import Callable
from datetime import datetime
from functools import partial

import streamlit as st

from haru.chat.history import turns_of
from haru.chat.recordings import record
from haru.ledger.conversations import find_conversations
from haru.ui.chat.reset import ask_to_reset
from haru.ui.chat.state import ChatState
from haru.ui.lab.save import save_scenario_button
from haru.ui.refresh import attempt
from haru.ui.sidebar import choose
from haru.ui.text import opening, plain, table, tag
from haru.ui.visit import Visit
from haru.wording import pattern_name, term
from haru.wording.catalogue import catalogue
from haru.wording.verdicts import option_name, product_name


def show_toolbar(state: ChatState, has_turns: bool) -> None:
    visit = state.visit
    customers = visit.haru.shop.customers
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall", key="toolbar"):
        st.session_state["customer"] = state.customer_id
        st.selectbox(
            visit.say("chat.customer"),
            list(customers),
            format_func=lambda key: f"{key} {customers[key].name} · {term(customers[key].grade, visit.lang)}",
            key="customer",
            on_change=lambda: attempt(visit, lambda: state.open(st.session_state["customer"])),
            label_visibility="collapsed",
            width=220,
        )
        orders = st.popover(visit.say("chat.orders"), icon=":material/receipt_long:", on_change="rerun")
        if orders.open:
            with orders:
                _show_orders(state)
        start_anew = partial(state.open, state.customer_id)
        st.button(
            visit.say("chat.new"),
            icon=":material/add_comment:",
            key="new_chat",
            on_click=attempt,
            args=(visit, start_anew),
        )
        with (more := st.popover(visit.say("chat.more"), key="chat_more", on_change="rerun")):
            if more.open:
                _show_more(state, has_turns)
        st.space("stretch")
        if visit.model_kind == "offline":
            st.session_state["slow_motion"] = state.tab.slow
            st.toggle(
                visit.say("chat.slow"),
                key="slow_motion",
                help=visit.say("chat.slow_help"),
                on_change=lambda: setattr(state.tab, "slow", st.session_state["slow_motion"]),
            )
        with (
            patterns := st.popover(
                plain(pattern_name(visit.mode, visit.lang)),
                icon=":material/account_tree:",
                key="chat_patterns",
                on_change="rerun",
            )
        ):
            if patterns.open:
                _show_patterns(visit)


def _show_patterns(visit: Visit) -> None:
    from haru.agents.patterns import PATTERNS  # it loads LangChain, which the page's first paint does without

    def take() -> None:
        choose("mode", st.session_state["pattern"], visit.haru.settings.mode)
        st.session_state["chat_patterns"] = False

    st.session_state["pattern"] = visit.mode if visit.mode in PATTERNS else None
    st.radio(
        visit.say("chat.pattern.title"),
        list(PATTERNS),
        format_func=lambda key: plain(pattern_name(key, visit.lang)),
        captions=[catalogue("chat", visit.lang).get(f"pattern.about.{key}", "") for key in PATTERNS],
        key="pattern",
        on_change=take,
    )


def _show_orders(state: ChatState) -> None:
    visit = state.visit
    counter = visit.haru.counter(visit.workspace, state.customer_id)
    st.caption(plain(visit.say("chat.about_customer", today=counter.today, **vars(counter.customer))))
    rows = [
        (
            order.order.order_id,
            product_name(order.product, visit.lang),
            option_name(order.order.option, order.product, visit.lang),
            order.order.quantity,
            tag("span", "haru-unbroken", visit.say("common.won", amount=order.order.amount)),
            order.order.ordered_at[5:10],
            term(order.status, visit.lang)
            + (
                ""
                if order.days_since_delivery is None
                else visit.say("chat.days_ago", days=order.days_since_delivery)
            ),
        )
        for order in counter.orders()
    ]
    if rows:
        st.html(table(visit.say("chat.order_columns").split("|"), rows))
    else:
        st.write(visit.say("chat.no_orders"))


def _show_more(state: ChatState, has_turns: bool) -> None:
    visit, conversation = state.visit, state.conversation
    if conversation and has_turns:
        recording = record(conversation)
        st.download_button(
            visit.say("chat.recording.save"),
            recording.as_file,
            file_name=f"haru-recording-{conversation.id[:6]}.json",
            mime="application/json",
            icon=":material/download:",
            on_click="ignore",
            width="stretch",
        )
        if recording.left_out:
            st.warning(visit.say("chat.recording.left_out", count=recording.left_out))
        save_scenario_button(visit, conversation)
    st.button(
        visit.say("chat.reset"),
        icon=":material/restart_alt:",
        key="reset_records",
        on_click=_attempt_and_close,
        args=(visit, partial(ask_to_reset, state)),
        width="stretch",
    )

    others = [
        other
        for other in find_conversations(visit.workspace, limit=9, customer_id=state.customer_id)
        if other != conversation
    ]
    latest = [(other, turns[0]) for other in others if (turns := turns_of(other, last=1))]
    if latest:
        st.caption(visit.say("chat.earlier"))
    for other, turn in latest:
        st.button(
            plain(f"{datetime.fromtimestamp(turn.started_time):%m-%d %H:%M} · {opening(turn.said, 40)}"),
            key=f"reopen-{other.id}",
            type="tertiary",
            on_click=_attempt_and_close,
            args=(visit, partial(state.open, other.customer_id, other)),
        )


def _attempt_and_close(visit: Visit, action: Callable[[], str | None]) -> None:
    attempt(visit, action)
    st.session_state["chat_more"] = False
