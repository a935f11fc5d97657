"""What came of running a step. It is kept in the step's workspace; the turns are in their conversation."""

from typing import Any, Literal

from pydantic import BaseModel, Field, ValidationError

from haru.chat.history import turns_by_conversation
from haru.chat.turns import Turn
from haru.ledger.workspaces import Ledger, Workspace
from haru.lessons.moves import Answer, Judge, LookFor, Move, Resume, Say
from haru.trace import RecordMade, Trace
from haru.wording import Lang

NOTE = "lessons.run"
Stored = dict[str, Any]

# The workspaces whose step is being run in this process. They belong to no page, so a reload finds them.
playing: set[str] = set()


class Reader(BaseModel):
    """An agent's model calls in one turn, as searched for some words."""

    agent: str
    calls: int = 0
    holding: int = 0  # how many of them were sent the words
    parts: list[str] = []  # where: prompt, tools, or a message's role


class Moment(BaseModel):
    """One move, and what it brought."""

    move: Move
    words: str = ""  # the outcome, for any move but `say`
    refused: bool = False  # a person's decision did not get through
    readers: list[Reader] = []  # of a `look_for`
    findings: list[str] = []  # why a `test` failed
    objections: list[str] = []  # the answer check's, to a student's answer
    own_trace: Trace = Field(default_factory=Trace)  # of a tool called with no model
    turn: Turn | None = Field(default=None, exclude=True)

    @property
    def is_a_turn(self) -> bool:
        return isinstance(self.move, Say | Resume) and not self.refused

    @property
    def answer(self) -> str:
        return self.turn.answer if self.turn else self.words

    @property
    def trace(self) -> Trace:
        return self.turn.trace if self.turn else self.own_trace


class Side(BaseModel):
    name: str
    workspace_id: str
    conversation_id: str
    inherited: int = 0  # how many of the conversation's turns came from earlier steps
    before: list[Stored] = []
    after: list[Stored] = []
    moments: list[Moment] = []
    earlier: list[Turn] = Field(default_factory=list, exclude=True)

    @property
    def added(self) -> list[Stored]:
        known = {number_of(record) for record in self.before}
        return [record for record in self.after if number_of(record) not in known]

    @property
    def answer(self) -> str:
        return self._told[-1].answer if self._told else ""

    @property
    def answered_before(self) -> list[Stored]:
        """The records of earlier moves. A student who plays the supervisor answers for all at the end."""
        if not self._told or isinstance(self._told[-1].move, Answer):
            return []
        last = {number_of(event.record) for event in self._told[-1].trace.of(RecordMade)}
        return [record for record in self.added if number_of(record) not in last]

    @property
    def _told(self) -> list[Moment]:
        return [moment for moment in self.moments if not isinstance(moment.move, LookFor | Judge)]

    @property
    def turns(self) -> list[Turn]:
        return [moment.turn for moment in self.moments if moment.turn]


class Run(BaseModel):
    version: Literal[1] = 1
    lang: Lang
    live: bool  # a language model answered, not the offline one
    began: Literal["empty", "carried", "replayed"] = "empty"  # where its first records came from
    state: Literal["running", "done", "interrupted"] = "running"
    failure: str | None = None  # something outside the agents cut it short, such as a spent quota
    sides: list[Side] = []

    @property
    def complete(self) -> bool:
        return self.state == "done" and not self.failure

    def side(self, name: str | None = None) -> Side:
        return next((side for side in self.sides if side.name == name), self.sides[-1])


def number_of(record: Stored) -> str:
    return str(record.get("action_id") or record["ticket_id"])


def records_in(workspace: Workspace) -> list[Stored]:
    with workspace.reading() as records:
        return [record.as_dict() for record in (*records.actions.find(), *records.tickets.find())]


def save_run(home: Workspace, run: Run) -> None:
    home.keep_note(NOTE, run.model_dump(mode="json"))


def load_run(ledger: Ledger, home: Workspace) -> Run | None:
    """None if the step has not been run, or its scratch workspaces have expired since."""
    was_playing = home.id in playing
    try:
        run = Run.model_validate(home.note(NOTE))
    except ValidationError:
        return None
    if was_playing or home.id in playing:
        run.state = "running"
    elif run.state == "running":
        run.state = "interrupted"
    return run if read_turns(ledger, run) or run.state == "running" else None


def read_turns(ledger: Ledger, run: Run) -> bool:
    """Give the run's moments their turns. False if a side's conversation is gone."""
    found = turns_by_conversation(ledger, [side.conversation_id for side in run.sides])
    for side in run.sides:
        turns = found.get(side.conversation_id, [])
        side.earlier = turns[: side.inherited]
        spoken = (moment for moment in side.moments if moment.is_a_turn)
        for moment, turn in zip(spoken, turns[side.inherited :], strict=False):
            moment.turn = turn
    return len(found) == len(run.sides)
