"""Runs every step of a lesson on the offline model, and says where the lesson is not telling the truth."""

from collections.abc import Iterator

from haru.lessons import marking
from haru.lessons.lesson import Exercise, Lesson, Step
from haru.lessons.measures import choice_label, label, measure
from haru.lessons.moves import Answer, Say
from haru.lessons.player import Player
from haru.lessons.runs import Run
from haru.lessons.stage import LessonShop
from haru.lessons.text import Text
from haru.wiring import Setup
from haru.wording import Lang, say


def verify(shop: LessonShop, lesson: Lesson, lang: Lang, report_in: Lang = "en") -> list[str]:
    """What is wrong with the lesson when it is taken in `lang`. Nothing means that it holds."""
    student = shop.ledger.scratch()
    try:
        player = Player(shop, student, lesson)
        setup = player.offline(Setup(lang=lang))
        return [
            f"{step.id} ({lang}): {problem}"
            for step in lesson.steps
            if not step.only_explains
            for problem in _problems(player, step, setup, report_in)
        ]
    finally:
        shop.ledger.drop(student.id)


def _problems(player: Player, step: Step, setup: Setup, lang: Lang) -> Iterator[str]:
    run = player.play(step, setup, step.exercise.solution if step.exercise else None)
    return step_problems(player, step, run, setup, lang)


def step_problems(player: Player, step: Step, run: Run, setup: Setup, lang: Lang) -> Iterator[str]:
    """`run` is the player's run of the step, with the solution if it is an exercise."""
    if run.failure:
        yield run.failure
        return
    yield from marking.shortfalls(step, run, lang)
    if prediction := step.predict:
        stated = marking.stated_choice(prediction)
        if marking.what_happened(prediction, run) != [stated]:
            measured = measure(prediction.about, run, run.side(prediction.side))
            yield say(
                "lessons.differs",
                lang,
                about=prediction.about,
                stated=choice_label(prediction, prediction.choices[stated], lang),
                measured=label(prediction.about, measured, lang),
            )
    if step.exercise:
        yield from _exercise_problems(step, step.exercise, run, lang)
        yield from _example_problems(player, step, step.exercise, setup, lang)
        player.clear(step)
        shrug = Answer(answer=Text(ko=say("lessons.verify.shrug", setup.lang)))
        idle = player.play(step, setup, [shrug] if step.customer_says else None)
        if not marking.shortfalls(step, idle, lang):
            yield say("lessons.verify.idle", lang)


def _example_problems(
    player: Player, step: Step, exercise: Exercise, setup: Setup, lang: Lang
) -> Iterator[str]:
    if exercise.example and isinstance(solution := exercise.solution[step.to_change], Say):
        run = player.play(step, setup, step.with_move(solution.model_copy(update={"say": exercise.example})))
        if run.failure or marking.shortfalls(step, run, lang):
            yield say("lessons.verify.example", lang, words=exercise.example(setup.lang))


def _exercise_problems(step: Step, exercise: Exercise, solved: Run, lang: Lang) -> Iterator[str]:
    if not marking.can_be_marked(step, solved):
        yield say("lessons.verify.no_answer", lang)
    used = marking.calls_as_supervisor(solved)
    if step.customer_says and exercise.fewest_calls not in (None, used):
        yield say("lessons.differs", lang, about="fewest_calls", stated=exercise.fewest_calls, measured=used)
