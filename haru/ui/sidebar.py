"""The sidebar: below the menu, which model answers and in which language."""

import streamlit as st

from haru.settings import ModelKind, Settings
from haru.ui import browser
from haru.ui.connection import is_private
from haru.ui.dialogs import open_dialog
from haru.ui.refresh import while_here
from haru.ui.text import plain, tag
from haru.ui.visit import Visit
from haru.wording import LANGUAGES, HaruError, Lang

_LANGUAGE_NAMES = {"ko": "한국어", "en": "English"}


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


def go_offline(visit: Visit) -> None:
    choose("model", "offline", visit.haru.settings.model_kind)


def show(visit: Visit) -> None:
    with st.sidebar:
        kind = "none" if visit.lacks_key else "offline" if visit.model_kind == "offline" else "live"
        heading = visit.say("ui.sidebar.nobody" if visit.lacks_key else "ui.sidebar.answering")
        st.html(tag("div", f"haru-model {kind}", tag("small", "", heading), visit.model_label))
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
    if is_private():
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
    else:
        st.caption(visit.say("ui.sidebar.key_not_private"))
    with st.container(horizontal=True):
        label = visit.say("ui.sidebar.check")
        st.button(
            label, icon=":material/stethoscope:", key="check_model", on_click=_open_check, args=(label,)
        )
        if visit.key:
            st.button(
                visit.say("ui.sidebar.forget"), key="forget_key", on_click=_forget_key, args=(settings,)
            )


def _take_key(settings: Settings) -> None:
    if key := st.session_state["key_box"].strip():
        st.session_state["pasted_key"] = key
        choose("model", "gemini", settings.model_kind)
    st.session_state["key_box"] = ""


def _forget_key(settings: Settings) -> None:
    st.session_state.pop("pasted_key", None)
    if not settings.google_api_key and _chosen("model", settings.model_kind) == "gemini":
        choose("model", settings.model_kind, settings.model_kind)


def _open_check(title: str) -> None:
    st.session_state["models"] = False
    while_here().pop("findings", None)
    open_dialog(title, _show_check)


def _show_check(visit: Visit) -> None:
    if "findings" not in (here := while_here()):  # the dialog may be drawn again, but the calls are made once
        with st.spinner(visit.say("ui.sidebar.checking")):
            here["findings"] = _check(visit)
    for outcome, message in here["findings"]:
        {"passed": st.success, "note": st.info, "failed": st.error}[outcome](plain(message))


def _check(visit: Visit) -> list[tuple[str, str]]:
    from haru.models.check import check_model

    try:
        model = visit.model()
        if visit.quota and visit.model_kind != "offline":
            visit.quota()
        return [(finding.outcome, finding.message(visit.lang)) for finding in check_model(model).findings]
    except HaruError as error:
        return [("failed", error.message(visit.lang))]
