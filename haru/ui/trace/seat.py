"""Take its seat: the box in which a student changes one step of a turn, and then sees both branches."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial
from time import monotonic, sleep
from typing import get_args

import streamlit as st

from haru.agents.seat import Change
from haru.chat.forks import Fork, Step, as_told, first_try, start_fork, steps_of, why_no_fork
from haru.chat.texts import texts_for
from haru.chat.turns import Turn, model_label
from haru.models.choice import name_model
from haru.settings import ModelKind
from haru.trace import Delegation, ModelCall, ToolCall
from haru.trace.sent import Message, seen_by
from haru.ui.dialogs import open_dialog
from haru.ui.page import plain_errors
from haru.ui.text import plain
from haru.ui.trace.branches import show_both_traces, show_branches
from haru.ui.trace.steps import what_it_did
from haru.ui.trace.tool_form import tool_form
from haru.ui.visit import Visit
from haru.wiring import Setup
from haru.wording import HaruError

_QUICK = 1.5  # seconds; a fork that ends sooner is shown with no "working" in between
Filled = Callable[[], Change]  # reads the form, and may refuse it


@dataclass
class _Box:
    turn: Turn
    as_run: Callable[[Setup], Setup]
    step: int | None
    fork: Fork | None = None
    refusal: str | None = None

    @property
    def key(self) -> str:
        return f"seat-{self.turn.started_time}"


def open_seat(visit: Visit, turn: Turn, as_run: Callable[[Setup], Setup], step: int | None = None) -> None:
    box = _Box(turn, as_run, step)
    st.session_state.pop(f"{box.key}-step", None)
    open_dialog(visit.say("forks.title"), partial(_show, box), wide=True)


def _show(box: _Box, visit: Visit) -> None:
    with plain_errors(visit.lang), st.container(key="seat"):
        if box.fork:
            show_branches(visit, box.fork)
            label = visit.say("forks.again")
            st.button(
                label, icon=":material/undo:", key="seat-again", on_click=setattr, args=(box, "fork", None)
            )
            if box.fork.turn.state != "running":
                show_both_traces(visit, box.fork)
        elif reason := why_no_fork(box.turn):
            st.info(reason.message(visit.lang))
        else:
            _show_form(visit, box)


def _show_form(visit: Visit, box: _Box) -> None:
    turn, kinds = box.turn, _kinds(visit)
    kind = turn.model_kind if turn.model_kind in kinds else visit.model_kind
    st.markdown(visit.say("forks.about"))
    st.button(
        visit.say("forks.first_try.label"),
        icon=":material/theater_comedy:",
        key="seat-first-try",
        on_click=_run,
        args=(visit, box, partial(first_try, turn), kind),
        wrap=True,
    )
    steps = {step.id: step for step in steps_of(turn)}
    names = {at: f"{n}. {_name(visit, turn, steps[at])}" for n, at in enumerate(steps, start=1)}
    st.session_state.setdefault(f"{box.key}-step", box.step if box.step in steps else next(iter(steps)))
    box.step = st.selectbox(
        visit.say("forks.step"), names, format_func=names.__getitem__, key=f"{box.key}-step"
    )
    step, key = steps[box.step], f"{box.key}-{box.step}"

    if isinstance(step, ModelCall):
        filled, kind = _change_a_call(visit, turn, step, key, kind, kinds)
    else:
        label = visit.say(f"forks.told.{'result' if isinstance(step, ToolCall) else 'report'}")
        st.text_area(label, as_told(turn, step), height=190, key=f"{key}-told", persist_state="page")
        st.caption(visit.say("forks.told.note"))
        filled = lambda: Change(step.id, told=st.session_state[f"{key}-told"])  # noqa: E731

    with st.container(horizontal=True, vertical_alignment="center"):
        run = (visit, box, filled, kind)
        st.button(visit.say("forks.run"), type="primary", key="seat-run", on_click=_run, args=run)
        refusal, box.refusal = box.refusal, None
        if refusal:
            st.error(plain(refusal), icon=":material/error:")
        else:
            st.caption(plain(visit.say("forks.goes_on", model=_label(visit, kind))))


def _change_a_call(
    visit: Visit, turn: Turn, call: ModelCall, key: str, kind: ModelKind, kinds: list[ModelKind]
) -> tuple[Filled, ModelKind]:
    seen, state = seen_by(call, texts_for(turn)), st.session_state
    if seen is None:
        raise HaruError("forks.too_old")
    what = st.segmented_control(
        visit.say("forks.what"),
        [each for each in ("words", "call", "prompt", "model") if each != "call" or seen.tools],
        default="call" if call.tools and seen.tools else "words",
        required=True,
        format_func=lambda name: visit.say(f"forks.kind.{name}"),
        key=f"{key}-what",
        label_visibility="collapsed",
        wrap=True,
        persist_state="page",
    )
    if what == "words":
        st.text_area(
            visit.say("forks.words"), call.text, height=130, key=f"{key}-words", persist_state="page"
        )
        return lambda: Change(call.id, reply=Message(role="ai", text=state[f"{key}-words"])), kind
    if what == "call":
        chosen = tool_form(visit, turn, seen, key)
        return lambda: Change(call.id, reply=Message(role="ai", calls=[chosen()])), kind
    if what == "prompt":
        st.text_area(
            visit.say("forks.prompt.label"),
            seen.prompt,
            height=190,
            key=f"{key}-prompt",
            persist_state="page",
        )
        if kind == "offline":
            st.info(visit.say("forks.prompt.offline"))
        return lambda: Change(call.id, prompt=state[f"{key}-prompt"]), kind
    others = sorted(kinds, key=lambda each: each == kind) or [kind]
    kind = st.radio(
        visit.say("forks.model.label"),
        others,
        format_func=lambda k: plain(_label(visit, k)),
        key=f"{key}-model",
    )
    if len(others) == 1:
        st.info(visit.say("forks.model.only_one"))
    return lambda: Change(call.id), kind


def _run(visit: Visit, box: _Box, filled: Filled, kind: ModelKind) -> None:
    if box.fork:  # a second click
        return
    try:
        setup = box.as_run(visit.setup(model=visit.model(kind), mode=box.turn.mode))
        box.fork = start_fork(
            box.turn, filled(), visit.scratch("fork"), partial(visit.haru.chat, setup=setup)
        )
    except HaruError as error:
        box.refusal = error.message(visit.lang)
        return
    deadline = monotonic() + _QUICK
    while box.fork.turn.state == "running" and monotonic() < deadline:
        sleep(0.02)


def _kinds(visit: Visit) -> list[ModelKind]:
    """The models that this visitor could call."""
    settings = visit.haru.settings
    has = {
        "offline": True,
        "gemini": visit.key or settings.google_api_key,
        "openai": settings.openai_base_url,
    }
    return [kind for kind in get_args(ModelKind) if has[kind]]


def _label(visit: Visit, kind: ModelKind) -> str:
    return model_label(name_model(visit.haru.settings, kind), visit.lang)


def _name(visit: Visit, turn: Turn, step: Step) -> str:
    agent = turn.name_of(step.actor, visit.lang)
    if isinstance(step, ToolCall):
        return visit.say("forks.steps.result", agent=agent, tool=step.name)
    if isinstance(step, Delegation):
        return visit.say("forks.steps.report", agent=agent)
    return visit.say("forks.steps.model", agent=agent, did=what_it_did(turn, step, visit.lang))
