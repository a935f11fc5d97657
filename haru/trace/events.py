"""The events of a turn. They are stored with conversations and recordings, so add fields with defaults."""

from typing import Annotated, Any, Literal

from pydantic import BaseModel, ConfigDict, Field

ACTOR = "^[A-Za-z][A-Za-z0-9_-]{0,39}$"  # an agent's key, which has to fit into a tool's name
Guard = Literal[
    "consent", "receipt", "outcome", "answer_check", "hand_over", "empty_reply", "budget", "ownership"
]


class Member(BaseModel):
    """A specialist, as far as it takes to draw one."""

    key: str = Field(pattern=ACTOR)
    name: str = ""
    description: str = ""
    works_on: Literal["shop", "documents", "rules"] | None = None  # what its tools reach
    writes: bool | None = None  # given only where the team's writers are not the usual one
    tools: list[str] | None = None  # for an agent of a student's own graph, of which no more is known


Repair = Literal["asked", "mended"]  # the answer check sent an answer back, or took sentences out of it


class Event(BaseModel):
    model_config = ConfigDict(allow_inf_nan=False)

    id: int = 0
    parent: int | None = None  # the delegation or tool call that this happened inside
    actor: str = Field(default="supervisor", pattern=ACTOR)
    start: float = 0  # seconds since the turn began
    end: float | None = None  # None while it is running
    replayed: bool = False  # in a fork: taken from the original turn, and not done again


class Sent(BaseModel):
    """What a model was sent, as digests. `haru.trace.sent` writes and reads them."""

    prompt: str
    messages: str
    tools: str


class ModelCall(Event):
    """The model was asked, and chose tools or wrote text."""

    kind: Literal["model"] = "model"
    text: str = ""
    thinking: str = ""  # what a reasoning model wrote before its reply
    tools: list[str] = []  # the tools it chose
    characters: int = 0  # how much it was sent, prompt included
    sent: Sent | None = None  # None in a trace from before this was kept
    reply: str | None = None  # the digest of what came back
    input_tokens: int | None = None  # None where the model counts none
    output_tokens: int | None = None
    understood: list[dict[str, str]] = []  # the offline model's reading of the message
    why: dict[str, str] = {}  # and its reason for this step, by language
    injected: str | None = None  # the fault that a lesson put in the model's mouth
    by_student: bool = False  # in a fork: the student wrote this reply, and no model was asked
    prompt_edited: bool = False  # in a fork: the student wrote the prompt
    fault: str | None = None  # why the reply could not be used, as a catalogue key
    error: str | None = None


class Delegation(Event):
    """The supervisor handed a request to the specialist named as `actor`."""

    kind: Literal["delegation"] = "delegation"
    request: str
    customer_words: list[str] = []
    report: str = ""
    receipt: str | None = None
    speaks: bool = False  # it got the whole conversation, and answers the customer itself
    told: str | None = None  # in a fork: what the student had the model told instead of the report


class ToolCall(Event):
    kind: Literal["tool"] = "tool"
    name: str
    args: dict[str, Any] = {}
    result: dict[str, Any] = {}
    writes: bool = False
    by_code: bool = False  # code made this call; no model chose it
    told: str | None = None  # in a fork: what the student had the model told instead of the result


class RuleCheck(Event):
    """Code judged a request."""

    kind: Literal["rule"] = "rule"
    checks: list[tuple[str, bool]]  # each rule in order, and whether it held
    outcome: Literal["allowed", "repeated", "unclear", "refused"]
    message: str


class RecordMade(Event):
    kind: Literal["record"] = "record"
    number: str  # A00001 or T00001
    record: dict[str, Any]


class GuardCheck(Event):
    """A guard ran, or would have run had it not been switched off."""

    kind: Literal["guard"] = "guard"
    guard: Guard
    outcome: Literal["passed", "intervened", "off"]
    found: list[str] = []  # what it objected to
    withheld: str | None = None  # the model's text, where the guard replaced it
    repair: Repair | None = None


class CodeStep(Event):
    """Code wrote what a model would otherwise have been called for."""

    kind: Literal["code"] = "code"
    step: Literal["preload", "report", "answer", "consent", "schedule"]
    text: str = ""


class Wait(Event):
    """A pause before the model's service is tried (again)."""

    kind: Literal["wait"] = "wait"
    seconds: float
    cause: Literal["rate_limit", "unavailable", "pacing"]


AnyEvent = Annotated[
    ModelCall | Delegation | ToolCall | RuleCheck | RecordMade | GuardCheck | CodeStep | Wait,
    Field(discriminator="kind"),
]
