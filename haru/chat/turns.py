"""A turn as people see it. It is stored as JSON, so add fields with defaults."""

import time
from typing import TYPE_CHECKING, Literal

from pydantic import BaseModel, Field, PrivateAttr

from haru.models.choice import ModelName
from haru.settings import ModelKind
from haru.shop.records import Mark
from haru.trace import ACTOR, Member, RecordMade, Trace
from haru.wording import Lang, agent_name, say

if TYPE_CHECKING:
    from haru.ledger.conversations import Conversation

# The built-in team. Turns that were stored without a team had this one.
FIRST_TEAM = (
    Member(key="order", works_on="shop"),
    Member(key="policy", works_on="documents"),
    Member(key="action", works_on="rules"),
)


class Turn(BaseModel):
    said: str
    answer: str = ""
    state: Literal["running", "done", "interrupted"] = "running"
    failure: str | None = None  # why it was cut short; the answer says so too
    failure_key: str | None = None  # the same as a catalogue key, for code
    lang: Lang = "ko"
    agent: str = Field(default="supervisor", pattern=ACTOR)  # who was spoken to
    model_kind: ModelKind = "offline"
    model_name: str = "offline"
    custom_endpoint: bool = False
    mode: str = Field(default="course", pattern=ACTOR)  # the pattern's key
    team: list[Member] = Field(default_factory=lambda: list(FIRST_TEAM), max_length=64)
    awaits_yes: bool = False  # the answer ends on the consent guard's question
    started_time: float = Field(default_factory=time.time)
    records_then: Mark | None = None  # how the records stood as it began, for a fork
    trace: Trace = Field(default_factory=Trace)
    _conversation: "Conversation | None" = PrivateAttr(default=None)

    @property
    def conversation(self) -> "Conversation | None":
        """Where it is stored. None for a turn from a file."""
        return self._conversation

    def stored_in(self, conversation: "Conversation") -> "Turn":
        self._conversation = conversation
        return self

    @property
    def records(self) -> list[RecordMade]:
        return self.trace.of(RecordMade)

    def name_of(self, key: str, lang: Lang) -> str:
        return agent_name(key, lang, next((member.name for member in self.team if member.key == key), ""))

    def model_label(self, lang: Lang) -> str:
        return model_label(ModelName(self.model_kind, self.model_name, self.custom_endpoint), lang)


def model_label(model: ModelName, lang: Lang) -> str:
    """What answered, honestly: the offline model is no LLM, and another endpoint may not be Google."""
    kind = "endpoint" if model.kind == "gemini" and model.custom_endpoint else model.kind
    return say(f"agents.model.{kind}", lang, name=model.name)
