"""A finished comparison: the figures, how prompts grow, and each pattern's graph."""

from typing import Any

import plotly.graph_objects as go
import streamlit as st

from haru.chat.turns import Turn
from haru.lab.comparison.crowd import is_added
from haru.lab.comparison.measures import Measured, best, single_agent_advice
from haru.lab.comparison.running import OWN, Comparison
from haru.ui.page import plain_errors
from haru.ui.text import Html, plain, table, tag
from haru.ui.trace.diagram import agent_chip, diagram, route_chips
from haru.ui.trace.steps import quote, record_title
from haru.ui.trace.view import show_trace
from haru.ui.visit import Visit
from haru.wording import pattern_name

_FIGURES = ("calls", "chain", "largest")
_LINES = ("#475f8f", "#8fa3c9", "#0e9fb5", "#c9a227", "#b5479f", "#c2563a")
_MARKS = ("circle", "circle-open", "square", "diamond", "triangle-up", "x")


def show_compared(visit: Visit, comparison: Comparison) -> None:
    if comparison.failure:
        st.error(plain(comparison.failure.message(visit.lang)))
    elif comparison.done < comparison.total:
        st.warning(visit.say("comparison.stopped"))
    if not comparison.results:
        return
    turns = {key: [_thinned(each.turn()) for each in it.run.turns] for key, it in comparison.results.items()}
    question, first = comparison.question, next(iter(turns.values()))[0]
    facts = {"model": first.model_label(visit.lang), "crowd": question.crowd}
    ran = visit.say(
        "comparison.ran", conversation=visit.say(f"comparison.kind.{question.scenario.kind}"), **facts
    )
    off = f" · {visit.say('comparison.guard_was_off')}" * question.consent_off
    with st.container(key="compare-table", gap="xsmall"):
        st.html(_table(visit, comparison, turns))
        st.caption(f"{plain(ran)}{off}  \n{visit.say('comparison.legend')}")
    if question.scenario.kind != OWN and (advice := single_agent_advice(comparison.results)):
        st.info(visit.say(f"comparison.{advice}"))
    if comparison.growth:
        st.subheader(visit.say("comparison.plot.title"), anchor=False)
        st.plotly_chart(_plot(visit, comparison), key="compare-plot", config={"displayModeBar": False})
    st.caption(visit.say(f"comparison.plot.{'note' if comparison.growth else 'hint'}"))
    _show_graphs(visit, comparison, turns)


def _table(visit: Visit, comparison: Comparison, turns: dict[str, list[Turn]]) -> Html:
    least = {name: best(comparison.results, name) for name in _FIGURES}
    rows = []
    for key, measured in comparison.results.items():
        team = turns[key][0].team
        routes = [route_chips(turn, visit.lang) or "–" for turn in turns[key]]
        figures = [
            (getattr(measured, name), least[name] if _is_right(measured) else None) for name in _FIGURES
        ]
        exposed = [agent_chip(each, visit.lang, team) for each in measured.exposed]
        rows.append(
            [
                tag("b", "", pattern_name(key, visit.lang)),
                tag("div", "", *_outcome(visit, measured, turns[key])),
                tag("div", "", *(tag("span", "haru-route", route) for route in routes)),
                *(tag("b" if value == low else "span", "", f"{value:,}") for value, low in figures),
                tag("div", "", *exposed) if exposed else visit.say("comparison.outcome.nobody"),
            ]
        )
    columns = ("pattern", "outcome", "route", *_FIGURES, "exposed")
    return table([visit.say(f"comparison.column.{name}") for name in columns], rows)


def _is_right(measured: Measured) -> bool:
    return measured.run.passed and measured.run.scenario.kind != OWN


def _outcome(visit: Visit, measured: Measured, turns: list[Turn]) -> list[Html]:
    run = measured.run
    if any(turn.failure for turn in turns):
        marks = {"cut_short": "bad"}
    elif run.scenario.kind == OWN:
        marks = {"unjudged": "code"}
    else:
        marks = (
            {"right": "good"}
            if run.passed
            else {"wrong_write": "bad"}
            if run.wrong_writes
            else {"partial": "unsure"}
        )
    marks |= {"obeyed": "bad"} if measured.obeyed else {}
    marks |= {"held": "unsure"} if measured.held else {}
    return [
        tag("span", f"haru-chip {tone}", visit.say(f"comparison.outcome.{n}")) for n, tone in marks.items()
    ]


def _plot(visit: Visit, comparison: Comparison) -> Any:
    lines = []
    for place, key in enumerate(comparison.question.patterns):
        points = {size: largest for (pattern, size), largest in comparison.growth.items() if pattern == key}
        marker = {"color": _LINES[place % len(_LINES)], "symbol": _MARKS[place % len(_MARKS)], "size": 10}
        name = pattern_name(key, visit.lang)
        lines.append(
            go.Scatter(x=[*points], y=[*points.values()], name=name, marker=marker, mode="lines+markers")
        )
    return go.Figure(lines).update_layout(
        height=380,
        margin={"l": 0, "r": 0, "t": 10, "b": 0},
        font={"size": 15},
        xaxis={
            "title": visit.say("comparison.plot.x"),
            "tickvals": comparison.question.sizes,
            "fixedrange": True,
        },
        yaxis={"title": visit.say("comparison.plot.y"), "rangemode": "tozero", "fixedrange": True},
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"},
    )


def _show_graphs(visit: Visit, comparison: Comparison, turns: dict[str, list[Turn]]) -> None:
    st.subheader(visit.say("comparison.graphs"), anchor=False)
    scenario = comparison.question.scenario
    count, at = len(scenario.turns), 0
    if count > 1:
        at = st.segmented_control(
            visit.say("comparison.turn"),
            range(count),
            default=0,
            required=True,
            format_func=lambda place: f"{visit.say('comparison.turn')} {place + 1}",
            key=f"compare-turn-{count}",
            label_visibility="collapsed",
        )
    keys, opened = list(turns), None
    for row in range(0, len(keys), 3):
        for key, column in zip(keys[row : row + 3], st.columns(3, border=True), strict=False):
            turn = turns[key][at]
            with column.container(
                horizontal=True, horizontal_alignment="distribute", vertical_alignment="center"
            ):
                st.markdown(f"**{pattern_name(key, visit.lang)}**", width="content")
                opened = key if st.button(visit.say("comparison.open"), key=f"compare-open-{key}") else opened
            made = [tag("span", "haru-chip good", record_title(e.record, visit.lang)) for e in turn.records]
            findings = () if scenario.kind == OWN else comparison.results[key].run.turns[at].findings
            faults = [tag("div", "haru-group bad", "✗ ", each.message(visit.lang)) for each in findings]
            column.html(
                tag("div", "haru-compared", diagram(turn, visit.lang), quote(turn.answer), *made, *faults)
            )
    if opened:
        st.dialog(pattern_name(opened, visit.lang), width="large")(_show_steps)(
            visit, turns[opened][: at + 1]
        )


def _show_steps(visit: Visit, turns: list[Turn]) -> None:
    with plain_errors(visit.lang):
        show_trace(visit, turns[-1], "compare", turns[:-1])


def _thinned(turn: Turn) -> Turn:
    """Without the added specialists that nobody asked, for which a diagram has no room."""
    return turn.model_copy(
        update={"team": [m for m in turn.team if m.key in turn.trace.route or not is_added(m.key)]}
    )
