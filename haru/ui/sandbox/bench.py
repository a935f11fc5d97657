"""The tool bench: a form made from a tool's schema, and what the rules say to it."""

from datetime import date, timedelta
from typing import Any

import streamlit as st

from haru.agents.tools.calling import is_writing
from haru.agents.tools.results import read_result
from haru.sandbox.bench import Argument, BenchCall, Reply, can_rehearse, day_of, form_of, make_call, rehearse
from haru.sandbox.examples import bench_calls
from haru.ui.choice import retell, select
from haru.ui.refresh import reveal
from haru.ui.sandbox.place import Workplace, show_records
from haru.ui.text import plain, table, tag
from haru.ui.trace.results import gist
from haru.ui.trace.steps import quote
from haru.ui.visit import Visit
from haru.wiring import Setup
from haru.wording import term
from haru.wording.catalogue import catalogue
from haru.wording.verdicts import product_name

DAYS_AHEAD = 35
_TONES = {"allowed": "good", "refused": "bad"}


def show_bench(place: Workplace) -> None:
    visit = place.visit
    examples = bench_calls(visit.haru.shop, place.customer_id, visit.lang)
    if st.session_state.get("bench-customer") != place.customer_id:
        st.session_state["bench-customer"] = place.customer_id
        _empty_forms(place)
        _load(visit, next(iter(examples.values()), BenchCall("get_my_orders", {})))
    with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
        if examples:
            st.markdown(visit.say("sandbox.bench.about"), width="content")
        days = visit.haru.shop.rules.change_of_mind_days
        for name, example in examples.items():
            label = visit.say(f"sandbox.bench.example.{name}", last=days, after=days + 1)
            off_date = place.is_real and example.today is not None
            st.button(label, key=f"bench-{name}", disabled=off_date, on_click=_try, args=(visit, example))

    left, right = st.columns([5, 6], gap="medium")
    with left.container(gap="xsmall"):
        call = _form(place)
        writes = is_writing(place.visit.haru.team.tools[call.tool])
        label = visit.say("sandbox.bench.write" if writes else "sandbox.bench.read")
        wanted = st.button(label, type="primary", key="bench-call", width="stretch", on_click=_count_click)
    with right.container(key="bench-reply", gap="xsmall"):
        _show_call(place, call, wanted)
    with left:
        show_records(place)
    reveal("bench-reply", st.session_state.get("bench-clicks"))


def _empty_forms(place: Workplace) -> None:
    """Every tool's, so that none keeps the last customer's order or address."""
    haru = place.visit.haru
    first = next((order.order_id for order in haru.shop.orders_of(place.customer_id)), None)
    for argument in (argument for tool in haru.team.tools.values() for argument in form_of(tool)):
        value = first if argument.name == "order_id" else argument.default
        st.session_state[f"bench-arg-{argument.name}"] = value


def _load(visit: Visit, call: BenchCall) -> None:
    st.session_state["bench-tool"] = call.tool
    st.session_state["bench-date"] = call.today or visit.haru.settings.today
    for argument in form_of(visit.haru.team.tools[call.tool]):
        st.session_state[f"bench-arg-{argument.name}"] = call.args.get(argument.name, argument.default)
    st.session_state.pop("bench-called", None)


def _try(visit: Visit, example: BenchCall) -> None:
    _load(visit, example)
    _count_click()


def _count_click() -> None:
    st.session_state["bench-clicks"] = st.session_state.get("bench-clicks", 0) + 1


def _form(place: Workplace) -> BenchCall:
    visit = place.visit
    tools = visit.haru.team.tools
    names = {
        name: f"{name} · {visit.say('trace.writes' if is_writing(tools[name]) else 'trace.reads')}"
        for name in tools
    }
    tool = select(visit.say("sandbox.bench.tool"), names, "bench-tool", label_visibility="collapsed")
    st.caption(plain(_wording(visit, f"tool.{tool}", tools[tool].description)))
    args = {argument.name: _field(place, argument) for argument in form_of(tools[tool])}
    return BenchCall(tool, args, None if place.is_real else _date(visit))


