"""The retrieval score of the index in use, beside that of the one before."""

from functools import partial

import streamlit as st

from haru.policy.builds import Build
from haru.policy.embedders import OFFLINE
from haru.policy.scoring import QUESTIONS_FILE, Answer, Score, score
from haru.ui.index import state
from haru.ui.refresh import attempt
from haru.ui.text import Html, plain, table, tag
from haru.ui.visit import Visit
from haru.wording import language_of


def show_score(visit: Visit) -> None:
    questions, status = state.questions(visit), state.status(visit)
    if not questions:
        st.info(visit.say("index_page.score.no_questions", file=plain(QUESTIONS_FILE)))
        return
    st.caption(visit.say("index_page.score.about", count=len(questions)))
    if status.build is None or status.other_embedder:
        st.info(visit.say("index_page.score.rebuild_first"))
        return
    if status.build not in state.scores() and status.build.embedder != OFFLINE:
        label = visit.say("index_page.score.measure", count=len(questions))
        st.button(
            label, key="measure", on_click=attempt, args=(visit, partial(_measure, visit, status.build))
        )
        return
    if status.build not in state.scores():
        with st.spinner(visit.say("index_page.search.loading")):
            _measure(visit, status.build)
    compared = _compared(status.build)
    st.html(_totals(visit, compared))
    if len(compared) == 1:
        st.info(visit.say("index_page.score.try"), icon=":material/lightbulb:")
    st.html(_by_question(visit, compared))


def show_change(visit: Visit) -> None:
    """One line, once a rebuild has been scored."""
    build = state.status(visit).build
    if build is not None and build in state.scores():
        shares = [_share(result.within(1), len(result.answerable)) for _, result in _compared(build).values()]
        st.html(tag("div", "", visit.say("index_page.score.first"), ": ", Html(" → ".join(shares))))


def _measure(visit: Visit, build: Build) -> None:
    remote = None if build.embedder == OFFLINE else state.embedder(visit)
    state.scores()[build] = score(visit.index, state.questions(visit), remote)


def _compared(current: Build) -> dict[str, tuple[Build, Score]]:
    scores = state.scores()
    before = max((b for b in scores if b.built_at < current.built_at), key=lambda b: b.built_at, default=None)
    return {name: (build, scores[build]) for name, build in (("before", before), ("now", current)) if build}


def _totals(visit: Visit, compared: dict[str, tuple[Build, Score]]) -> Html:
    def column(build: Build, result: Score) -> list[object]:
        splitting, asked = build.splitting, len(result.answerable)
        embedder = visit.say("policy.offline") if build.embedder == OFFLINE else build.embedder
        how = visit.say(f"index_page.score.by_{splitting.by}", size=splitting.size, overlap=splitting.overlap)
        return [
            f"{how} · {embedder}",
            _share(result.within(1), asked),
            _share(result.within(3), asked),
            _share(result.rightly_not_found, len(result.unanswerable)),
        ]

    names = [visit.say(f"index_page.score.{name}") for name in ("index", "first", "top_three", "not_found")]
    header = [visit.say(f"index_page.score.{name}") for name in ("title", *compared)]
    return table(header, zip(names, *(column(*entry) for entry in compared.values()), strict=True))


def _share(count: int, total: int) -> Html:
    share = f"{count / total:.0%}" if total else "-"
    return tag("span", "", tag("b", "", share), " ", tag("span", "haru-muted", f"{count}/{total}"))


def _by_question(visit: Visit, compared: dict[str, tuple[Build, Score]]) -> Html:
    """The questions that went wrong come first, and among equals those in the reader's language."""
    results = [{answer.question: answer for answer in result.answers} for _, result in compared.values()]
    questions = sorted(results[-1], key=lambda q: language_of(q.text, visit.lang) != visit.lang)
    rows = []
    for question in sorted(questions, key=lambda q: [_is_right(r[q]) for r in results[::-1] if q in r]):
        wanted = f"{question.doc_title} {question.article}".strip() or visit.say("index_page.score.nowhere")
        rows.append(
            [question.text, wanted, *(_outcome(visit, r[question]) if question in r else "" for r in results)]
        )
    return table([visit.say(f"index_page.score.{name}") for name in ("question", "wanted", *compared)], rows)


def _is_right(answer: Answer) -> bool:
    return answer.rank == 1 if answer.question.doc_title else not answer.hits[0].found


def _outcome(visit: Visit, answer: Answer) -> Html:
    key = "rank" if answer.rank else "missed" if answer.hits[0].found else "nothing"
    tone = "good" if _is_right(answer) else "unsure" if answer.rank else "bad"
    return tag("span", f"haru-chip {tone}", visit.say(f"index_page.score.{key}", rank=answer.rank))
