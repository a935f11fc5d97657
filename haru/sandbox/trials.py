"""One agent by itself: as it was built, or with tools switched off and another prompt."""

from dataclasses import dataclass, replace

from haru.agents.guards.receipt import without_receipts
from haru.agents.roles import SOLO, SPECIALISTS, Role, prompt
from haru.agents.turn import MAX_MESSAGE, checked_message
from haru.chat.session import Chat
from haru.chat.turns import Turn
from haru.ledger.conversations import find_conversations
from haru.ledger.workspaces import Workspace
from haru.wiring import Haru, Setup
from haru.wording import HaruError, Lang, say

ROLES = {**SPECIALISTS, SOLO.key: SOLO}
SUPERVISOR = "supervisor"  # can be compared with, but not changed
MAX_PROMPT = 8000  # characters


@dataclass(frozen=True)
class Variant:
    agent: str
    tools_off: frozenset[str] = frozenset()
    prompt: str | None = None  # None: its own

    @property
    def prompt_edited(self) -> bool:
        return self.prompt is not None and self.prompt.split() != own_prompt(self.agent).split()

    def role(self) -> Role | None:
        if self.agent == SUPERVISOR:
            return None
        own = ROLES[self.agent]
        text = own.prompt if self.prompt is None else self.prompt.strip()
        if not text or len(text) > MAX_PROMPT:
            raise HaruError("sandbox.bad_prompt", limit=MAX_PROMPT)
        return replace(own, prompt=text, tools=tuple(t for t in own.tools if t.name not in self.tools_off))


@dataclass(frozen=True)
class Trial:
    """One request to one variant. Its turn fills in as it runs."""

    variant: Variant
    chat: Chat
    turn: Turn
    request: str  # as the student wrote it, without the reports that were passed on with it
    reports: tuple[tuple[str, str], ...] = ()  # those reports: who wrote each, and its text


@dataclass(frozen=True)
class Profile:
    """What an agent is given, for comparing one design with another."""

    prompt_characters: int
    tools: int
    writing_tools: int


def own_prompt(agent: str) -> str:
    return ROLES[agent].prompt if agent in ROLES else prompt(agent)


def profile(variant: Variant) -> Profile:
    role = variant.role()
    if role is None:  # its tools are the specialists
        return Profile(len(own_prompt(SUPERVISOR)), len(SPECIALISTS), 0)
    return Profile(len(role.prompt), len(role.tools), sum(tool.writes for tool in role.tools))


@dataclass(frozen=True)
class Sandbox:
    haru: Haru
    workspace: Workspace
    customer_id: str
    setup: Setup

    def ask(self, variant: Variant, request: str, after: Trial | None = None) -> Trial:
        """Start a request. The single agent remembers `after`, if it was its own. No specialist does."""
        request = checked_message(request)
        if after and variant.agent == after.variant.agent == SOLO.key and self._is_here(after):
            chat = self.haru.chat(after.chat.conversation, self._setup(variant))
        else:
            chat = self.haru.new_chat(self.workspace, self.customer_id, self._setup(variant))
        return Trial(variant, chat, chat.start(request), request)

    def pass_on(self, trial: Trial, variant: Variant) -> Trial:
        """Do what the supervisor does: give the next specialist the request and the reports so far."""
        reports = (*trial.reports, (trial.variant.agent, without_receipts(trial.turn.answer)))
        text = with_reports(trial.request, reports, trial.turn.lang)
        return replace(self.ask(variant, text), request=trial.request, reports=reports)

    def _setup(self, variant: Variant) -> Setup:
        # Lean mode calls tools by code, and would call the ones that are switched off too.
        return replace(self.setup, role=variant.role(), mode="course")

    def _is_here(self, trial: Trial) -> bool:
        conversation_id = trial.chat.conversation.id
        return bool(find_conversations(self.workspace, id=conversation_id, customer_id=self.customer_id))


def with_reports(request: str, reports: tuple[tuple[str, str], ...], lang: Lang) -> str:
    """The request, then each report under its author's name. The oldest give way where it gets too long."""
    parts = [
        say("sandbox.passed_report", lang, name=say(f"agents.name.{agent}", lang), report=report)
        for agent, report in reports
    ]
    closing = "\n\n" + say("sandbox.passed_closing", lang)
    room = MAX_MESSAGE - len(closing)
    while len(parts) > 1 and len("\n\n".join([request, *parts])) > room:
        del parts[0]
    return "\n\n".join([request, *parts])[:room] + closing


def clear(workspace: Workspace) -> None:
    workspace.reset("actions", "tickets", "conversations")
