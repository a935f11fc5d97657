"""Where the student is. It is all in the page's address, so every step has a link and survives a reload."""

from collections.abc import Sequence
from dataclasses import dataclass

import streamlit as st

from haru.lessons.lesson import Lesson, Step
from haru.lessons.moves import Move
from haru.lessons.player import Player
from haru.lessons.progress import StepProgress
from haru.ui.crowd import await_run
from haru.ui.refresh import attempt, while_here
from haru.ui.visit import Visit

QUICK = 1.5  # seconds; a run that ends within this is drawn once, finished


def presenting() -> bool:
    return st.query_params.get("view") == "presenter"


def go(lesson: Lesson | None = None, step: Step | None = None, presenter: bool | None = None) -> None:
    """Open a step; with no step, the lesson's summary; with no lesson, the list."""
    address = {"lesson": lesson.id if lesson else None, "step": step.id if step else None}
    address["summary"] = "1" if lesson and not step else None
    address["view"] = "presenter" if (presenting() if presenter is None else presenter) else None
    while_here().pop("lesson-runs", None)
    st.query_params.from_dict({name: value for name, value in address.items() if value})


@dataclass(frozen=True)
class OpenStep:
    """One step, as one visitor has it open."""

    visit: Visit
    player: Player
    step: Step
    progress: StepProgress

    @property
    def lesson(self) -> Lesson:
        return self.player.lesson

    def say(self, key: str, /, **values: object) -> str:
        return self.visit.say(f"lessons.{key}", **values)

    def key(self, name: str) -> str:
        return f"{name}-{self.lesson.id}-{self.step.id}-{self.visit.lang}"

    def draft_key(self, name: str) -> str:
        """For what is typed: it outlasts a change of language, and is not carried into presenter view."""
        return f"{name}-{self.lesson.id}-{self.step.id}{'-presenter' * presenting()}"

    @property
    def runs_started(self) -> int:
        """By a click on this step since it was opened, so a result that was already there moves nothing."""
        step, count = while_here().get("lesson-runs", (None, 0))
        return count if step == self.draft_key("run") else 0

    @property
    def shows_run(self) -> bool:
        """A presenter may have rehearsed. The class sees nothing until Run is pressed in front of it."""
        return not presenting() or "shown" in st.query_params

    @property
    def shows_answer(self) -> bool:
        return not presenting() or st.query_params.get("shown") == "answer"

    def reveal(self) -> None:
        st.query_params["shown"] = "answer"

    def run(self, live: bool, moves: Sequence[Move] | None = None) -> None:
        """For a button's callback."""

        def start() -> None:
            setup = self.visit.setup(
                model=self.visit.model(None if live else "offline"), may_copy=self.visit.is_student
            )
            if not self.shows_run:
                self.player.clear(self.step)
            while_here()["lesson-runs"] = (self.draft_key("run"), self.runs_started + 1)
            job = self.player.start(self.step, setup, moves)
            if presenting():
                st.query_params["shown"] = "run"
            await_run(self.visit, job, QUICK, offline=not live)

        attempt(self.visit, start)
