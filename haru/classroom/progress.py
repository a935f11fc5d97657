"""The class's way through the lessons: where each student is, how they predicted, and the export."""

from collections import Counter
from collections.abc import Sequence
from datetime import datetime

from haru.classroom.overview import Standing
from haru.ledger.transfer import to_csv
from haru.lessons.lesson import Lesson, Step
from haru.lessons.library import Library
from haru.lessons.progress import Progress


def place_of(progress: Progress, library: Library) -> tuple[Lesson, Step] | None:
    """The step that they opened last, unless it has since left the lesson files."""
    lesson = library.lesson(progress.lesson)
    step = lesson.step(progress.step) if lesson else None
    return (lesson, step) if lesson and step else None


def steps_done(progress: Progress, lessons: Sequence[Lesson]) -> int:
    return sum(len(progress.done(lesson.id) & {step.id for step in lesson.steps}) for lesson in lessons)


def votes(standings: Sequence[Standing], lesson: Lesson, step: Step) -> list[int]:
    """How many students first predicted each of the step's choices."""
    chosen = Counter(each.progress.first_try(lesson.id, step.id).prediction for each in standings)
    return [chosen[place] for place in range(len(step.predict.choices) if step.predict else 0)]


def progress_csv(standings: Sequence[Standing], library: Library) -> bytes:
    """A row for each student, with a column for each lesson's finished steps."""
    return to_csv(_row(each, library) for each in standings)


def _row(standing: Standing, library: Library) -> dict[str, object]:
    student, progress = standing.student, standing.progress
    right, judged = progress.score()
    return {
        "nickname": student.nickname,
        "joined_at": f"{datetime.fromtimestamp(student.joined_time):%Y-%m-%d %H:%M}",
        "seen_at": f"{datetime.fromtimestamp(student.seen_time):%Y-%m-%d %H:%M}",
        "lesson": progress.lesson,
        "step": progress.step,
        "steps_done": steps_done(progress, library.lessons),
        "steps": sum(len(lesson.steps) for lesson in library.lessons),
        "predictions_right": right,
        "predictions": judged,
        "class_calls": student.class_calls,
        "own_calls": student.own_calls,
        "offline_calls": student.offline_calls,
    } | {f"done_{lesson.id}": steps_done(progress, [lesson]) for lesson in library.lessons}
