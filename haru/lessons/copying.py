"""A step that someone has run already, with the same moves from the same start, is copied."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass, replace
from typing import Any

from haru.chat.copies import Original, can_tell_apart, likeness, marks_in
from haru.ledger.rows import EVERYTHING, Rows, add_rows, empty_scratch, read_rows
from haru.lessons.runs import Run, read_turns
from haru.lessons.stage import LessonShop
from haru.wiring import Setup


@dataclass(frozen=True)
class StepCopier:
    shop: LessonShop
    owner: str
    asked: Hashable  # the lesson, the step, its room and the moves
    carried: Callable[[], str | None]  # the workspace of the student's own run that the step goes on from

    def play(self, setup: Setup, run: Run, play: Callable[[Setup], None]) -> None:
        """Leave in `run`, and in its workspaces, what `play` does."""
        if (circumstances := self.shop.circumstances(setup)) is None:
            return play(setup)
        before = self._start()
        inherited = [turn.pop("shown") for turn in before["turns"]]  # their timings are the student's own
        found = [self.owner + "/", *marks_in(before)]
        said = [(shown["said"], shown["lang"]) for shown in inherited]
        with self.shop.copies.slot((circumstances, self.asked, likeness([before, said], found))) as slot:
            if slot.original is None:
                calls: list[int] = []
                play(replace(setup, quota=lambda count=1: calls.append(count)))
                _count(setup, sum(calls))
                now = self._start()
                unchanged = [turn.pop("shown") for turn in now["turns"]] == inherited and now == before
                if unchanged and self.shop.circumstances(setup) == circumstances:
                    slot.original = self._original(run, before, found, sum(calls))
                return None
        copy = slot.original.copy(found)
        _count(setup, copy["calls"])
        return self._store(Run.model_validate(copy["run"]), copy["rows"], inherited, run)

    def _start(self) -> Rows:
        carried = self.carried()
        return self._rows([carried]) if carried else {name: [] for name in EVERYTHING}

    def _rows(self, workspace_ids: list[str]) -> Rows:
        with self.shop.ledger.database.reading() as connection:
            return read_rows(connection, workspace_ids, EVERYTHING)

    def _original(self, run: Run, before: Rows, found: list[str], calls: int) -> Original | None:
        rows = self._rows([side.workspace_id for side in run.sides])
        mishap = any(turn["shown"]["failure_key"] == "agents.unexpected" for turn in rows["turns"])
        if mishap or len(rows["conversations"]) != len(run.sides) or not can_tell_apart(before, rows):
            return None
        held = (turn["shown"]["trace"]["texts"] for turn in rows["turns"])
        texts = {digest: text for each in held for digest, text in each.items()}
        outcome = {"run": run.model_dump(mode="json"), "rows": rows, "calls": calls}
        return Original.of(outcome, found, marks_in(rows), texts)

    def _store(self, copy: Run, rows: Rows, inherited: list[dict[str, Any]], run: Run) -> None:
        for turn in rows["turns"]:
            if turn["number"] <= len(inherited):
                turn["shown"] = inherited[turn["number"] - 1]
            else:
                turn["shown"]["trace"]["copied"] = True
        with self.shop.ledger.database.writing() as connection:
            empty_scratch(connection, [side.workspace_id for side in copy.sides], self.owner)
            add_rows(connection, rows)
        for moment in (moment for side in copy.sides for moment in side.moments):
            moment.own_trace.copied = bool(moment.own_trace.events)
        read_turns(self.shop.ledger, copy)
        for name in Run.model_fields:
            setattr(run, name, getattr(copy, name))


def _count(setup: Setup, calls: int) -> None:
    """Offline calls have no cap, so they are counted together."""
    if setup.quota and calls:
        setup.quota(calls)
