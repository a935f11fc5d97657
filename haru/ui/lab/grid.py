"""A row for each scenario and a cell for each run. A cell opens that run, with its trace."""

import streamlit as st

from haru.lab.batch import LETTERS, Batch
from haru.lab.judge import SHOWN_WORDS, describe
from haru.lab.runner import JudgedTurn, Run
from haru.lab.scenarios import Expected, Scenario
from haru.lab.scores import Results
from haru.ui.desk.paging import page_offset
from haru.ui.page import plain_errors
from haru.ui.text import Html, pairs, plain, tag
from haru.ui.trace.steps import quote
from haru.ui.trace.view import show_trace
from haru.ui.visit import Visit

PAGE = 8


def show_grid(visit: Visit, batch: Batch, results: list[Results]) -> None:
    def failures(scenario: Scenario) -> int:
        return sum(not run.passed for played in results for run in played.get(scenario.id, ()))

    scenarios = [scenario for scenario in batch.plan.scenarios if scenario.id in results[0]]
    scenarios.sort(key=failures, reverse=True)
    st.caption(visit.say("lab.results.grid_about"))
    rows = st.container(key="lab-grid", gap="xsmall")
    offset = page_offset(visit, f"lab-{batch.id}", len(scenarios), PAGE)
    opened = None
    for row, scenario in enumerate(scenarios[offset : offset + PAGE]):
        name, *sides = rows.columns([3, 2, 2] if len(results) > 1 else 2, vertical_alignment="center")
        said, id_ = tag("div", "", scenario.turns[0].say), tag("div", "haru-muted", scenario.id)
        name.html(tag("div", "haru-scenario", said, id_))
        for place, (side, played) in enumerate(zip(sides, results, strict=True)):
            cells = side.container(horizontal=True, vertical_alignment="center", gap="xxsmall")
            if len(results) > 1:
                cells.markdown(f"**{LETTERS[place]}**", width=20)
            for number, run in enumerate(played.get(scenario.id, ()), start=1):
                mark, state = ("✓", "right") if run.passed else ("✗", "wrong")
                if cells.button(mark, key=f"cell-{state}-{place}-{row}-{number}"):
                    opened = run, number
    if opened:
        run, number = opened
        title = plain(visit.say("lab.run.title", id=run.scenario.id, number=number))
        st.dialog(title, width="large")(_show_run)(visit, run)


def expectations(visit: Visit, expected: Expected) -> Html:
    records = [describe(fields, visit.lang) for fields in (*expected.actions, *expected.tickets)]
    groups = [
        " / ".join(group[:SHOWN_WORDS]) + " …" * (len(group) > SHOWN_WORDS) for group in expected.mentions
    ]
    return pairs(
        [
            (visit.say("lab.run.records"), "\n".join(records) or visit.say("lab.results.no_record")),
            (visit.say("lab.run.mentions"), "\n".join(groups) or None),
            (visit.say("lab.run.never"), " / ".join(expected.never) or None),
        ]
    )


def _show_run(visit: Visit, run: Run) -> None:
    with plain_errors(visit.lang):
        judging, tracing = st.columns([5, 6], gap="medium")
        place = next((place for place, turn in enumerate(run.turns) if turn.findings), 0)
        if len(run.turns) > 1:
            place = judging.pills(
                visit.say("lab.run.turn"),
                range(len(run.turns)),
                default=place,
                required=True,
                format_func=lambda at: f"{at + 1} {':red[✗]' if run.turns[at].findings else ':green[✓]'}",
                key=f"lab-run-turn-{id(run)}",
                wrap=True,
            )
        judging.html(_judgement(visit, run.turns[place]))
        with tracing:
            earlier = [turn.turn() for turn in run.turns[:place]]
            show_trace(visit, run.turns[place].turn(), "lab", earlier)


def _judgement(visit: Visit, turn: JudgedTurn) -> Html:
    def heading(name: str) -> Html:
        return tag("b", "", visit.say(f"lab.run.{name}"))

    findings = [tag("div", "", "✗ ", finding.message(visit.lang)) for finding in turn.findings]
    return tag(
        "div",
        "",
        heading("said"),
        quote(turn.expected.say),
        heading("answered"),
        quote(turn.answer),
        tag(
            "div",
            f"haru-group {'bad' if findings else 'good'}",
            heading("wrong" if findings else "right"),
            *findings,
        ),
        heading("expected"),
        expectations(visit, turn.expected),
    )
