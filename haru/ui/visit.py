"""Who is looking at a page, and what is theirs."""

from __future__ import annotations

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import TYPE_CHECKING, Any

from haru.chat.turns import model_label
from haru.models.choice import Model, ModelName, choose_model, name_model
from haru.settings import ModelKind
from haru.wiring import Haru, Setup
from haru.wording import Lang, say

if TYPE_CHECKING:
    from haru.ledger.workspaces import Workspace
    from haru.policy import PolicyIndex

Quota = Callable[..., None]


@dataclass(frozen=True)
class Visit:
    haru: Haru
    lang: Lang
    visitor_id: str  # names their personal workspace
    model_kind: ModelKind
    mode: str  # a pattern's key
    key: str | None = field(default=None, repr=False)  # a Gemini key pasted in the sidebar
    is_student: bool = False  # in class mode: everything they change is their own
    is_instructor: bool = False  # in class mode: they gave the passcode
    quota: Quota | None = None  # in class mode: counts a call to their chosen model against the cap
    quota_for: Callable[[ModelKind], Quota] | None = None  # the same for a model of any kind
    confirm: Callable[[], None] = lambda: None  # raises HaruError once they are out of the class

    def say(self, key: str, /, **values: object) -> str:
        return say(key, self.lang, **values)

    @property
    def personal(self) -> Workspace:
        """Their own lasting workspace, for progress and saved scenarios."""
        self.confirm()
        return self._personal

    @property
    def workspace(self) -> Workspace:
        """The one that chat and desk work on."""
        self.confirm()
        return self._personal if self.is_student else self._shared

    def scratch(self, name: str) -> Workspace:
        self.confirm()
        return self.haru.ledger.scratch(name, owner=self.visitor_id)

    @property
    def index(self) -> PolicyIndex:
        self.confirm()
        return self.haru.policies.own(self.visitor_id) if self.is_student else self.haru.policies.shared()

    @property
    def model_name(self) -> ModelName:
        return name_model(self.haru.settings, self.model_kind)

    @property
    def lacks_key(self) -> bool:
        """Gemini is chosen, but nothing can answer."""
        return self.model_kind == "gemini" and not (self.key or self.haru.settings.google_api_key)

    @property
    def model_label(self) -> str:
        return self.say("ui.sidebar.no_key") if self.lacks_key else model_label(self.model_name, self.lang)

    def model(self, kind: ModelKind | None = None, seed: int | None = None) -> Model:
        return choose_model(self.haru.settings, kind or self.model_kind, self.key, seed)

    def setup(self, **changes: Any) -> Setup:
        """How this visitor's conversations run."""
        model = changes.pop("model", None) or self.model()
        quota = self.quota_for(model.kind) if self.quota_for else self.quota
        return replace(Setup(model, self.mode, index=self.index, quota=quota, lang=self.lang), **changes)

    @cached_property
    def _personal(self) -> Workspace:
        return self.haru.ledger.workspace(self.visitor_id, "personal")

    @cached_property
    def _shared(self) -> Workspace:
        return self.haru.ledger.workspace()