def _wording(visit: Visit, name: str, written_for_the_model: str) -> str:
    """A tool that a student has added is in no catalogue, and shows its own description."""
    return catalogue("sandbox", visit.lang).get(name, written_for_the_model)


def _field(place: Workplace, argument: Argument) -> Any:
    visit = place.visit
    label = f"`{argument.name}` {plain(_wording(visit, f'argument.{argument.name}', argument.description))}"
    shared: dict[str, Any] = {"key": f"bench-arg-{argument.name}", "persist_state": "session"}
    if argument.name == "order_id":
        names = {
            own.order.order_id: f"{product_name(own.product, visit.lang)} · {term(own.status, visit.lang)}"
            for own in visit.haru.counter(place.workspace, place.customer_id).orders()
        }
        retell(shared["key"], names)
        chosen = st.selectbox(
            label,
            list(names),
            format_func=lambda key: f"{key} {names.get(key, '')}",
            accept_new_options=True,
            **shared,
        )
        return (chosen or "").partition(" ")[0]  # a choice whose wording has changed comes back as typed text
    if argument.choices:
        return select(label, {word: term(word, visit.lang) for word in argument.choices}, shared["key"])
    if argument.is_number:
        return st.number_input(label, value=None, min_value=0, max_value=9999, step=1, **shared)
    return st.text_input(label, max_chars=300, **shared) or ""


def _date(visit: Visit) -> date:
    today = visit.haru.settings.today
    chosen = st.session_state.setdefault("bench-date", today)
    picked: date = st.slider(
        visit.say("sandbox.bench.date"),
        min(today, chosen),
        max(today + timedelta(days=DAYS_AHEAD), chosen),
        format="MM/DD",
        key="bench-date",
        persist_state="session",
    )
    return picked


def _show_call(place: Workplace, call: BenchCall, wanted: bool) -> None:
    visit = place.visit
    # Only the search needs anything of a model's: its embeddings.
    sandbox = place.sandbox(None if wanted and call.tool == "search_policy" else Setup(lang=visit.lang))
    asked = (call, place.workspace.id, place.customer_id, visit.lang)
    if sandbox.setup.quota and visit.model_kind == "gemini":
        sandbox.setup.quota()  # in a class, the search's embedding counts against the cap
    if wanted:
        st.session_state["bench-called"] = (asked, make_call(sandbox, call))
    called, reply = st.session_state.get("bench-called", (None, None))
    if (day := day_of(sandbox, call)) is not None:
        today = call.today or visit.haru.settings.today
        st.html(tag("div", "haru-day", visit.say("sandbox.bench.day", today=today, day=day)))
    if called == asked:
        _show_reply(visit, reply, "called")
    elif can_rehearse(call):
        _show_reply(visit, rehearse(sandbox, call), "preview")
    else:
        st.info(visit.say("sandbox.bench.empty"), icon=":material/arrow_back:")


def _show_reply(visit: Visit, reply: Reply, state: str) -> None:
    outcome = reply.rules.outcome if reply.rules else None
    tone = _TONES.get(outcome, "unsure") if outcome else "code"
    verdict = tag("span", f"haru-chip {tone}", visit.say(f"trace.verdict.{outcome}")) if outcome else None
    heading = tag("b", "", visit.say(f"sandbox.bench.{state}"))
    st.html(
        tag(
            "div",
            f"haru-group haru-report {tone}",
            verdict,
            heading,
            quote(gist(read_result(reply.result), visit.lang)),
        )
    )
    if reply.rules:
        rows = [
            (number, visit.say(f"verdicts.rule.{name}"), _mark(visit, held))
            for number, (name, held) in enumerate(reply.rules.checks, start=1)
        ]
        st.html(table(["", visit.say("sandbox.bench.rule"), ""], rows))
    with st.expander(visit.say("trace.raw_result")):
        st.json(reply.result)


def _mark(visit: Visit, held: bool) -> str:
    tone, name = ("good", "held") if held else ("bad", "broken")
    return tag("span", f"haru-chip {tone}", visit.say(f"sandbox.bench.{name}"))
