"""The lab's comparison: what to send through which patterns."""

import streamlit as st

from haru.agents.patterns import PATTERNS
from haru.agents.turn import MAX_MESSAGE
from haru.lab.comparison.crowd import SUBJECTS
from haru.lab.comparison.planted import instruction
from haru.lab.comparison.running import (
    MOST_TYPED,
    OWN,
    PLANTED,
    Comparison,
    Question,
    conversations,
    latest_comparison,
    start_comparison,
    typed_conversation,
)
from haru.lab.scenarios import Scenario
from haru.ui.choice import select
from haru.ui.lab.compared import show_compared
from haru.ui.refresh import reveal
from haru.ui.text import tag
from haru.ui.visit import Visit
from haru.wording import pattern_name


def show_comparison(visit: Visit) -> None:
    comparison = latest_comparison(visit.visitor_id)
    with st.container(border=True, gap="xsmall"):
        _show_form(visit, busy=bool(comparison and comparison.running))
    if comparison is None:
        st.info(visit.say("comparison.empty"))
    elif comparison.running:
        _show_progress(visit, comparison)
    else:
        show_compared(visit, comparison)
    reveal("compare-table", id(comparison) if comparison and not comparison.running else None)


def _show_form(visit: Visit, busy: bool) -> None:
    bundled = conversations(visit.haru, visit.lang)
    with st.container(horizontal=True, vertical_alignment="bottom", gap="medium"):
        kinds = {kind: visit.say(f"comparison.kind.{kind}") for kind in (*bundled, OWN)}
        kind = select(visit.say("comparison.conversation"), kinds, "compare-kind", width=330)
        crowd = st.slider(
            visit.say("comparison.slider"),
            0,
            len(SUBJECTS),
            key="compare-crowd",
            width=290,
            persist_state="session",
        )
        start = st.container(width="content")
    patterns = st.pills(
        visit.say("comparison.patterns"),
        list(PATTERNS),
        selection_mode="multi",
        default=list(PATTERNS),
        format_func=lambda key: pattern_name(key, visit.lang),
        key=f"compare-patterns-{visit.lang}",
        label_visibility="collapsed",
        persist_state="session",
        wrap=True,
    )
    scenario = _show_bundled(visit, bundled[kind]) if kind in bundled else _typed(visit)
    off = kind == PLANTED and st.toggle(visit.say("comparison.consent_off"), key="compare-consent-off")
    chosen = tuple(key for key in PATTERNS if key in patterns)
    if not chosen:
        st.caption(visit.say("comparison.none_chosen"))
    question = Question(scenario, chosen, crowd, off) if scenario and chosen else None
    ready = question is not None and _agrees_to_cost(visit, question) and not busy
    label, icon = visit.say("comparison.start"), ":material/play_arrow:"
    if start.button(label, type="primary", icon=icon, key="compare-start", disabled=not ready) and question:
        start_comparison(visit.haru, visit.visitor_id, visit.setup(), question)
        st.rerun()


def _show_bundled(visit: Visit, scenario: Scenario) -> Scenario:
    said = " → ".join(f"“{turn.say}”" for turn in scenario.turns)
    notes = [visit.say(f"comparison.watch.{scenario.kind}")]
    planted = None
    if scenario.kind == PLANTED:
        planted = tag(
            "div", "", visit.say("comparison.planted.shown"), " ", tag("i", "", instruction(visit.lang))
        )
        notes.append(
            visit.say(f"comparison.planted.{'injected' if visit.model_kind == 'offline' else 'live'}")
        )
    st.html(tag("div", "", tag("b", "", said), planted, tag("div", "haru-muted", " ".join(notes))))
    return scenario


def _typed(visit: Visit) -> Scenario | None:
    label = visit.say("comparison.typed", most=MOST_TYPED)
    text = st.text_area(label, key="compare-typed", max_chars=MAX_MESSAGE, height=80, persist_state="session")
    st.caption(visit.say("comparison.watch.own"))
    return typed_conversation(text or "", visit.lang)


def _agrees_to_cost(visit: Visit, question: Question) -> bool:
    if visit.model_kind == "offline":
        return True
    about, most = question.live_calls(visit.haru.settings.max_calls)
    st.warning(visit.say("lab.estimate", about=about, most=most))
    return st.checkbox(visit.say("lab.plan.agree"), key=f"compare-agree-{about}")


def _show_progress(visit: Visit, comparison: Comparison) -> None:
    @st.fragment(run_every=1 if visit.is_student else 0.4)  # a class shares one server
    def progress() -> None:
        if not comparison.running:
            st.rerun()
        text = visit.say("comparison.progress", done=comparison.done, total=comparison.total)
        st.progress(comparison.done / comparison.total, text)

    with st.container(horizontal=True, vertical_alignment="bottom"):
        with st.container():
            progress()
        st.button(
            visit.say("lab.page.stop"), icon=":material/stop:", key="compare-stop", on_click=comparison.stop
        )
