"""The runs of `haru run` and `haru eval --agent`, on the Recordings page. No code is run from here."""

import json
from collections import Counter
from collections.abc import Callable

import streamlit as st

from haru.chat.recordings import Recording
from haru.classroom.mode import class_links
from haru.trace import Delegation, ToolCall
from haru.ui.refresh import while_here
from haru.ui.text import plain
from haru.ui.trace.diagram import colour_of
from haru.ui.visit import Visit
from haru.wording import LANGUAGES, HaruError, Lang, say
from haru.workbench.runs import Part, Runs, SavedRun

Opener = Callable[[Recording], None]


def may_see_runs(visit: Visit) -> bool:
    """They are the machine owner's, and may be other students' homework."""
    return visit.is_instructor or not class_links()


def follow_link(visit: Visit, open_recording: Opener) -> None:
    """The terminal prints an address that names a run. It stays until the run is closed, for a reload."""
    run_id, part = st.query_params.get("run"), st.query_params.get("part", "1")
    if run_id is None or not may_see_runs(visit) or while_here().get("followed") == (run_id, part):
        return
    while_here()["followed"] = (run_id, part)
    runs = Runs(visit.haru.settings.home)
    run, place = runs.find(run_id), int(part) - 1 if part.isdecimal() and len(part) < 9 else -1
    if run and 0 <= place < len(run.parts) and run.parts[place].turns:
        open_recording(_recording(runs, run, place))
    else:
        st.session_state.pop("recording", None)
        st.error(plain(visit.say("workbench.page.gone", folder=runs.folder)), icon=":material/error:")


def show_runs(visit: Visit, open_recording: Opener) -> None:
    if not may_see_runs(visit):
        return
    runs = Runs(visit.haru.settings.home)
    st.subheader(visit.say("workbench.page.title"), anchor=False)
    if not (latest := {run.id: run for run in runs.latest() if run.parts}):
        st.caption(visit.say("workbench.page.empty"))
        return
    with st.container(border=True):
        chosen = st.selectbox(
            visit.say("workbench.page.run"), latest, format_func=lambda id_: _label(latest[id_], visit.lang)
        )
        run, place = latest[chosen], 0
        if run.parts[0].passed is not None:
            place = st.selectbox(
                visit.say("workbench.page.scenario"),
                sorted(range(len(run.parts)), key=lambda place: bool(run.parts[place].passed)),
                format_func=lambda place: (
                    f"{'✓' if run.parts[place].passed else '✗'} {run.parts[place].name}"
                ),
                key=f"own-part-{run.id}",
            )
            st.text(_verdict(run.parts[place], visit.lang))
        if not run.parts[place].turns:
            st.caption(visit.say("workbench.page.no_trace"))
        elif st.button(visit.say("workbench.page.open"), icon=":material/play_arrow:", key="own-open"):
            try:
                open_recording(_recording(runs, run, place))
            except HaruError as error:
                st.error(plain(error.message(visit.lang)), icon=":material/error:")
            else:
                st.query_params.from_dict({"run": run.id, "part": str(place + 1)})
                st.rerun()


def show_agents(visit: Visit, recording: Recording) -> None:
    """For a run of a student's own graph: who asks whom, and who holds which tool."""
    if any(member.tools is not None for turn in recording.turns for member in turn.team):
        with st.expander(visit.say("workbench.page.agents"), expanded=True):
            st.graphviz_chart(_as_dot(recording))
            st.caption(visit.say("workbench.page.agents_note"))


def _recording(runs: Runs, run: SavedRun, place: int) -> Recording:
    part = run.parts[place]
    notes = {
        lang: run.file if part.passed is None else f"{run.file} · {part.name} · {_verdict(part, lang)}"
        for lang in LANGUAGES
    }
    return runs.open(run, place).model_copy(update={"note": notes})


def _label(run: SavedRun, lang: Lang) -> str:
    if run.parts[0].passed is None:
        result = say("workbench.page.turns", lang, turns=run.parts[0].turns)
    else:
        passed = sum(bool(part.passed) for part in run.parts)
        result = say("workbench.page.score", lang, passed=passed, total=len(run.parts))
    return f"{run.file} · {result} · {run.made:%m-%d %H:%M:%S}"


def _verdict(part: Part, lang: Lang) -> str:
    return "\n".join(part.problems.get(lang, ())) or say("workbench.page.passed", lang)


def _as_dot(recording: Recording) -> str:
    names: dict[str, str] = {}
    asks: Counter[tuple[str, str]] = Counter()
    tools: dict[str, Counter[str]] = {}
    for turn in recording.turns:
        events = {event.id: event for event in turn.trace.events}
        names.setdefault(turn.agent, turn.agent)
        for member in turn.team:
            names[member.key] = member.name or member.key
            tools.setdefault(member.key, Counter()).update(dict.fromkeys(member.tools or (), 0))
        for event in events.values():
            if isinstance(event, ToolCall):
                tools.setdefault(event.actor, Counter())[event.name] += 1
            elif isinstance(event, Delegation) and (event.parent or event.actor != turn.agent):
                asks[events[event.parent].actor if event.parent else turn.agent, event.actor] += 1
    asked = {key for _, key in asks}
    for turn in recording.turns:
        asks.update({(turn.agent, m.key): 0 for m in turn.team if m.key not in (*asked, turn.agent)})

    lines = [
        'bgcolor=transparent; ranksep=0.3; edge [color="#7b8494" fontcolor="#7b8494" fontname=Helvetica]',
        'node [shape=box style="rounded,filled" fontname=Helvetica penwidth=0 margin="0.25,0.1"]',
    ]
    for key, name in names.items():
        lines.append(f'"{key}" [label={_quoted(name)} fillcolor="{colour_of(key)}" fontcolor=white]')
        if held := tools.get(key):
            listed = "\n".join(f"{tool} ×{count}" if count else tool for tool, count in held.items())
            lines.append(f'"{key} tools" [label={_quoted(listed)} fillcolor="#e9ebf0" fontsize=12]')
            lines.append(f'"{key}" -> "{key} tools" [arrowhead=none]')
    for (asker, key), count in asks.items():
        lines.append(f'"{asker}" -> "{key}" ' + (f'[label="  ×{count}"]' if count else "[style=dashed]"))
    return "digraph {\n" + "\n".join(lines) + "\n}"


def _quoted(text: str) -> str:
    return json.dumps(text, ensure_ascii=False)
