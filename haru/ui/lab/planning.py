"""What to run: which scenarios, how often, under which configurations, and what it will cost."""

from contextlib import suppress
from dataclasses import replace

import streamlit as st
from streamlit.delta_generator import DeltaGenerator

from haru.agents.patterns import PATTERNS, find_pattern
from haru.lab.background import latest_batch, start_batch
from haru.lab.batch import LETTERS, Config, Plan
from haru.lab.saved import all_scenarios, saved_scenarios
from haru.lab.scenarios import Scenario
from haru.sandbox.own_team.design import Design
from haru.sandbox.own_team.store import stored_design
from haru.settings import ModelKind
from haru.ui.choice import select
from haru.ui.lab.prompts import edit_prompt
from haru.ui.text import opening
from haru.ui.visit import Visit
from haru.wording import HaruError, pattern_name
from haru.wording.catalogue import catalogue

MOST_RUNS = 20
_OWN_TEAM = "own team"  # beside the patterns' keys
_GROUPS = ("demonstration", "all", "own", "pick")


def show_planning(visit: Visit) -> None:
    batch = latest_batch(visit.visitor_id)
    with st.container(border=True, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="bottom"):
            scenarios = _choose_scenarios(visit)
            runs = st.number_input(
                visit.say("lab.plan.runs"),
                1,
                MOST_RUNS,
                5,
                key="lab-runs",
                width=150,
                persist_state="session",
            )
        rows = st.container(gap="xsmall")
        with st.container(horizontal=True, vertical_alignment="center", gap="medium"):
            start = st.container(width="content")
            two = st.toggle(visit.say("lab.plan.compare"), key="lab-compare", persist_state="session")
            plan = Plan(scenarios, [_choose_config(visit, at, two, rows) for at in range(1 + two)], runs)
            plan = replace(plan, seed=_choose_seed(visit, plan))
        agreed = _agree_to_cost(visit, plan)
        wanted = start.button(
            visit.say("lab.plan.start", total=plan.total),
            type="primary",
            icon=":material/play_arrow:",
            key="lab-start",
            disabled=not (scenarios and agreed) or bool(batch and batch.running),
        )
        if not scenarios:
            st.caption(visit.say("lab.none_chosen"))
    if wanted:
        start_batch(visit.haru, visit.visitor_id, plan)
        st.rerun()


def _choose_scenarios(visit: Visit) -> list[Scenario]:
    known = all_scenarios(visit.personal)
    kinds = dict.fromkeys(scenario.kind for scenario in known.values() if scenario.kind not in _GROUPS)
    names = catalogue("lab", visit.lang)
    group = select(
        visit.say("lab.plan.scenarios"),
        {name: names.get(f"group.{name}", name) for name in (*_GROUPS, *kinds)},
        "lab-group",
        width=280,
    )
    if group == "own":
        return saved_scenarios(visit.personal)
    if group == "pick":
        picked = st.multiselect(
            visit.say("lab.group.pick"),
            list(known),
            format_func=lambda key: f"{key}: {opening(known[key].turns[0].say, 50)}",
            placeholder=visit.say("lab.plan.search"),
            key="lab-picked",
            persist_state="session",
        )
        return [known[key] for key in picked if key in known]
    lang = st.segmented_control(
        visit.say("lab.plan.language"),
        ["ko", "en", "both"],
        default=visit.lang,
        required=True,
        format_func=lambda name: visit.say(f"lab.plan.in.{name}"),
        key=f"lab-lang-{visit.lang}",
        persist_state="session",
    )
    return [each for each in known.values() if group in ("all", each.kind) and lang in ("both", each.lang)]


def _choose_config(visit: Visit, place: int, two: bool, rows: DeltaGenerator) -> Config:
    designs = {key: pattern_name(key, visit.lang) for key in PATTERNS}
    if (mine := _own_team(visit)) != Design():
        designs[_OWN_TEAM] = visit.say("own_team.in_lab", pattern=pattern_name(mine.pattern, visit.lang))
    models = {kind: visit.say(f"ui.sidebar.kind.{kind}") for kind in _usable_models(visit)}
    own = find_pattern(visit.mode).key
    first = next(key for key in PATTERNS if key != own) if place else own
    with (row := rows.container(horizontal=True, vertical_alignment="center")):
        if two:
            st.markdown(f"**{LETTERS[place]}**", width="content")
        design = select(
            visit.say("lab.plan.design"),
            designs,
            f"lab-design-{place}",
            first,
            label_visibility="collapsed",
            width=280,
        )
        key = f"lab-model-{place}-{visit.model_kind}"  # a change in the sidebar carries over
        kind = select(
            visit.say("ui.sidebar.model"),
            models,
            key,
            visit.model_kind,
            label_visibility="collapsed",
            width=340,
        )
    setup = visit.setup(model=visit.model(kind))
    if design == _OWN_TEAM:
        config = replace(Config.of(visit.haru, mine.applied_to(setup), mine.pattern), own_team=True)
    else:
        config = Config.of(visit.haru, setup, design)
    with row:
        return edit_prompt(visit, config, place)


def _own_team(visit: Visit) -> Design:
    """One that cannot be read is not offered. The sandbox says why."""
    with suppress(HaruError):
        return stored_design(visit.personal)
    return Design()


def plan_own_team(mine: Design) -> None:
    """Before the page opens: set it to compare the visitor's team with the usual one, in the same pattern."""
    st.session_state.update({"lab-design-0": _OWN_TEAM, "lab-design-1": mine.pattern, "lab-compare": True})


def _usable_models(visit: Visit) -> list[ModelKind]:
    settings = visit.haru.settings
    usable: dict[ModelKind, object] = {
        "offline": True,
        "gemini": visit.key or settings.google_api_key,
        "openai": settings.openai_base_url,
    }
    return [kind for kind, is_set in usable.items() if is_set]


def _choose_seed(visit: Visit, plan: Plan) -> int | None:
    if plan.runs == 1 or not any(config.offline for config in plan.configs):
        return None
    varies = st.toggle(visit.say("lab.plan.vary"), value=True, key="lab-vary", persist_state="session")
    return 1 if varies else None


def _agree_to_cost(visit: Visit, plan: Plan) -> bool:
    about, most = plan.live_calls(visit.haru.settings.max_calls)
    if not about:
        return True
    st.warning(f"{visit.say('lab.estimate', about=about, most=most)} {visit.say('lab.plan.quota')}")
    return st.checkbox(visit.say("lab.plan.agree"), key=f"lab-agree-{about}")
