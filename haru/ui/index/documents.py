"""Reading, editing, uploading and removing the policy documents."""

from functools import partial

import streamlit as st

from haru.policy import Document
from haru.policy.limits import MAX_MEGABYTES, MAX_PAGES, OWN_CHARACTERS, OWN_DOCUMENTS
from haru.ui.index import state
from haru.ui.index.editor import drop_drafts, show_editor
from haru.ui.page import plain_errors
from haru.ui.refresh import attempt
from haru.ui.text import plain
from haru.ui.visit import Visit
from haru.wording import HaruError

_CHOSEN = "index-document"


def show_documents(visit: Visit) -> None:
    with st.container():
        if refusal := st.session_state.pop("index-refusal", None):
            st.error(plain(refusal), icon=":material/error:")
    side, main = st.columns([3, 7], gap="medium")
    listing = side.container()
    with side:
        _show_upload(visit)
        _show_restore(visit)  # whatever follows: it is the way out of damaged edits
    with main, plain_errors(visit.lang):
        documents = visit.index.library.documents()
        by_title = {d.title: d for d in sorted(documents, key=lambda d: d.lang != visit.lang)}
        if st.session_state.get(_CHOSEN) not in by_title:
            st.session_state[_CHOSEN] = max(
                documents, key=lambda d: (d.lang == visit.lang, len(d.text))
            ).title
        title = listing.radio(
            visit.say("index_page.documents.list"),
            list(by_title),
            format_func=plain,
            captions=[_describe(visit, document) for document in by_title.values()],
            key=_CHOSEN,
            persist_state="session",
            label_visibility="collapsed",
        )
        show_editor(visit, by_title[title])


def _describe(visit: Visit, document: Document) -> str:
    return visit.say(f"index_page.documents.{document.origin}", length=len(document.text))


def _show_upload(visit: Visit) -> None:
    # A new key empties the uploader. It takes any kind of file, so that Haru can say how to convert one.
    key = f"index-upload-{st.session_state.get('index-uploads', 0)}"
    label = visit.say("index_page.documents.upload", megabytes=MAX_MEGABYTES, pages=MAX_PAGES)
    if visit.is_student:
        label += " " + visit.say(
            "index_page.documents.own_limit", documents=OWN_DOCUMENTS, characters=OWN_CHARACTERS
        )
    st.file_uploader(label, max_upload_size=MAX_MEGABYTES, key=key, on_change=_upload, args=(visit, key))


def _upload(visit: Visit, key: str) -> None:
    if (file := st.session_state[key]) is None:
        return
    st.session_state["index-uploads"] = st.session_state.get("index-uploads", 0) + 1
    try:
        title = st.session_state[_CHOSEN] = visit.index.library.upload(file.name, file.getvalue())
    except HaruError as error:
        st.session_state["index-refusal"] = error.message(visit.lang)
    else:
        drop_drafts(title)
        attempt(visit, partial(visit.say, "index_page.documents.uploaded", title=title))


def _show_restore(visit: Visit) -> None:
    """A student goes back to the class's documents, which the instructor may have edited."""
    index, name = visit.index, "rejoin" if visit.is_student else "restore"

    def restore() -> str:
        index.restore()
        drop_drafts()
        if (status := state.status(visit)).stale:
            state.rebuild_as_before(visit, status)
        return visit.say(f"index_page.documents.{name}_done")

    changed = not index.follows() if visit.is_student else index.library.changed()
    label = visit.say(f"index_page.documents.{name}")
    with st.popover(label, icon=":material/history:", disabled=not changed, key=f"restore-{changed}"):
        st.markdown(visit.say(f"index_page.documents.{name}_sure"))
        st.button(
            visit.say("index_page.documents.restore_yes"),
            key="restore-documents",
            disabled=state.job() is not None,  # it would finish with the old text
            on_click=attempt,
            args=(visit, restore),
        )
