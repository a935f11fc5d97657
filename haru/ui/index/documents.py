"""Reading, editing, uploading and removing the policy documents."""

import hashlib
from functools import partial

import streamlit as st

from haru.policy import Document
from haru.policy.reading import MAX_MEGABYTES, MAX_PAGES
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
        _show_editor(visit, by_title[title])


def _describe(visit: Visit, document: Document) -> str:
    return visit.say(f"index_page.documents.{document.origin}", length=len(document.text))


def _show_editor(visit: Visit, document: Document) -> None:
    # The key follows the saved text, so that a restore or an upload shows in the box.
    key = "index-text-" + hashlib.sha256((document.title + document.text).encode()).hexdigest()[:16]
    library = visit.index.library

    def save() -> str:
        library.edit(document.title, st.session_state[key])
        del st.session_state[key]
        return visit.say("index_page.documents.saved")

    def remove() -> str:
        library.remove(document.title)
        return visit.say("index_page.documents.removed", title=document.title)

    unsaved = st.session_state.get(key, document.text).strip() != document.text.strip()
    with st.container(horizontal=True, vertical_alignment="center", wrap=False):
        st.caption(visit.say(f"index_page.documents.{'unsaved' if unsaved else 'hint'}"), width="stretch")
        st.button(
            visit.say("index_page.documents.save"),
            type="primary" if unsaved else "secondary",
            icon=":material/save:",
            key="save-document",
            on_click=attempt,
            args=(visit, save),
        )
        with st.popover(visit.say("index_page.documents.remove"), key=f"{key}-remove"):
            st.markdown(visit.say("index_page.documents.remove_sure", title=plain(document.title)))
            st.button(
                visit.say("index_page.documents.remove_yes"),
                key="remove-document",
                on_click=attempt,
                args=(visit, remove),
            )
    st.text_area(
        visit.say("index_page.documents.text"),
        document.text,
        height=470,
        key=key,
        persist_state="session",
        label_visibility="collapsed",
    )


def _show_upload(visit: Visit) -> None:
    # A new key empties the uploader. It takes any kind of file, so that Haru can say how to convert one.
    key = f"index-upload-{st.session_state.get('index-uploads', 0)}"
    label = visit.say("index_page.documents.upload", megabytes=MAX_MEGABYTES, pages=MAX_PAGES)
    st.file_uploader(label, key=key, on_change=_upload, args=(visit, key))


def _upload(visit: Visit, key: str) -> None:
    if (file := st.session_state[key]) is None:
        return
    st.session_state["index-uploads"] = st.session_state.get("index-uploads", 0) + 1
    try:
        title = st.session_state[_CHOSEN] = visit.index.library.upload(file.name, file.getvalue())
    except HaruError as error:
        st.session_state["index-refusal"] = error.message(visit.lang)
    else:
        attempt(visit, partial(visit.say, "index_page.documents.uploaded", title=title))


def _show_restore(visit: Visit) -> None:
    library = visit.index.library

    def restore() -> str:
        library.restore()
        return visit.say("index_page.documents.restored")

    changed = library.changed()
    label = visit.say("index_page.documents.restore")
    with st.popover(label, icon=":material/history:", disabled=not changed, key=f"restore-{changed}"):
        st.markdown(visit.say("index_page.documents.restore_sure"))
        st.button(
            visit.say("index_page.documents.restore_yes"),
            key="restore-documents",
            on_click=attempt,
            args=(visit, restore),
        )
