"""The recordings page: open a saved conversation and step through it."""

import streamlit as st

from haru.chat.history import Decision, in_order
from haru.chat.recordings import Recording, load_recording, recordings_in
from haru.chat.turns import Turn
from haru.settings import bundled
from haru.ui.chat.messages import show_decision, show_exchange
from haru.ui.navigation import page_link
from haru.ui.own_runs import follow_link, show_agents, show_runs
from haru.ui.text import opening, plain, tag
from haru.ui.trace.view import show_trace
from haru.ui.visit import Visit
from haru.wording import HaruError, Lang

_DRAWN = 30  # the steps before these are reached with Back


def show_recordings(visit: Visit) -> None:
    follow_link(visit, _open)
    recording: Recording | None = st.session_state.get("recording")
    if recording:
        _play(visit, recording)
        show_agents(visit, recording)
        return
    st.title(visit.say("ui.page.recordings"))
    st.write(visit.say("chat.recording.intro"))
    for name, found in recordings_in(bundled("data"), visit.haru.settings.data).items():
        if isinstance(found, HaruError):
            st.error(plain(found.message(visit.lang)), icon=":material/error:")
        else:
            _offer(visit, name, found)
    if file := st.file_uploader(visit.say("chat.recording.open"), type="json"):
        _open(load_recording(file.getvalue(), file.name))
        st.rerun()
    page_link(visit, "chat", visit.say("chat.recording.make_one"))
    show_runs(visit, _open)


def _offer(visit: Visit, name: str, recording: Recording) -> None:
    title = _worded(recording.title, visit.lang) or opening(recording.turns[0].said, 60)
    about = visit.say(
        "chat.recording.about",
        model=recording.model_label(visit.lang),
        turns=len(recording.turns),
        day=recording.recorded_on,
    )
    with st.container(border=True, horizontal=True, vertical_alignment="center"):
        note = tag("div", "", _worded(recording.note, visit.lang))
        st.html(tag("div", "", tag("b", "", title), tag("div", "haru-muted", about), note))
        st.button(
            visit.say("chat.recording.play"),
            icon=":material/play_arrow:",
            type="primary",
            key=f"play-{name}",
            on_click=_open,
            args=(recording,),
        )


def _worded(texts: dict[Lang, str], lang: Lang) -> str:
    return texts.get(lang) or next(iter(texts.values()), "")


def _open(recording: Recording) -> None:
    st.session_state.update(recording=recording, recording_place=0)


def _close() -> None:
    st.session_state.pop("recording", None)
    st.query_params.clear()


def _play(visit: Visit, recording: Recording) -> None:
    """A step is a turn, or a decision of the desk."""
    place, steps = st.session_state["recording_place"], in_order(recording.turns, recording.decisions)
    so_far = steps[: place + 1]
    *earlier, turn = [step for step in so_far if isinstance(step, Turn)] or recording.turns[:1]

    def move(by: int) -> None:
        st.session_state["recording_place"] = min(max(place + by, 0), len(steps) - 1)

    left, right = st.columns(2)
    with left:
        label = visit.say(
            "chat.recording.label", model=turn.model_label(visit.lang), day=recording.recorded_on
        )
        st.info(plain(label), icon=":material/play_circle:")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(visit.say("ui.back"), key="step-back", on_click=move, args=(-1,), disabled=place == 0)
            st.button(
                visit.say("ui.next"),
                key="step-next",
                on_click=move,
                args=(1,),
                disabled=place == len(steps) - 1,
                type="primary",
            )
            st.text(f"{place + 1} / {len(steps)}")
            st.button(visit.say("chat.recording.close"), key="close-recording", on_click=_close)
        with st.container(height=430, autoscroll=True, key="messages"):
            _show_steps(visit, recording, so_far)
    with right, st.container(height=600, key="trace-pane"):
        if any(step is turn for step in so_far):
            show_trace(visit, turn, "recording", earlier)


def _show_steps(visit: Visit, recording: Recording, steps: list[Turn | Decision]) -> None:
    if note := _worded(recording.note, visit.lang):
        st.caption(plain(note))
    if recording.left_out:
        st.warning(visit.say("chat.recording.left_out", count=recording.left_out))
    if len(steps) > _DRAWN:
        st.caption(visit.say("chat.recording.go_back", count=len(steps) - _DRAWN))
    for step in steps[-_DRAWN:]:
        if isinstance(step, Turn):
            show_exchange(visit, step)
        else:
            show_decision(visit, step)
