"""What a lesson file holds. docs/lessons.md describes each field."""

from datetime import date
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, BeforeValidator, Field, model_validator

from haru.agents.patterns import PATTERNS
from haru.lab.scenarios import Expected
from haru.lessons.faults import Fault
from haru.lessons.moves import AddSpecialist, CallTool, Judge, LookFor, Move, Resume, Say
from haru.lessons.source import excerpt
from haru.lessons.text import Id, Part, Text, fault_in_file
from haru.wording import HaruError

Measure = Literal[
    "route", "tools", "calls", "records", "total", "verdict", "status", "category", "fee",
    "answer", "origin", "article", "passages", "guard", "outcomes", "amount", "chain", "messages",
    "readers", "test",
]  # fmt: skip
Shown = Literal["orders", "tools", "chunks", "patterns", "fact", "saw", "figures"]
_CAN_BE_CHANGED = Say | CallTool | Resume | AddSpecialist | Judge  # by a student
_NEED_A_RUN = {"predict", "expect", "expect_on", "fault", "compare", "repeat", "continues"}


def _a_pattern(key: str) -> str:
    if key not in PATTERNS:
        raise fault_in_file("one_of", value=key, choices=", ".join(PATTERNS))
    return key


PatternKey = Annotated[str, AfterValidator(_a_pattern)]


def _as_words(value: Any) -> Any:
    return value if isinstance(value, list) or value is None else [value]


def _readable(reference: str) -> str:
    try:
        excerpt(reference)
    except HaruError as error:
        raise ValueError(error) from None
    return reference


Value = Annotated[list[str], BeforeValidator(_as_words)]  # `1`, `in_transit` or `[order, policy]`


class Expect(Expected):
    """What a step must come to: what the lab's judge checks, and any measures besides."""

    say: str = ""
    ticket_mentions: list[list[str]] = Field(default_factory=list)  # as `mentions`, of the tickets' summaries
    facts: dict[Measure, Value] = Field(default_factory=dict)

    model_config = Part.model_config


class Choice(Part):
    value: Value | None = Field(default=None, alias="is")  # None: whatever no other choice covers
    text: Text | None = None  # made from the value, where there is none
    right: bool = False  # what the lesson says will happen
    why: Text

    @model_validator(mode="after")
    def _can_be_shown(self) -> Self:
        if self.value is None and self.text is None:
            raise fault_in_file("choice")
        return self


class Prediction(Part):
    question: Text
    about: Measure
    side: str | None = None  # in a comparison; the last side, where none is named
    choices: list[Choice] = Field(min_length=2, max_length=6)

    @model_validator(mode="after")
    def _has_one_right_choice(self) -> Self:
        if sum(choice.right for choice in self.choices) != 1:
            raise fault_in_file("one_right")
        return self


class Exercise(Part):
    """The student changes one of the step's moves or, given `customer_says`, plays the supervisor."""

    customer_says: Text | None = None
    fewest_calls: int | None = None
    most_calls: int | None = Field(default=None, ge=1)  # an attempt that takes more is not a solution
    hint: Text
    example: Text | None = None  # a message that the hint offers, which must solve the exercise
    solution: list[Move] = Field(min_length=1)


