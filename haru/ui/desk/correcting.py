"""Before deciding, the approver can put a refund's reason class or quantity right."""

from collections.abc import Callable
from functools import partial

import streamlit as st

from haru.ledger.workspaces import Workspace
from haru.shop.records import Action
from haru.ui.refresh import attempt
from haru.ui.visit import Visit
from haru.wording import term

_CATEGORIES = ["단순변심", "상품하자", "오배송"]


def show_correction(visit: Visit, workspace: Workspace, action: Action, decider: Callable[[], str]) -> None:
    order = visit.haru.shop.orders.get(action.order_id)
    if action.type != "환불요청" or order is None:
        return
    key, is_decided = f"{action.uid}-{len(action.earlier_versions)}", action.status != "승인대기"

    def correct() -> str:
        category, quantity = (st.session_state[f"{name}-{key}"] for name in ("category", "quantity"))
        desk = visit.haru.desk(workspace)
        made = desk.correct(action.action_id, category, quantity, decider(), action.uid, visit.lang)
        return visit.say("desk.correct.done", id=made.action_id, amount=made.refund_amount or 0)

    with (
        st.expander(visit.say("desk.correct.open"), key=f"correcting-{action.uid}"),
        st.form(f"correction-{key}", border=False),
        st.container(horizontal=True, vertical_alignment="bottom"),
    ):
        st.selectbox(
            visit.say("desk.fact.reason"),
            list(dict.fromkeys(filter(None, [action.reason_category, *_CATEGORIES]))),
            format_func=partial(term, lang=visit.lang),
            key=f"category-{key}",
            disabled=is_decided,
        )
        units = min(action.quantity or order.quantity, order.quantity)
        label = visit.say("desk.correct.quantity")
        st.number_input(label, 1, order.quantity, units, key=f"quantity-{key}", disabled=is_decided)
        st.form_submit_button(
            visit.say("desk.correct.apply"),
            key=f"correct-{action.uid}",
            on_click=attempt,
            args=(visit, correct),
            disabled=is_decided,
        )
    for line in earlier_versions(visit, action):  # outside the fold, since another person may decide
        st.text(line)


def earlier_versions(visit: Visit, action: Action) -> list[str]:
    """Each version that was corrected, in one line. An imported one may lack any field."""
    names = ("reason_category", "quantity", "refund_amount", "corrected_by")
    return [
        visit.say("desk.correct.before", **{name: _shown(version.get(name, "?")) for name in names})
        for version in action.earlier_versions
    ]


def _shown(value: object) -> str:
    return f"{value:,}" if isinstance(value, int) else str(value)
