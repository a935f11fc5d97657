"""What a step can do. In a lesson file, a move is known by its first word: `say`, `tool`, `decide`…"""

from typing import Annotated, Any, Literal, Self

from pydantic import Discriminator, Field, Tag, field_validator, model_validator

from haru.agents.team import BUILT_IN
from haru.lessons.text import Part, Text, fault_in_file
from haru.policy.chunks import LARGEST, SMALLEST


class Say(Part):
    """Send a message to an agent."""

    say: Text
    to: str = "supervisor"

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


KINDS = ("say", "tool", "decide", "edit", "rebuild", "answer")


def _kind(move: Any) -> str | None:
    names = move if isinstance(move, dict) else getattr(move, "__dict__", ())
    return next((f"<{kind}>" for kind in KINDS if kind in names), None)


Move = Annotated[
    Annotated[Say, Tag("<say>")]
    | Annotated[CallTool, Tag("<tool>")]
    | Annotated[Decide, Tag("<decide>")]
    | Annotated[Edit, Tag("<edit>")]
    | Annotated[Rebuild, Tag("<rebuild>")]
    | Annotated[Answer, Tag("<answer>")],
    Discriminator(_kind),
]
