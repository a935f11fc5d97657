"""Scores an index on questions whose right article is known."""

from dataclasses import dataclass
from pathlib import Path

from haru.files.sheets import table_file
from haru.files.table import read_table
from haru.policy.disk import turn
from haru.policy.embedders import OFFLINE, RemoteEmbedder
from haru.policy.index import PolicyIndex
from haru.policy.ranking import Hit

QUESTIONS_FILE = "retrieval_questions.csv"


@dataclass(frozen=True)
class Question:
    text: str
    doc_title: str  # empty if the documents do not answer it, so that nothing should be found
    article: str


@dataclass(frozen=True)
class Answer:
    question: Question
    hits: list[Hit]

    @property
    def rank(self) -> int | None:
        """The place of the right article among the hits that count as found, from 1."""
        wanted = (self.question.doc_title, self.question.article)
        found = [(hit.doc_title, hit.article) for hit in self.hits if hit.found]
        return found.index(wanted) + 1 if wanted in found else None


@dataclass(frozen=True)
class Score:
    answers: list[Answer]

    @property
    def answerable(self) -> list[Answer]:
        return [answer for answer in self.answers if answer.question.doc_title]

    @property
    def unanswerable(self) -> list[Answer]:
        return [answer for answer in self.answers if not answer.question.doc_title]

    def within(self, places: int) -> int:
        """How many questions have their article in the first so many places."""
        return sum(answer.rank is not None and answer.rank <= places for answer in self.answerable)

    @property
    def rightly_not_found(self) -> int:
        return sum(not answer.hits[0].found for answer in self.unanswerable)


_SCORES_KEPT = 64
_scores: dict[tuple[object, ...], Score] = {}


def load_questions(path: Path) -> list[Question]:
    """Empty if there is no such file: a shop need not have one."""
    rows = read_table(path, "question", "doc_title", "article").values() if table_file(path).exists() else ()
    return [
        Question(row.text("question"), row.optional("doc_title"), row.optional("article")) for row in rows
    ]


def score(index: PolicyIndex, questions: list[Question], remote: RemoteEmbedder | None = None) -> Score:
    """An offline build always scores the same, so a class that shares one scores it once."""

    def measure() -> Score:
        return Score([Answer(question, index.search(question.text, remote)) for question in questions])

    build = index.status().build
    if build is None or build.embedder != OFFLINE:
        return measure()
    with turn(Path(build.id)):
        if (result := _scores.get(key := (build.id, *questions))) is None:
            result = measure()
            if index.status().build == build:
                if len(_scores) >= _SCORES_KEPT:
                    _scores.clear()
                _scores[key] = result
        return result
