"""The sidebar: the pages, the language, and which model answers."""

import streamlit as st

from haru.chat.turns import model_label
from haru.settings import ModelKind, Settings
from haru.ui import browser
from haru.ui.text import plain, tag
from haru.ui.visit import Visit
from haru.wording import LANGUAGES, HaruError, Lang

PAGES = {
    "home": ("Home.py", "home"),
    "lessons": ("pages/6_Lessons.py", "school"),
    "chat": ("pages/1_Chat.py", "forum"),
    "desk": ("pages/2_Desk.py", "approval"),
    "sandbox": ("pages/3_Sandbox.py", "construction"),
    "index": ("pages/4_Policy_index.py", "manage_search"),
    "lab": ("pages/5_Lab.py", "science"),
    "recordings": ("pages/8_Recordings.py", "play_circle"),
    "class": ("pages/7_Class.py", "groups"),
}
_LANGUAGE_NAMES = {"ko": "한국어", "en": "English"}


def language() -> Lang:
    """The visitor's choice, or else the browser's language."""
    wanted = browser.recall("lang") or st.context.locale or "ko"
    return "ko" if wanted.lower().startswith("ko") else "en"


def choices(settings: Settings) -> tuple[ModelKind, str, str | None]:
    """The model, mode and key that this visitor chose. What they have not chosen follows the settings."""
    key = st.session_state.get("pasted_key")
    kind = next(
        (k for k in _kinds(settings) if k == _chosen("model", settings.model_kind)), settings.model_kind
    )
    mode = _chosen("mode", settings.mode) or settings.mode
    return kind, mode, key


def choose(name: str, value: str, setting: str) -> None:
    """Remember a choice along with the setting that it overrides: a new setting then wins over it."""
    browser.remember(name, f"{value}-{setting}")


def _chosen(name: str, setting: str) -> str | None:
    value, _, overridden = (browser.recall(name) or "").partition("-")
    return value if overridden == setting else None


def page_link(visit: Visit, name: str, label: str | None = None) -> None:
    path, icon = PAGES[name]
    st.page_link(path, label=label or visit.say(f"ui.page.{name}"), icon=f":material/{icon}:")


def show(visit: Visit) -> None:
    with st.sidebar:
        with st.container(gap="xsmall"):
            for name in PAGES:
                if not (name == "class" and visit.is_student):
                    page_link(visit, name)
        kind = "offline" if visit.model_kind == "offline" else "live"
        answering = tag("small", "", visit.say("ui.sidebar.answering"))
        st.html(tag("div", f"haru-model {kind}", answering, model_label(visit.model_name, visit.lang)))
        label = visit.say("ui.sidebar.change")
        with (
            box := st.popover(label, icon=":material/tune:", width="stretch", key="models", on_change="rerun")
        ):
            if box.open:
                _model_settings(visit)
        language_switch(visit.lang)
        browser.write_cookies()


def language_switch(lang: Lang) -> None:
    st.session_state["lang_switch"] = lang
    st.segmented_control(
        "언어 · Language",
        LANGUAGES,
        format_func=_LANGUAGE_NAMES.__getitem__,
        required=True,
        key="lang_switch",
        on_change=lambda: browser.remember("lang", st.session_state["lang_switch"]),
        label_visibility="collapsed",
        width="stretch",
    )


def _kinds(settings: Settings) -> list[ModelKind]:
    return ["offline", "gemini", "openai"] if settings.openai_base_url else ["offline", "gemini"]


def _model_settings(visit: Visit) -> None:
    settings = visit.haru.settings
    st.session_state["model_switch"] = visit.model_kind
    st.radio(
        visit.say("ui.sidebar.model"),
        _kinds(settings),
        format_func=lambda kind: visit.say(f"ui.sidebar.kind.{kind}"),
        key="model_switch",
        on_change=lambda: choose("model", st.session_state["model_switch"], settings.model_kind),
    )
    st.text_input(
        visit.say("ui.sidebar.key"),
        type="password",
        autocomplete="off",
        placeholder=visit.say("ui.sidebar.key_held") if visit.key else None,
        key="key_box",
        on_change=_take_key,
        args=(settings,),
    )
    st.caption(visit.say("ui.sidebar.key_note"))
    with st.container(horizontal=True):
        wants_check = st.button(
            visit.say("ui.sidebar.check"), icon=":material/stethoscope:", key="check_model"
        )
        if visit.key:
            st.button(
                visit.say("ui.sidebar.forget"), on_click=lambda: st.session_state.pop("pasted_key", None)
            )
    if wants_check:
        _check(visit)


def _take_key(settings: Settings) -> None:
    if key := st.session_state["key_box"].strip():
        st.session_state["pasted_key"] = key
        choose("model", "gemini", settings.model_kind)
    st.session_state["key_box"] = ""


def _check(visit: Visit) -> None:
    from haru.models.check import check_model

    try:
        if visit.meter and visit.model_kind != "offline":
            visit.meter()
        with st.spinner(visit.say("ui.sidebar.checking")):
            findings = check_model(visit.model()).findings
    except HaruError as error:
        st.error(plain(error.message(visit.lang)))
        return
    for finding in findings:
        box = {"passed": st.success, "note": st.info, "failed": st.error}[finding.outcome]
        box(plain(finding.message(visit.lang)))
