"""What a step can do. In a lesson file, a move is known by its first word: `say`, `tool`, `decide`…"""

from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, field_validator, model_validator

from haru.agents.team import BUILT_IN
from haru.lab.scenarios import Actions, Tickets
from haru.lessons.text import Part, Text, fault_in_file
from haru.policy.chunks import LARGEST, SMALLEST
from haru.sandbox.own_team.design import Design
from haru.sandbox.own_team.form import Form, new_key
from haru.wording import HaruError


class Say(Part):
    """Send a message to an agent."""

    say: Text
    to: str = "supervisor"
    pause: bool = False  # the run stops before a refund, until a `resume`

    @field_validator("to")
    @classmethod
    def _is_an_agent(cls, to: str) -> str:
        if to not in (agents := ["supervisor", *BUILT_IN.keys]):
            raise fault_in_file("one_of", value=to, choices=", ".join(agents))
        return to


class CallTool(Part):
    """Call a tool with no model."""

    tool: str
    args: dict[str, Text] = Field(default_factory=dict)

    @model_validator(mode="after")
    def _is_a_real_call(self) -> Self:
        if self.tool not in BUILT_IN.tools:
            raise fault_in_file("one_of", value=self.tool, choices=", ".join(BUILT_IN.tools))
        names = list(BUILT_IN.tools[self.tool].args)
        if unknown := [name for name in self.args if name not in names]:
            raise fault_in_file("one_of", value=unknown[0], choices=", ".join(names))
        return self


class Decide(Part):
    """Approve or reject a record, as the person at the desk."""

    decide: str
    approve: bool
    note: Text | None = None


class Correct(Part):
    """Correct a waiting refund, as the person at the desk."""

    correct: str
    reason_category: str
    quantity: int = Field(ge=1)


class Resume(Part):
    """Review the call that a paused run stopped before."""

    resume: Literal["approve", "edit", "reject"]
    args: dict[str, Text] = Field(default_factory=dict)

    @property
    def call(self) -> CallTool:
        return CallTool(tool="request_refund", args=self.args)

    @model_validator(mode="after")
    def _edits_real_arguments(self) -> Self:
        if self.call.args and self.resume != "edit":
            raise fault_in_file("one_of", value=self.resume, choices="edit")
        return self


class AddSpecialist(Part):
    """Add a specialist to the step's team, from the fields of the sandbox's form."""

    specialist: str
    name: Text
    description: Text
    prompt: Text
    table: Text

    @field_validator("specialist")
    @classmethod
    def _is_a_free_key(cls, key: str) -> str:
        try:
            return new_key(Form(key=key), Design())
        except HaruError as error:
            raise ValueError(error) from None


class LookFor(Part):
    """Search all that the last turn's model calls were sent."""

    look_for: Text


class Judge(Part):
    """Test the last answer with the lab's judge. A test of the `outcome` reads the records too."""

    test: Literal["words", "outcome"]
    actions: Actions = Field(default_factory=list)
    tickets: Tickets = Field(default_factory=list)
    mentions: list[Text] = Field(default_factory=list)
    never: list[Text] = Field(default_factory=list)

    @model_validator(mode="after")
    def _reads_what_it_expects(self) -> Self:
        if self.test == "words" and (self.actions or self.tickets):
            raise fault_in_file("one_of", value=self.test, choices="outcome")
        return self


class Edit(Part):
    """Change some words in the step's own copy of a policy document."""

    edit: Text
    find: Text
    replace: Text


class Rebuild(Part):
    """Rebuild the step's own copy of the index."""

    rebuild: Literal["article", "size"]
    size: int = Field(default=200, ge=SMALLEST, le=LARGEST)


class Answer(Part):
    """Answer the customer, as the student who plays the supervisor."""

    answer: Text


KINDS = (
    "say", "tool", "decide", "correct", "resume", "specialist", "look_for", "test", "edit", "rebuild",
    "answer",
)  # fmt: skip


def _kind(move: Any) -> str | None:
    names = move if isinstance(move, dict) else getattr(move, "__dict__", ())
    return next((f"<{kind}>" for kind in KINDS if kind in names), None)


Move = Annotated[
    Annotated[Say, Tag("<say>")]
    | Annotated[CallTool, Tag("<tool>")]
    | Annotated[Decide, Tag("<decide>")]
    | Annotated[Correct, Tag("<correct>")]
    | Annotated[Resume, Tag("<resume>")]
    | Annotated[AddSpecialist, Tag("<specialist>")]
    | Annotated[LookFor, Tag("<look_for>")]
    | Annotated[Judge, Tag("<test>")]
    | Annotated[Edit, Tag("<edit>")]
    | Annotated[Rebuild, Tag("<rebuild>")]
    | Annotated[Answer, Tag("<answer>")],
    Discriminator(_kind),
]
