"""A refund that waits for a person, with all that they need to decide it."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from haru.chat.history import turns_of
from haru.ledger.conversations import find_conversations
from haru.ledger.workspaces import Workspace
from haru.shop.records import Action, Ticket
from haru.ui.desk.correcting import show_correction
from haru.ui.markdown import formatted
from haru.ui.refresh import attempt
from haru.ui.text import Html, pairs, tag
from haru.ui.visit import Visit
from haru.wording import HaruError, term
from haru.wording.verdicts import option_name, product_name

_TURNS_SHOWN = 20


def decider() -> str:
    return str(st.session_state.get("decider") or "").strip() or "상담원"


def settle(visit: Visit, number: str, status: str, move: Callable[[], Action | Ticket]) -> str:
    """Bring a record to a status. If it has that status already, as after a double click, all is well."""
    try:
        move()
    except HaruError as error:
        if error.values.get("status") != status:
            raise
    return visit.say("desk.now", id=number, status=status)


def pending_card(visit: Visit, workspace: Workspace, action: Action, heading: str = "") -> None:
    """Buttons are keyed by the record's uid, never by its place, so a stale click decides nothing else."""

    def decide(approve: bool) -> str:
        note = st.session_state.get(f"note-{action.uid}", "")
        if not approve and not note.strip():
            raise HaruError("desk.note_needed", id=action.action_id)
        desk = visit.haru.desk(workspace)
        move = partial(
            desk.decide, action.action_id, approve, decider(), note, action.uid, action.refund_amount
        )
        return settle(visit, action.action_id, "승인완료" if approve else "반려", move)

    with st.container(border=True, key=f"pending-{action.uid}"):
        facts, decision = st.columns([3, 2], gap="medium")
        with facts:
            st.html(_facts(visit, action, heading))
            _show_conversation(visit, workspace, action)
            show_correction(visit, workspace, action, decider)
        with decision:
            st.metric(visit.say("desk.amount"), visit.say("common.won", amount=action.refund_amount or 0))
            _show_form(visit, action, decide)


def _show_form(visit: Visit, action: Action, decide: Callable[[bool], str]) -> None:
    """A decided card keeps its form, switched off, and so its height."""
    is_decided = action.status != "승인대기"
    if is_decided:
        st.session_state[f"note-{action.uid}"] = action.note or ""
    with st.form(f"decide-{action.uid}", border=False, enter_to_submit=False):
        st.text_input(visit.say("desk.note"), key=f"note-{action.uid}", max_chars=300, disabled=is_decided)
        with st.container(horizontal=True, wrap=False):  # a stale Reject lingers while the page is drawn
            if is_decided:
                st.form_submit_button(
                    visit.say("desk.now", id=action.action_id, status=action.status),
                    icon=":material/check:" if action.status == "승인완료" else ":material/close:",
                    key=f"{'approved' if action.status == '승인완료' else 'rejected'}-{action.uid}",
                    disabled=True,
                    width="stretch",
                    wrap=False,
                )
                return
            for approve, name, icon in ((True, "approve", "check"), (False, "reject", "close")):
                st.form_submit_button(
                    visit.say(f"desk.{name}"),
                    icon=f":material/{icon}:",
                    type="primary" if approve else "secondary",
                    key=f"{name}-{action.uid}",
                    on_click=attempt,
                    args=(visit, partial(decide, approve)),
                    width="stretch",
                )


def _facts(visit: Visit, action: Action, heading: str) -> Html:
    shop, lang = visit.haru.shop, visit.lang
    order, customer = shop.orders.get(action.order_id), shop.customers.get(action.customer_id)
    facts: dict[str, object] = {
        "customer": action.customer_id,
        "order": f"{action.order_id} · {action.detail}",
    }
    if customer:
        facts["customer"] = f"{customer.customer_id} {customer.masked_name} · {term(customer.grade, lang)}"
    if order:
        product = shop.products[order.product_id]
        facts["order"] = visit.say(
            "desk.order_line",
            product=product_name(product, lang),
            option=option_name(order.option, product, lang),
            units=action.quantity or order.quantity,
            **{name: getattr(order, name) for name in ("order_id", "quantity", "amount")},
        )
    limit = shop.rules.change_of_mind_days if action.reason_category == "단순변심" else shop.rules.defect_days
    if action.type == "주문취소요청":
        facts["days"] = visit.say("desk.not_shipped")
    elif action.days_since_delivery is not None:
        facts["days"] = visit.say("desk.days", days=action.days_since_delivery, limit=limit)
    facts["reason"] = (
        " · ".join(filter(None, (term(action.reason_category or "", lang), action.reason))) or None
    )
    facts["fee"] = visit.say("desk.waived" if action.fee_waived else "desk.fee", fee=action.fee or 0)
    facts["words"] = "\n".join(f"“{words}”" for words in action.customer_words or []) or None
    title = " · ".join(filter(None, (heading, action.action_id, term(action.type, lang))))
    return tag(
        "div",
        "",
        tag("b", "", title),
        tag("span", "haru-muted", " · ", action.created_at),
        pairs((visit.say(f"desk.fact.{name}"), value) for name, value in facts.items()),
    )


def _show_conversation(visit: Visit, workspace: Workspace, action: Action) -> None:
    if not action.conversation_id:
        return
    with (box := st.expander(visit.say("desk.conversation"), key=f"talk-{action.uid}", on_change="rerun")):
        if box.open:
            found = find_conversations(workspace, id=action.conversation_id)
            turns = turns_of(found[0], last=_TURNS_SHOWN + 1) if found else []
            if len(turns) > _TURNS_SHOWN:
                st.caption(visit.say("desk.latest_turns", count=_TURNS_SHOWN))
            lines = []
            for turn in turns[-_TURNS_SHOWN:]:
                answer = turn.answer if turn.model_kind == "offline" else formatted(turn.answer)
                lines += [
                    (visit.say("desk.fact.customer"), turn.said),
                    (visit.say("agents.name.supervisor"), answer),
                ]
            st.html(pairs(lines))
