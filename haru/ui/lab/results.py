"""A finished batch: the scores, then the grid, the routes and pass^k."""

from functools import partial

import streamlit as st

from haru.agents.patterns import PATTERNS
from haru.lab.batch import LETTERS, Batch
from haru.lab.export import as_csv, as_json
from haru.lab.routes import most_varied_turn, routes, turns_in
from haru.lab.scores import Results, Score, by_language, differences, pass_curve, score
from haru.models.cost import cost
from haru.ui.lab.charts import pass_chart, sankey
from haru.ui.lab.grid import show_grid
from haru.ui.text import Html, opening, plain, table, tag
from haru.ui.visit import Visit

_NO_TOOLBAR = {"displayModeBar": False}


def show_results(visit: Visit, batch: Batch) -> None:
    plan = batch.plan
    results: list[Results] = [batch.results(place) for place in range(len(plan.configs))]
    with st.container():
        if batch.done < plan.total:
            cause = batch.failure or visit.say("lab.stopped")
            message = plain(visit.say("lab.ended_early", done=batch.done, total=plan.total, cause=cause))
            (st.error if batch.failure else st.warning)(message)
    if not batch.done:
        return
    with st.container(key="lab-scores", gap="xsmall"):
        st.html(tag("div", "haru-scores", _scores(visit, batch, results)))
        simulated = f"  \n{visit.say('lab.simulated', seed=plan.seed)}" if plan.simulated else ""
        st.caption(visit.say("lab.score.about") + simulated)

    st.subheader(visit.say("lab.results.grid"))
    if len(results) == 2:
        st.markdown(visit.say("lab.results.differences", count=len(differences(*results))))
    show_grid(visit, batch, results)
    st.subheader(visit.say("lab.results.routes"))
    _show_routes(visit, batch, results)
    st.subheader(visit.say("lab.results.pass_k"))
    st.markdown(visit.say("lab.results.pass_k_about"))
    curves = {_name(visit, batch, place): pass_curve(played) for place, played in enumerate(results)}
    st.plotly_chart(pass_chart(curves), key="lab-pass-k", config=_NO_TOOLBAR)

    with st.container(horizontal=True, vertical_alignment="center"):
        for suffix, export in (("csv", as_csv), ("json", as_json)):
            st.download_button(
                visit.say("lab.results.export", format=suffix.upper()),
                partial(export, batch, visit.lang),
                file_name=f"haru-lab.{suffix}",
                icon=":material/download:",
                key=f"lab-export-{suffix}",
                on_click="ignore",
            )
        st.caption(visit.say("lab.model_labelled"))


def _name(visit: Visit, batch: Batch, place: int) -> str:
    label = batch.plan.configs[place].label(visit.lang)
    return f"{LETTERS[place]}: {label}" if len(batch.plan.configs) > 1 else label


def _scores(visit: Visit, batch: Batch, results: list[Results]) -> Html:
    def share(part: Score) -> str:
        return f"{part.passed}/{part.runs}\u00a0({part.rate:.0%})" if part.runs else "–"

    rows = []
    for place, played in enumerate(results):
        total, languages = score(played), by_language(played)
        runs = total.runs or 1
        parts = " · ".join(f"{visit.say(f'lab.plan.in.{lang}')} {share(s)}" for lang, s in languages.items())
        dollars = cost(visit.haru.settings, total.tokens)
        rows.append(
            (
                _name(visit, batch, place),
                tag("div", "", share(total), tag("div", "haru-muted", parts) if len(languages) > 1 else None),
                tag("span", f"haru-chip {'bad' if total.wrong_writes else 'good'}", total.wrong_writes),
                f"{total.calls / runs:.1f}",
                f"{sum(total.tokens) / runs:,.0f}" if total.tokens else "–",
                visit.say("lab.seconds", seconds=total.median_seconds),
                *(
                    ()
                    if visit.haru.settings.price_input is None
                    else ["–" if dollars is None else f"${dollars:.4f}"]
                ),
            )
        )
    names = ["config", "right", "wrong_writes", "calls", "tokens", "time", "cost"][: len(rows[0])]
    return table([visit.say(f"lab.score.{name}") for name in names], rows)


def _show_routes(visit: Visit, batch: Batch, results: list[Results]) -> None:
    turns = turns_in(results[0])
    id_, turn = st.selectbox(
        visit.say("lab.results.turn"),
        turns,
        index=turns.index(most_varied_turn(results[0])),
        format_func=lambda at: (
            f"{at[0]} · {at[1] + 1}. {opening(results[0][at[0]][0].turns[at[1]].expected.say, 90)}"
        ),
        key=f"lab-turn-{batch.id}",
    )
    for place, played in enumerate(results):
        if runs := played.get(id_):
            taken = routes(runs, turn)
            ways, ends = len({route for route, _ in taken}), len({outcome for _, outcome in taken})
            letter = f"**{LETTERS[place]}** · " if len(results) > 1 else ""
            st.markdown(letter + visit.say("lab.results.ways", runs=len(runs), ways=ways, ends=ends))
            first = PATTERNS[batch.plan.configs[place].design].lead
            st.plotly_chart(
                sankey(runs, turn, first, visit.lang), key=f"lab-sankey-{place}", config=_NO_TOOLBAR
            )
