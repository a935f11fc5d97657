"""Holds a run against what its step says: the outcome, the prediction and the exercise."""

from collections.abc import Iterator

from haru.lab.judge import Finding, holds, judge_turn
from haru.lessons.lesson import Choice, Exercise, Expect, Measure, Prediction, Step
from haru.lessons.measures import ROUTE_LIKE, calls, label, measure
from haru.lessons.moves import AddSpecialist, Answer, Say
from haru.lessons.runs import Run, Side
from haru.wording import Lang, pattern_name, say
from haru.wording.catalogue import catalogue

_ABOUT_RECORDS = ("wrong_write", "missing_action", "extra_ticket", "missing_ticket")


def can_be_marked(step: Step, run: Run) -> bool:
    """A student who plays the supervisor is marked once they have answered."""
    if not run.complete:
        return False
    return not step.customer_says or any(isinstance(moment.move, Answer) for moment in run.side().moments)


def shortfalls(step: Step, run: Run, lang: Lang) -> list[str]:
    """Each way in which the run is not what the step says it must be."""
    found = []
    for side in run.sides:
        found += [finding.message(lang) for finding in _findings(step, side)]
        for about, stated in _expected(step, side).facts.items():
            measured = measure(about, run, side)
            if measured != stated and step.exercise:
                found.append(_missed_goal(step, side, about, (stated, measured), lang))
            elif measured != stated and not (run.live and about in ROUTE_LIKE):
                values = {"stated": label(about, stated, lang), "measured": label(about, measured, lang)}
                found.append(say("lessons.differs", lang, about=about, **values))
        summaries = " ".join(record.get("summary", "") for record in side.added)
        for group in _expected(step, side).ticket_mentions:
            if not any(holds(summaries, words) for words in group):
                found.append(say("lessons.not_in_ticket", lang, words=group[0]))
        for moment in side.moments:
            found += [say("lessons.unsupported", lang, words=words) for words in moment.objections]
    if step.customer_says and step.exercise and run.sides:
        found += _as_supervisor(step.exercise, run, lang)
    return list(dict.fromkeys(found))


def _missed_goal(step: Step, side: Side, about: Measure, values: tuple[list[str], ...], lang: Lang) -> str:
    names = {move.specialist: move.name(lang) for move in step.do if isinstance(move, AddSpecialist)}
    goal, measured = (label(about, [names.get(word, word) for word in value], lang) for value in values)
    words = catalogue("moves", lang)
    where = [words.get(f"side.{side.name}", pattern_name(side.name, lang))] * (len(step.sides) > 1)
    what = " · ".join(filter(None, [*where, words.get(f"about.{about}")]))
    return f"{what}: " * bool(what) + say("moves.goal", lang, goal=goal, measured=measured)


def _as_supervisor(exercise: Exercise, run: Run, lang: Lang) -> Iterator[str]:
    asked = any(isinstance(moment.move, Say) for moment in run.side().moments)
    if not asked and any(isinstance(move, Say) for move in exercise.solution):
        yield say("lessons.exercise.asked_nobody", lang)
    if exercise.most_calls and (used := calls_as_supervisor(run)) > exercise.most_calls:
        yield say("lessons.exercise.too_many", lang, used=used, most=exercise.most_calls)


def records_are_right(step: Step, run: Run) -> bool:
    return not any(finding.kind in _ABOUT_RECORDS for side in run.sides for finding in _findings(step, side))


def what_happened(prediction: Prediction, run: Run) -> list[int]:
    """The places of the choices that describe this run."""
    measured = measure(prediction.about, run, run.side(prediction.side))

    def fits(choice: Choice) -> bool:
        if prediction.about == "answer":
            return choice.value == measured or any(holds(measured[0], w) for w in choice.value or () if w)
        return choice.value == measured

    places = list(enumerate(prediction.choices))
    return [n for n, choice in places if fits(choice)] or [n for n, choice in places if choice.value is None]


def right_choices(step: Step, run: Run) -> set[int]:
    if step.predict is None:
        return set()
    return {
        *what_happened(step.predict, run),
        *([stated_choice(step.predict)] * took_another_route(step, run)),
    }


def took_another_route(step: Step, run: Run) -> bool:
    """A language model went its own way to the right records. The lesson's answer then counts as well."""
    if not (run.live and step.predict and step.predict.about in ROUTE_LIKE):
        return False
    return stated_choice(step.predict) not in what_happened(step.predict, run) and records_are_right(
        step, run
    )


def stated_choice(prediction: Prediction) -> int:
    return next(place for place, choice in enumerate(prediction.choices) if choice.right)


def calls_as_supervisor(run: Run) -> int:
    """Each of the student's decisions stands for one call of the supervisor's model."""
    return len(run.side().moments) + calls(run.side())


def _expected(step: Step, side: Side) -> Expect:
    return step.expect_on.get(side.name, step.expect)


def _findings(step: Step, side: Side) -> list[Finding]:
    actions = [record for record in side.added if "action_id" in record]
    tickets = [record for record in side.added if "ticket_id" in record]
    expected = _expected(step, side)
    findings = judge_turn(expected, side.answer, actions, tickets, side.answered_before)
    silence_is_stated = expected.facts.get("answer") == [""]
    return [finding for finding in findings if not (finding.kind == "no_answer" and silence_is_stated)]
