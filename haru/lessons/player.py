"""Runs one student's steps. Each starts from the right records, in whatever order they are opened."""

import threading
from collections.abc import Callable, Sequence
from concurrent.futures import Future
from dataclasses import dataclass, replace

from haru.jobs import Priority, pool
from haru.ledger.conversations import Conversation, find_conversations, start_conversation
from haru.ledger.workspaces import Workspace
from haru.lessons import marking
from haru.lessons.copying import StepCopier
from haru.lessons.faults import with_fault
from haru.lessons.lesson import Lesson, Step
from haru.lessons.moves import AddSpecialist, Answer, Edit, Move, Rebuild
from haru.lessons.progress import forget_lesson, load_progress, note_result
from haru.lessons.runs import Moment, Run, Side, load_run, playing, records_in, save_run
from haru.lessons.stage import LessonShop, ServiceFailure, Stage
from haru.models.choice import choose_model
from haru.wiring import Setup
from haru.wording import HaruError, as_failure

_claiming = threading.Lock()


@dataclass(frozen=True)
class Player:
    shop: LessonShop
    personal: Workspace  # holds the student's progress, and owns their scratch workspaces
    lesson: Lesson
    presenting: bool = False  # a presenter's runs are kept apart from their own, and count for nothing

    def run_of(self, step: Step) -> Run | None:
        run = load_run(self.shop.ledger, self._to_read(step))
        fits = run and (not run.complete or [side.name for side in run.sides] == step.sides)
        return run if fits else None  # the lesson's file may have changed since

    def play(self, step: Step, setup: Setup, moves: Sequence[Move] | None = None) -> Run:
        """Run the step afresh and wait for it. `moves` are the student's, in an exercise."""
        run, finish = self._begin(step, setup, moves)
        finish()
        return run

    def start(self, step: Step, setup: Setup, moves: Sequence[Move] | None = None) -> Future[None]:
        """The same in the background. A student who plays the supervisor goes on until they answer."""
        with pool.booking(self.personal.id, Priority.LESSON, self.shop.waits(setup)) as submit:
            return submit(self._begin(step, setup, moves)[1])

    def pulse(self, step: Step) -> int | None:
        """While the step runs, a number that changes as it gets on. None otherwise."""
        home = self._to_read(step)
        return home.revision() if home.id in playing else None

    def clear(self, step: Step) -> None:
        if self._workspace(step).id in playing:
            raise HaruError("lessons.busy")
        self._workspace(step).reset("notes")

    def start_over(self) -> None:
        for step in self.lesson.steps:
            self.clear(step)
        forget_lesson(self.personal, self.lesson.id)

    def offline(self, setup: Setup) -> Setup:
        return replace(setup, model=choose_model(self.shop.settings, "offline"), quota=None)

    def _begin(
        self, step: Step, setup: Setup, moves: Sequence[Move] | None
    ) -> tuple[Run, Callable[[], None]]:
        model = setup.model or choose_model(self.shop.settings)
        setup = replace(setup, model=model, mode="course", team=None, today=self.lesson.today or setup.today)
        home, unanswered = self._workspace(step), self._unanswered(step)
        run = Run(lang=setup.lang, live=model.kind != "offline", sides=unanswered)
        with _claiming:
            if home.id in playing:
                raise HaruError("lessons.busy")
            save_run(home, run)
            playing.add(home.id)
        return run, lambda: self._finish(step, setup, step.do if moves is None else moves, run)

    def _unanswered(self, step: Step) -> list[Side]:
        run = self.run_of(step) if step.customer_says else None
        sides = run.sides if run else []
        answered = any(isinstance(moment.move, Answer) for side in sides for moment in side.moments)
        return [] if answered else sides

    def _finish(self, step: Step, setup: Setup, moves: Sequence[Move], run: Run) -> None:
        home = self._workspace(step)
        try:
            self.shop.prepare_index()
            self._play_or_copy(step, setup, moves, run)
        except ServiceFailure as failure:
            run.failure = str(failure)
        except Exception as error:
            run.failure = as_failure(error).message(setup.lang)
        try:
            run.state = "done"
            save_run(home, run)
            self._note_progress(step, run)
        except HaruError as error:  # the workspace was dropped meanwhile, or the ledger is away
            run.failure = error.message(setup.lang)
        finally:
            playing.discard(home.id)

    def _play_or_copy(self, step: Step, setup: Setup, moves: Sequence[Move], run: Run) -> None:
        def play(setup: Setup) -> None:
            # In an exercise the students' runs differ, but single turns of them may still be equal.
            setup = replace(setup, may_copy=setup.may_copy and bool(step.exercise))
            for name in step.sides:
                self._play_side(step, name, setup, moves, run)

        def carried() -> str | None:
            side = self._side_to_carry(step, run)
            return side.workspace_id if side else None

        if step.customer_says:  # it goes on from the student's earlier moves, which are their own words
            return play(setup)
        room = self._name(step)
        asked = repr((room, step, self.lesson.leading_to(step), list(moves)))
        return StepCopier(self.shop, self.personal.id, asked, carried).play(
            replace(setup, index=None), run, play
        )

    def _play_side(self, step: Step, name: str, setup: Setup, moves: Sequence[Move], run: Run) -> None:
        workspace, home = self._workspace(step, name), self._workspace(step)
        self.shop.policies.discard(workspace.id)
        try:
            if name not in (side.name for side in run.sides):
                run.sides.append(self._open_side(step, name, setup, run))
            side = run.side(name)
            conversation = find_conversations(workspace, id=side.conversation_id)[0]
            stage = self._stage(conversation, self._setup_for(step, name, setup))
            for move in (move for before in self.lesson.leading_to(step) for move in before.do):
                if isinstance(move, AddSpecialist):  # a team is kept nowhere but on its stage
                    stage.perform(Moment(move=move))
            for move in moves:
                side.moments.append(moment := Moment(move=move))
                save_run(home, run)
                try:
                    stage.perform(moment, step.customer_says(run.lang) if step.customer_says else "")
                finally:
                    side.after = records_in(workspace)
        finally:
            self.shop.policies.discard(workspace.id)

    def _open_side(self, step: Step, name: str, setup: Setup, run: Run) -> Side:
        """Empty the workspace, then bring in the work of the steps that this one continues."""
        workspace = self._workspace(step, name)
        workspace.reset("actions", "tickets", "conversations")
        customer = self.shop.customer(step.customer or self.shop.default_customer)
        conversation = start_conversation(workspace, customer.customer_id)
        earlier = self.lesson.leading_to(step)
        to_replay = [move for before in earlier for move in before.do]
        run.began = "replayed" if earlier else "empty"
        if theirs := self._side_to_carry(step, run):
            run.began = "carried"
            _copy(
                find_conversations(self._workspace(earlier[-1]), id=theirs.conversation_id)[0], conversation
            )
            # A copy of the index lasts for one run only.
            to_replay = [move for move in to_replay if isinstance(move, Edit | Rebuild)]
        stage = self._stage(conversation, self.offline(setup))  # replaying never spends a key
        for move in to_replay:
            stage.perform(Moment(move=move))
        records = records_in(workspace)
        return Side(
            name=name,
            workspace_id=workspace.id,
            conversation_id=conversation.id,
            inherited=len(conversation.shown()),
            before=records,
            after=records,
        )

    def _side_to_carry(self, step: Step, run: Run) -> Side | None:
        """The student's own run of the step before, if there is one and it went as it should."""
        earlier = self.lesson.leading_to(step)
        theirs = self.run_of(earlier[-1]) if earlier else None
        if (
            theirs
            and theirs.complete
            and theirs.lang == run.lang
            and marking.records_are_right(earlier[-1], theirs)
        ):
            return theirs.side()
        return None

    def _setup_for(self, step: Step, side: str, setup: Setup) -> Setup:
        if step.fault and setup.model:
            off = frozenset(step.fault.guards if side == "unguarded" else ())
            return replace(setup, model=with_fault(setup.model, step.fault, setup.lang), off=off)
        if step.repeat > 1 and setup.model and setup.model.kind == "offline":
            return replace(setup, model=choose_model(self.shop.settings, "offline", seed=int(side)))
        return replace(setup, mode=side if side in step.compare else "course")

    def _stage(self, conversation: Conversation, setup: Setup) -> Stage:
        return Stage(self.shop, conversation, setup, self.shop.policies.own(conversation.workspace.id))

    def _note_progress(self, step: Step, run: Run) -> None:
        if self.presenting or not marking.can_be_marked(step, run):
            return
        choice = load_progress(self.personal).of(self.lesson.id, step.id).prediction
        right = None if choice is None else choice in marking.right_choices(step, run)
        done = not (step.exercise and marking.shortfalls(step, run, run.lang))
        note_result(self.personal, self.lesson.id, step.id, done, right)

    def _workspace(self, step: Step, side: str | None = None) -> Workspace:
        return self.shop.ledger.scratch(self._name(step, side), self.personal.id)

    def _to_read(self, step: Step) -> Workspace:
        return self.shop.ledger.scratch_to_read(self._name(step), self.personal.id)

    def _name(self, step: Step, side: str | None = None) -> str:
        room = "presenter" if self.presenting else "lesson"
        return f"{room}/{self.lesson.id}/{step.id}/{side or step.sides[0]}"


def _copy(source: Conversation, target: Conversation) -> None:
    with source.workspace.reading() as records:
        actions, tickets = records.actions.find(), records.tickets.find()
    with target.workspace.writing() as records:
        for action in actions:
            records.actions.add(replace(action, conversation_id=target.id))
        for ticket in tickets:
            records.tickets.add(replace(ticket, conversation_id=target.id))
    turns = source.shown()
    numbers = [target.add_turn(shown) for shown in turns]
    if turns:  # the model's messages are read back as one list, so they can all ride on the last turn
        target.finish_turn(numbers[-1], turns[-1], source.messages(last=len(turns)))
