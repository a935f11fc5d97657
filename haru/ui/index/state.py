"""What the parts of the page share: the embedder at hand, the rebuild under way, and the scores so far."""

from collections.abc import Callable
from dataclasses import dataclass

import streamlit as st
from langchain_core.embeddings import Embeddings

from haru.policy import RemoteEmbedder, Splitting, Status
from haru.policy.builds import Build
from haru.policy.embedders import OFFLINE
from haru.policy.job import RebuildJob
from haru.policy.scoring import QUESTIONS_FILE, Question, Score, load_questions
from haru.ui.visit import Visit
from haru.wiring import embedder_of


def status(visit: Visit) -> Status:
    return visit.index.status(visit.haru.settings.embedding_model if visit.model_kind == "gemini" else None)


def embedder(visit: Visit) -> RemoteEmbedder | None:
    """The one that this visitor's policy agent searches with."""
    remote = embedder_of(visit.model()) if visit.model_kind == "gemini" else None
    if remote and visit.quota:
        return RemoteEmbedder(remote.name, _Counted(remote.embeddings, visit.quota))
    return remote


def questions(visit: Visit) -> list[Question]:
    return load_questions(visit.haru.settings.data / QUESTIONS_FILE)


def scores() -> dict[Build, Score]:
    """Of the builds scored in this tab."""
    kept: dict[Build, Score] = st.session_state.setdefault("index-scores", {})
    return kept


def job() -> RebuildJob | None:
    return st.session_state.get("index-job")


def start_rebuild(visit: Visit, splitting: Splitting, remotely: bool) -> None:
    if job() is None:
        started = RebuildJob(visit.index, splitting, embedder(visit) if remotely else None, questions(visit))
        started.start(visit.visitor_id)
        st.session_state["index-job"] = started


def rebuild_as_before(visit: Visit, status: Status) -> None:
    """With the splitting and, if it is at hand, the embedder of the index in use."""
    build = status.build
    remotely = visit.model_kind == "gemini" and (build is None or build.embedder != OFFLINE)
    start_rebuild(visit, build.splitting if build else Splitting(), remotely)


def finish_rebuild(finished: RebuildJob) -> None:
    scores().update(finished.scores)
    del st.session_state["index-job"]


@dataclass
class _Counted(Embeddings):
    """In a class, a student's embedding calls count against their cap."""

    embeddings: Embeddings
    quota: Callable[[], None]

    def embed_documents(self, texts: list[str]) -> list[list[float]]:
        self.quota()
        return self.embeddings.embed_documents(texts)

    def embed_query(self, text: str) -> list[float]:
        self.quota()
        return self.embeddings.embed_query(text)
