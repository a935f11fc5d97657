"""Who is looking at a page, and what is theirs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from haru.models.choice import Model, ModelName, choose_model, name_model
from haru.settings import Mode, ModelKind
from haru.wiring import Haru, Setup
from haru.wording import Lang, say

if TYPE_CHECKING:
    from haru.ledger.workspaces import Workspace
    from haru.policy import PolicyIndex


@dataclass(frozen=True)
class Visit:
    haru: Haru
    lang: Lang
    visitor_id: str  # names their personal workspace
    model_kind: ModelKind
    mode: Mode
    key: str | None = field(default=None, repr=False)  # a Gemini key pasted in the sidebar
    is_student: bool = False  # in class mode: everything they change is their own
    meter: Callable[[], None] | None = None  # in class mode: counts their model calls against the cap

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.lang, **values)

    @cached_property
    def personal(self) -> Workspace:
        """Their own lasting workspace, for progress and saved scenarios."""
        return self.haru.ledger.workspace(self.visitor_id, "personal")

    @cached_property
    def workspace(self) -> Workspace:
        """The one that chat and desk work on."""
        return self.personal if self.is_student else self.haru.ledger.workspace()

    def scratch(self, name: str) -> Workspace:
        return self.haru.ledger.scratch(name, owner=self.visitor_id)

    @property
    def index(self) -> PolicyIndex:
        return self.haru.policies.own(self.visitor_id) if self.is_student else self.haru.policies.shared()

    @property
    def model_name(self) -> ModelName:
        return name_model(self.haru.settings, self.model_kind)

    def model(self, kind: ModelKind | None = None, seed: int | None = None) -> Model:
        return choose_model(self.haru.settings, kind or self.model_kind, self.key, seed)

    def setup(self, **changes: Any) -> Setup:
        """How this visitor's conversations run."""
        chosen = Setup(mode=self.mode, index=self.index, meter=self.meter, lang=self.lang)
        changes["model"] = changes.get("model") or self.model()
        return replace(chosen, **changes)
