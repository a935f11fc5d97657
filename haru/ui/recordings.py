"""The recordings page: load a saved conversation and step through it."""

import streamlit as st

from haru.chat.recordings import Recording, load_recording
from haru.ui.chat.messages import show_exchange
from haru.ui.sidebar import page_link
from haru.ui.text import plain
from haru.ui.trace import show_trace
from haru.ui.visit import Visit


def show_recordings(visit: Visit) -> None:
    recording: Recording | None = st.session_state.get("recording")
    if recording:
        _play(visit, recording)
        return
    st.title(visit.say("ui.page.recordings"))
    st.write(visit.say("chat.recording.intro"))
    if file := st.file_uploader(visit.say("chat.recording.open"), type="json"):
        st.session_state["recording"] = load_recording(file.getvalue(), file.name)
        st.session_state["recording_place"] = 0
        st.rerun()
    page_link(visit, "chat", visit.say("chat.recording.make_one"))


def _play(visit: Visit, recording: Recording) -> None:
    place, turns = st.session_state["recording_place"], recording.turns

    def move(by: int) -> None:
        st.session_state["recording_place"] = min(max(place + by, 0), len(turns) - 1)

    left, right = st.columns(2)
    with left:
        label = visit.say(
            "chat.recording.label", model=turns[place].model_label(visit.lang), day=recording.recorded_on
        )
        st.info(plain(label), icon=":material/play_circle:")
        with st.container(horizontal=True, vertical_alignment="center"):
            st.button(visit.say("ui.back"), on_click=move, args=(-1,), disabled=place == 0)
            st.button(
                visit.say("ui.next"),
                on_click=move,
                args=(1,),
                disabled=place == len(turns) - 1,
                type="primary",
            )
            st.text(f"{place + 1} / {len(turns)}")
            st.button(
                visit.say("chat.recording.close"), on_click=lambda: st.session_state.pop("recording", None)
            )
        with st.container(height=430, autoscroll=True, key="messages"):
            for turn in turns[: place + 1][-30:]:
                show_exchange(visit, turn)
    with right, st.container(height=600, key="trace-pane"):
        show_trace(visit, turns[place], "recording", turns[:place])
