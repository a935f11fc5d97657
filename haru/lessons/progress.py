"""How far a student has come, and what they predicted. It is one note in their personal workspace."""

import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from haru.ledger.workspaces import Workspace
from haru.wording import HaruError

NOTE = "lessons.progress"
_changing = threading.Lock()  # a page and a step's background thread may both write


class StepProgress(BaseModel):
    done: bool = False  # it was run to its end or, for an exercise, solved
    prediction: int | None = None  # the place of their first choice in `step.predict.choices`
    right: bool | None = None  # None until the step has been run with a prediction
    attempts: int = 0  # runs that ended


class Progress(BaseModel):
    version: Literal[1] = 1
    lesson: str | None = None  # the ids of the lesson and step that they opened last
    step: str | None = None
    changed_time: float | None = None
    steps: dict[str, dict[str, StepProgress]] = Field(default_factory=dict)  # by lesson id, then step id
    # Likewise: the predictions that Start over took out of `steps`.
    earlier: dict[str, dict[str, StepProgress]] = Field(default_factory=dict)

    def of(self, lesson_id: str, step_id: str) -> StepProgress:
        return self.steps.get(lesson_id, {}).get(step_id) or StepProgress()

    def first_try(self, lesson_id: str, step_id: str) -> StepProgress:
        """The try whose prediction was made without having seen the result. The instructor is shown this."""
        now, before = self.of(lesson_id, step_id), self.earlier.get(lesson_id, {}).get(step_id)
        return before if before and (before.attempts or now.prediction is None) else now

    def done(self, lesson_id: str) -> set[str]:
        """The ids of a lesson's finished steps."""
        return {step_id for step_id, step in self.steps.get(lesson_id, {}).items() if step.done}

    def score(self, lesson_id: str | None = None) -> tuple[int, int]:
        """Predictions that were right, and judged: in this try at one lesson, or else in all first tries."""
        if lesson_id is None:
            every = (*self.steps.items(), *self.earlier.items())
            tries = [self.first_try(*at) for at in {(name, step) for name, steps in every for step in steps}]
        else:
            tries = list(self.steps.get(lesson_id, {}).values())
        judged = [each.right for each in tries if each.right is not None]
        return sum(judged), len(judged)


def load_progress(personal: Workspace) -> Progress:
    try:
        return Progress.model_validate(personal.note(NOTE) or {})
    except ValidationError:
        raise HaruError("lessons.progress_unreadable") from None


def note_place(personal: Workspace, lesson_id: str, step_id: str) -> None:
    with _progress(personal) as progress:
        progress.lesson, progress.step = lesson_id, step_id


def note_prediction(personal: Workspace, lesson_id: str, step_id: str, choice: int) -> None:
    """A prediction counts only if it is made before the student has seen what happens."""
    with _progress(personal) as progress:
        step = progress.steps.setdefault(lesson_id, {}).setdefault(step_id, StepProgress())
        if not step.attempts:
            step.prediction = choice


def note_result(
    personal: Workspace, lesson_id: str, step_id: str, done: bool, right: bool | None = None
) -> None:
    with _progress(personal) as progress:
        step = progress.steps.setdefault(lesson_id, {}).setdefault(step_id, StepProgress())
        if not step.attempts:
            step.right = right
        step.done = step.done or done
        step.attempts += 1


def note_read(personal: Workspace, lesson_id: str, step_id: str) -> None:
    """A step that only explains is done once it has been opened."""
    with _progress(personal) as progress:
        progress.steps.setdefault(lesson_id, {})[step_id] = StepProgress(done=True)


def forget_lesson(personal: Workspace, lesson_id: str) -> None:
    with _progress(personal) as progress:
        for step_id in progress.steps.get(lesson_id, {}):
            if (first := progress.first_try(lesson_id, step_id)).prediction is not None:
                progress.earlier.setdefault(lesson_id, {})[step_id] = first
        progress.steps.pop(lesson_id, None)


@contextmanager
def _progress(personal: Workspace) -> Iterator[Progress]:
    with _changing:
        progress = load_progress(personal)
        before = progress.model_copy(deep=True)
        yield progress
        if progress != before:
            progress.changed_time = time.time()
            personal.keep_note(NOTE, progress.model_dump(mode="json"))
