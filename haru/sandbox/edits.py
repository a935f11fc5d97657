"""A student's changes to agents. They are one note in their personal workspace, and survive a reload."""

import threading

from pydantic import BaseModel, ValidationError

from haru.ledger.workspaces import Workspace
from haru.sandbox.trials import Variant

NOTE = "sandbox.edits"
_changing = threading.Lock()  # two tabs may each save an agent


class Edits(BaseModel):
    """A slot is one of the editors on the page."""

    variants: dict[str, dict[str, Variant]] = {}  # by slot, then agent
    latest: dict[str, str] = {}  # by slot: the agent that was edited last

    def variant(self, slot: str, agent: str) -> Variant:
        return self.variants.get(slot, {}).get(agent, Variant(agent))


def load_edits(personal: Workspace) -> Edits:
    try:
        return Edits.model_validate(personal.note(NOTE) or {})
    except ValidationError:
        return Edits()


def keep_edit(personal: Workspace, slot: str, variant: Variant) -> None:
    with _changing:
        edits = load_edits(personal)
        edits.variants.setdefault(slot, {})[variant.agent] = variant
        edits.latest[slot] = variant.agent
        personal.keep_note(NOTE, edits.model_dump(mode="json"))
