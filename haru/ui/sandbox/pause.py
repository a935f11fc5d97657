"""Pause for a person: the run stops before a refund is written, and the student decides how it goes on."""

from functools import partial

import streamlit as st

from haru.agents.pause import Review, Waiting
from haru.agents.turn import checked_message
from haru.chat.history import turns_of
from haru.ledger.conversations import find_conversations, start_conversation
from haru.sandbox.examples import has_books_orders
from haru.sandbox.pausing import PausedRun
from haru.sandbox.trials import clear
from haru.ui.chat.messages import show_exchange
from haru.ui.refresh import attempt, reveal
from haru.ui.sandbox.place import Workplace
from haru.ui.text import pairs, plain, table
from haru.ui.trace.steps import records_table
from haru.ui.trace.view import show_trace
from haru.ui.visit import Visit
from haru.wording import term
from haru.wording.verdicts import product_name

_CATEGORIES = ["단순변심", "상품하자", "오배송"]


def show_pause(place: Workplace) -> None:
    visit = place.visit
    found = find_conversations(visit.scratch("pause"), limit=1, customer_id=place.customer_id)
    turns = turns_of(found[0]) if found else []
    left, right = st.columns(2, gap="medium")
    with left:
        st.markdown(visit.say("pause.about"))
        _ask_for_a_message(place)
        with st.container(key="pause-now"):
            for turn in turns:
                show_exchange(visit, turn)
            if turns and turns[-1].state == "done":
                run = PausedRun(visit.haru, found[0], visit.setup())
                if waiting := run.waiting:
                    _show_review(visit, run, waiting)
                elif made := [event.record for turn in turns for event in turn.records]:
                    st.html(records_table(made, visit.lang))
                elif len(turns) == 1:
                    st.info(visit.say("pause.did_not_stop"))
        reveal("pause-now", turns and (turns[-1].started_time, turns[-1].state), its_end=True)
    with right:
        if turns:
            show_trace(visit, turns[-1], "pause", turns[:-1])
        with st.expander(visit.say("pause.why.title"), expanded=not turns):
            columns = ("what", "pause", "record")
            rows = [
                [visit.say(f"pause.why.{row}.{c}") for c in columns]
                for row in ("kept", "chat", "twice", "fits")
            ]
            st.html(table([visit.say(f"pause.why.head.{c}") for c in columns], rows))


def _ask_for_a_message(place: Workplace) -> None:
    visit = place.visit

    def start(text: str | None = None) -> None:
        text = checked_message(text or st.session_state["pause-message"])
        clear(workspace := visit.scratch("pause"))
        conversation = start_conversation(workspace, place.customer_id)
        PausedRun(visit.haru, conversation, visit.setup()).opening().start(text)

    if has_books_orders(visit.haru.shop, place.customer_id):
        example = visit.say("pause.example")
        begin = (visit, partial(start, example))
        st.button(
            plain(example),
            "pause-example",
            icon=":material/play_arrow:",
            on_click=attempt,
            args=begin,
            wrap=True,
        )
    st.chat_input(visit.say("pause.message"), key="pause-message", on_submit=attempt, args=(visit, start))


def _show_review(visit: Visit, run: PausedRun, waiting: Waiting) -> None:
    args, key = waiting.args, f"pause-{waiting.interrupt_id}"
    state = visit.haru.counter(run.conversation.workspace, run.conversation.customer_id).order(
        str(args["order_id"])
    )
    most = state.order.quantity if state else 1
    asked = {
        "reason_category": args["reason_category"],
        "quantity": min(max(int(args.get("quantity") or most), 1), most),
    }

    def review(approve: bool) -> None:
        edits = {name: value for name in asked if (value := st.session_state[f"{key}-{name}"]) != asked[name]}
        if run.waiting == waiting:  # not a second click
            run.resume(
                Review(decision="edit" if edits else "approve", args=edits)
                if approve
                else Review(decision="reject")
            )

    with st.form(key):
        st.markdown(f"**{visit.say('pause.waiting')}** `{waiting.tool}`")
        product = product_name(state.product, visit.lang) if state else ""
        st.html(pairs([("order_id", f"{args['order_id']} {product}"), ("reason", args["reason"] or None)]))
        with st.container(horizontal=True):
            choices = list(dict.fromkeys([asked["reason_category"], *_CATEGORIES]))
            names = partial(term, lang=visit.lang)
            st.selectbox("`reason_category`", choices, format_func=names, key=f"{key}-reason_category")
            st.number_input("`quantity`", 1, most, asked["quantity"], key=f"{key}-quantity")
        with st.container(horizontal=True):
            for approve, name in ((True, "approve"), (False, "reject")):
                st.form_submit_button(
                    visit.say(f"pause.{name}"),
                    key=f"pause-{name}",
                    type="primary" if approve else "secondary",
                    on_click=attempt,
                    args=(visit, partial(review, approve)),
                )
        st.caption(visit.say("pause.reload"))
