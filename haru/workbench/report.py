"""What came of homework: as text for the terminal, and as data."""

from collections.abc import Iterator, Sequence
from typing import Any

from haru.wording import say
from haru.workbench.homework import Homework, problems


def failures(homework: Homework) -> Iterator[str]:
    for place, marked in enumerate(homework.marks):
        if marked.passed:
            continue
        yield say("workbench.eval.failed", "en", file=homework.name, id=marked.scenario.id)
        for expected, answer, findings in zip(
            marked.scenario.turns, marked.answers, marked.findings, strict=False
        ):
            if findings:
                yield say("lab.report.said", "en", text=expected.say)
                yield say("lab.report.answered", "en", text=answer)
                yield from (f"    ! {finding.message('en')}" for finding in findings)
        if marked.failure:
            yield say("lab.report.said", "en", text=marked.scenario.turns[len(marked.answers)].say)
            yield f"    ! {marked.failure}"
        if link := _link(homework, place):
            yield say("workbench.eval.trace", "en", link=link)
        yield ""


def table(all_homework: Sequence[Homework]) -> Iterator[str]:
    """The file's name comes last, since Hangul is not as wide in every terminal."""
    yield say("workbench.eval.header", "en")
    for homework in all_homework:
        score = f"{homework.passed}/{homework.total}"
        row = f"{score:>9} {homework.rate:>5.0%} {homework.wrong_writes:>13} {homework.calls:>12}"
        yield f"{row}  {homework.name}" + (f"  ! {homework.failure}" if homework.failure else "")
    if unjudged := sorted({name for each in all_homework for m in each.marks for name in m.unjudged}):
        yield say("workbench.eval.unjudged", "en", fields=", ".join(unjudged))


def as_rows(all_homework: Sequence[Homework]) -> list[dict[str, Any]]:
    return [
        {
            "file": homework.name,
            "passed": homework.passed,
            "scenarios": homework.total,
            "rate": round(homework.rate, 4),
            "wrong_writes": homework.wrong_writes,
            "model_calls": homework.calls,
            "failed": [marked.scenario.id for marked in homework.marks if not marked.passed],
            "failure": homework.failure,
        }
        for homework in all_homework
    ]


def as_data(all_homework: Sequence[Homework], model: str) -> dict[str, Any]:
    files = [
        row | {"results": [_result(homework, place) for place in range(len(homework.marks))]}
        for row, homework in zip(as_rows(all_homework), all_homework, strict=True)
    ]
    return {"labels": say("lab.model_labelled", "en"), "model": model, "files": files}


def _result(homework: Homework, place: int) -> dict[str, Any]:
    marked = homework.marks[place]
    return {
        "scenario": marked.scenario.id,
        "passed": marked.passed,
        "answers": marked.answers,
        "problems": problems(marked)["en"],
        "unjudged_fields": sorted(marked.unjudged),
        "trace": _link(homework, place),
    }


def _link(homework: Homework, place: int) -> str | None:
    return homework.saved.link(place) if homework.saved.parts[place].turns else None
