"""The box in which one document is edited. It keeps what was typed when another tab saves first."""

from dataclasses import dataclass, field
from functools import partial
from uuid import uuid4

import streamlit as st

from haru.policy import Document
from haru.policy.merge import change, merge
from haru.ui.index import state
from haru.ui.refresh import attempt
from haru.ui.text import plain
from haru.ui.visit import Visit

_MOST_SHOWN = 1500  # characters of the other tab's change


@dataclass(frozen=True)
class _Draft:
    began: str  # the saved text that the box was filled with
    key: str = field(default_factory=lambda: f"index-text-{uuid4().hex}")

    @property
    def text(self) -> str:
        return str(st.session_state.get(self.key, self.began))

    @property
    def unsaved(self) -> bool:
        return self.text.strip() != self.began.strip()


def drop_drafts(*titles: str) -> None:
    """Of these documents, or of all. Their boxes then show the saved text."""
    for title in titles or list(_drafts()):
        _drafts().pop(title, None)


def show_editor(visit: Visit, document: Document) -> None:
    draft = _drafts().get(document.title)
    if draft is None or (draft.began != document.text and not draft.unsaved):
        draft = _drafts()[document.title] = _Draft(document.text)
    with st.container(horizontal=True, vertical_alignment="center", key="index-editing"):
        own = visit.is_student and document.origin == "edited"
        hint = "unsaved" if draft.unsaved else "own_version" if own else "hint"
        st.caption(visit.say(f"index_page.documents.{hint}"), width="stretch")
        st.button(
            visit.say("index_page.documents.save"),
            type="primary" if draft.unsaved else "secondary",
            icon=":material/save:",
            key="save-document",
            on_click=attempt,
            args=(visit, partial(_save, visit, document.title, draft, draft.began)),
        )
        with st.popover(visit.say("index_page.documents.remove"), key=f"{draft.key}-remove"):
            st.markdown(visit.say("index_page.documents.remove_sure", title=plain(document.title)))
            st.button(
                visit.say("index_page.documents.remove_yes"),
                key="remove-document",
                on_click=attempt,
                args=(visit, partial(_remove, visit, document.title)),
            )
        # On a phone the page's own button is out of sight by now. Elsewhere the style sheet hides this one.
        if not state.job() and (status := state.status(visit)).stale:
            rebuild = partial(state.rebuild_as_before, visit, status)
            label = visit.say("index_page.rebuild")
            st.button(label, type="primary", key="rebuild-here", on_click=attempt, args=(visit, rebuild))
    with st.container():
        if draft.began != document.text:
            _show_other_edit(visit, document, draft)
    st.text_area(
        visit.say("index_page.documents.text"),
        draft.began,
        height=470,
        key=draft.key,
        persist_state="session",
        label_visibility="collapsed",
    )


def _show_other_edit(visit: Visit, document: Document, draft: _Draft) -> None:
    if merge(draft.began, draft.text, document.text) is not None:
        st.info(visit.say("index_page.documents.also_changed"), icon=":material/merge:")
        return
    st.warning(visit.say("index_page.documents.conflict"), icon=":material/warning:")
    theirs = "\n".join(change(draft.began, document.text).lines).strip()
    st.container(border=True).text(theirs[:_MOST_SHOWN] or visit.say("index_page.documents.deleted"))
    with st.container(horizontal=True):
        overwrite = partial(_save, visit, document.title, draft, document.text)
        st.button(
            visit.say("index_page.documents.keep_mine"),
            key="keep-mine",
            on_click=attempt,
            args=(visit, overwrite),
        )
        st.button(
            visit.say("index_page.documents.keep_saved"),
            key="keep-saved",
            on_click=drop_drafts,
            args=(document.title,),
        )


def _save(visit: Visit, title: str, draft: _Draft, seen: str) -> str:
    if _drafts().get(title) == draft:  # not the second click of a double click
        visit.index.library.edit(title, draft.text, seen)
        drop_drafts(title)
    return visit.say("index_page.documents.saved")


def _remove(visit: Visit, title: str) -> str:
    visit.index.library.remove(title)
    drop_drafts(title)
    return visit.say("index_page.documents.removed", title=title)


def _drafts() -> dict[str, _Draft]:
    drafts: dict[str, _Draft] = st.session_state.setdefault("index-drafts", {})
    return drafts