class Step(Part):
    id: Id
    title: Text
    explain: Text
    insight: Text | None = None
    principles: list[Annotated[int, Field(ge=1, le=12)]] = Field(default_factory=list)
    customer: str | None = None
    continues: bool = False  # starts from the records and conversation that the step before left
    show: list[Shown] = Field(default_factory=list)
    do: list[Move] = Field(default_factory=list)
    fault: Fault | None = None
    compare: list[PatternKey] = Field(default_factory=list, max_length=len(PATTERNS))
    repeat: int = Field(default=1, ge=1, le=20)
    predict: Prediction | None = None
    exercise: Exercise | None = None
    expect: Expect = Expect()
    expect_on: dict[str, Expect] = Field(default_factory=dict)  # by side, in place of `expect`
    source: list[Annotated[str, AfterValidator(_readable)]] = Field(default_factory=list)

    @property
    def sides(self) -> list[str]:
        """The step is run once for each of these, every time in a workspace of its own."""
        if self.fault:
            return ["unguarded", "guarded"]
        if self.repeat > 1:
            return [str(number) for number in range(1, self.repeat + 1)]
        return list(dict.fromkeys(self.compare)) or ["course"]

    @property
    def customer_says(self) -> Text | None:
        """The message that the student answers, if they play the supervisor here."""
        return self.exercise.customer_says if self.exercise else None

    @property
    def only_explains(self) -> bool:
        """There is nothing to run: the student reads it and goes on."""
        return not (self.do or self.exercise)

    @property
    def pauses(self) -> bool:
        return any(isinstance(move, Say) and move.pause for move in self.do)

    @property
    def to_change(self) -> int:
        """In an exercise, the place of the student's move: the one that the solution makes differently."""
        return next(iter(self._changed_by_solution()), 0)

    def with_move(self, move: Move) -> list[Move]:
        """The moves to make, given the student's."""
        return [*self.do[: self.to_change], move, *self.do[self.to_change + 1 :]]

    def _changed_by_solution(self) -> list[int]:
        pairs = zip(self.do, self.exercise.solution if self.exercise else (), strict=False)
        return [place for place, (given, solved) in enumerate(pairs) if given != solved]

    def _has_one_move_to_change(self, exercise: Exercise) -> bool:
        same_kinds = list(map(type, self.do)) == list(map(type, exercise.solution))
        one_differs = len(self.do) == 1 or (same_kinds and len(self._changed_by_solution()) == 1)
        return one_differs and isinstance(self.do[self.to_change], _CAN_BE_CHANGED)

    @model_validator(mode="after")
    def _moves_follow_on(self) -> Self:
        for place, move in enumerate(self.do):
            said = [each for each in self.do[:place] if isinstance(each, Say)]
            if isinstance(move, LookFor | Judge) and not said:
                raise fault_in_file("after_say")
            if isinstance(move, Resume) and not (said and said[0].pause):
                raise fault_in_file("pause")
        spoken = [move.to for move in self.do if isinstance(move, Say)]
        if self.pauses and (spoken != ["supervisor"] or self.continues or self.compare):
            raise fault_in_file("pause")
        return self

    @model_validator(mode="after")
    def _holds_together(self) -> Self:
        if self.only_explains:
            if self.model_fields_set & _NEED_A_RUN:
                raise fault_in_file("do")
            return self
        if self.insight is None:
            raise fault_in_file("insight")
        if sum(map(bool, (self.fault, self.compare, self.repeat > 1, self.customer_says))) > 1:
            raise fault_in_file("one_kind")
        if bool(self.do) == bool(self.customer_says):
            raise fault_in_file("do")
        if self.exercise and self.do and not self._has_one_move_to_change(self.exercise):
            raise fault_in_file("starter")
        if (
            self.exercise
            and self.exercise.example
            and not (self.do and isinstance(self.do[self.to_change], Say))
        ):
            raise fault_in_file("example")
        if self.exercise and self.predict:
            raise fault_in_file("predicted_exercise")
        for side in (*self.expect_on, self.predict.side if self.predict else None):
            if side is not None and side not in self.sides:
                raise fault_in_file("one_of", value=side, choices=", ".join(self.sides))
        return self


class Lesson(Part):
    id: str  # the file's name, without its number
    title: Text
    goal: Text
    takeaway: Text
    track: str = "more"  # its heading in the list: a bundled track's key, or any words
    uses: list[str] = Field(default_factory=list)  # LangChain's and LangGraph's names, by import path
    chapter: int | None = None
    minutes: int = Field(default=5, ge=1)
    today: date | None = None  # the practice date that its outcomes hold for
    steps: list[Step] = Field(min_length=1)

    def step(self, step_id: str | None) -> Step | None:
        return next((step for step in self.steps if step.id == step_id), None)

    def leading_to(self, step: Step) -> list[Step]:
        """The steps whose work this one starts from, in order."""
        before = self._run_before(step) if step.continues else None
        return [*self.leading_to(before), before] if before else []

    def _run_before(self, step: Step) -> Step | None:
        earlier = self.steps[: self.steps.index(step)]
        return next((each for each in reversed(earlier) if not each.only_explains), None)

    @model_validator(mode="after")
    def _steps_follow_on(self) -> Self:
        ids = [step.id for step in self.steps]
        for place, step in enumerate(self.steps):
            if step.id in ids[:place]:
                raise fault_in_file("twice", id=step.id)
            before = self._run_before(step)
            plain = before and len(before.sides) == 1 and not before.exercise and not before.pauses
            if step.continues and not (before and plain and before.customer == step.customer):
                raise fault_in_file("continues", id=step.id)
        return self
