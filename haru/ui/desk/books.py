"""Every action and ticket: filters, who decided what and when, undo, and the files."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any, Literal, get_args

import streamlit as st

from haru.ledger.transfer import import_records, to_csv, to_json
from haru.shop.records import PAYS_OUT, Action, ActionStatus, ActionType, Ticket, TicketCategory, TicketStatus
from haru.ui.choice import select
from haru.ui.desk.correcting import earlier_versions
from haru.ui.desk.paging import page_offset
from haru.ui.desk.pending import decider, settle
from haru.ui.refresh import attempt, while_here
from haru.ui.text import tag
from haru.ui.trace.steps import record_summary
from haru.ui.visit import Visit
from haru.wording import term
from haru.wording.verdicts import option_name, product_name

PAGE = 10
Kind = Literal["actions", "tickets"]
Record = Action | Ticket
_FILTERS = {
    "actions": {"type": get_args(ActionType), "status": get_args(ActionStatus)},
    "tickets": {"category": get_args(TicketCategory), "status": get_args(TicketStatus)},
}
_TONES = {"승인대기": "unsure", "접수": "unsure", "처리중": "order", "반려": "bad", "철회": "code"}


def show_book(visit: Visit, kind: Kind) -> None:
    def read(**options: Any) -> list[Any]:
        with visit.workspace.reading() as records:
            return list(getattr(records, kind).find(**options))

    with (bar := st.container(horizontal=True, vertical_alignment="bottom")):
        choices = _FILTERS[kind] | {"customer_id": tuple(visit.haru.shop.customers)}
        filters = {name: _filter(visit, kind, name, values) for name, values in choices.items()}
        _download("CSV", f"{kind}.csv", lambda: to_csv(record.as_dict() for record in read(**filters)))
        _download("JSON", f"{kind}.json", lambda: to_json(read(**filters)))
    with visit.workspace.reading() as records:
        total = getattr(records, kind).count(**filters)
    rows = st.container(gap="xsmall")
    offset = page_offset(visit, kind, total, PAGE)
    latest = read(newest_first=True, limit=PAGE, offset=offset, **filters)
    held = {record.uid: record for record in _held_still(kind, (filters, offset), read)}
    shown = list((held | {record.uid: record for record in latest}).values())[: 2 * PAGE]  # new ones last
    if any(map(_moves, shown)):
        while_here()[kind] = ((filters, offset), [record.uid for record in shown])
    else:
        _let_go(kind)
    is_behind = shown != latest
    bar.button(
        visit.say("desk.update"),
        icon=":material/refresh:",
        key=f"update-{kind}",
        type="primary" if is_behind else "secondary",
        disabled=not is_behind,
        on_click=_let_go,
        args=(kind,),
    )
    with rows:
        for record in shown:
            _show_row(visit, record)
        if not shown:
            st.caption(visit.say("desk.no_match" if any(filters.values()) else f"desk.no_{kind}"))


def _held_still(kind: Kind, view: object, read: Callable[..., list[Record]]) -> list[Record]:
    """Rows with a button stay where they are until the visitor asks, so a click hits what it aimed at."""
    held_for, uids = while_here().get(kind, (None, []))
    return sorted(read(uid=uids), key=lambda record: uids.index(record.uid)) if held_for == view else []


def _let_go(*kinds: Kind) -> None:
    for kind in kinds:
        while_here().pop(kind, None)


def show_import(visit: Visit) -> None:
    st.caption(visit.say("desk.import_note"))
    if file := st.file_uploader(visit.say("desk.import_file"), type="json"):

        def add() -> str:
            count = import_records(visit.workspace, visit.haru.shop, file.getvalue(), file.name)
            _let_go("actions", "tickets")
            return visit.say("desk.imported" if count else "desk.nothing_new", count=count)

        st.button(
            visit.say("desk.tab.import"), key="import", type="primary", on_click=attempt, args=(visit, add)
        )


def _filter(visit: Visit, kind: Kind, name: str, values: Iterable[str]) -> str | None:
    names = {"": visit.say("desk.filter.all")} | {value: term(value, visit.lang) for value in values}
    return select(visit.say(f"desk.filter.{name}"), names, f"{kind}-{name}") or None


def _download(label: str, name: str, make: Callable[[], str | bytes]) -> None:
    st.download_button(label, make, file_name=name, icon=":material/download:", key=name, on_click="ignore")


def _moves(record: Record) -> dict[str, str]:
    """Each of a row's buttons, and the status that it gives."""
    if isinstance(record, Action):
        return {"undo": "철회"} if record.status == "완료" and record.type not in PAYS_OUT else {}
    if record.status == "완료":
        return {"reopen": "접수"}
    return {"take": "처리중", "close": "완료"} if record.status == "접수" else {"close": "완료"}


def _show_row(visit: Visit, record: Record) -> None:
    lang, desk, fields = visit.lang, visit.haru.desk(visit.workspace), record.as_dict()
    if isinstance(record, Action):
        number, heading = record.action_id, [term(record.type, lang), record.customer_id, record.order_id]
        if order := visit.haru.shop.orders.get(record.order_id):
            product = visit.haru.shop.products[order.product_id]
            heading.append(product_name(product, lang))
            if record.new_option:
                fields["new_option"] = option_name(record.new_option, product, lang)
    else:
        number = record.ticket_id
        heading = [
            term(record.category, lang),
            f"{record.customer_id} {record.customer_name}",
            visit.say("desk.urgency", urgency=record.urgency),
        ]

    def move(to: Any) -> Record:
        if isinstance(record, Action):
            return desk.undo(number, decider(), record.uid)
        return desk.move_ticket(number, to, decider(), record.uid)

    history = [visit.say("desk.filed", **fields)]
    history += [visit.say("desk.decided", **{"decided_at": ""} | fields)] if record.decided_by else []
    history += [f"“{fields['note']}”"] if fields.get("note") else []
    history += earlier_versions(visit, record) if isinstance(record, Action) else []
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        status_chip = tag("span", f"haru-chip {_TONES.get(record.status, 'good')}", term(record.status, lang))
        st.html(
            tag(
                "div",
                "",
                tag("div", "", tag("b", "", number), " ", status_chip, " · ".join(heading)),
                tag("div", "", record_summary(fields | {"order_id": None}, lang)),
                tag("div", "haru-muted", " · ".join(history)),
            )
        )
        for name, to in _moves(record).items():
            report = partial(settle, visit, number, to, partial(move, to))
            st.button(
                visit.say(f"desk.{name}"),
                key=f"wary-{name}-{record.uid}",
                on_click=attempt,
                args=(visit, report),
            )
