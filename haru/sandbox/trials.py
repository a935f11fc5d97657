"""One agent by itself: as it was built, or with tools switched off and another prompt."""

from dataclasses import dataclass, replace

from langchain_core.tools import BaseTool

from haru.agents import patterns
from haru.agents.guards.receipt import without_receipts
from haru.agents.patterns import PATTERNS
from haru.agents.team.specialist import Team, prompt_beside
from haru.agents.tools.calling import is_writing
from haru.agents.turn import MAX_MESSAGE, checked_message
from haru.chat.session import Chat
from haru.chat.turns import Turn
from haru.ledger.conversations import find_conversations
from haru.ledger.workspaces import Workspace
from haru.sandbox.descriptions import redescribed
from haru.wiring import Haru, Setup
from haru.wording import HaruError, Lang, agent_name, say

MAX_PROMPT = 8000  # characters

# The agents that face the customer, each with the first pattern that it leads.
LEADS = {pattern.lead: pattern for pattern in reversed(PATTERNS.values())}


@dataclass(frozen=True)
class Variant:
    agent: str  # a specialist's key, or a pattern's lead
    tools_off: frozenset[str] = frozenset()
    prompt: str | None = None  # None: its own
    descriptions: tuple[tuple[str, str], ...] = ()  # the edited ones, each after its tool's name

    def applied_to(self, setup: Setup, team: Team) -> Setup:
        """The setup in which this variant is the one spoken to."""
        prompt = None if self.prompt is None else self.prompt.strip()
        if prompt is not None and not 0 < len(prompt) <= MAX_PROMPT:
            raise HaruError("sandbox.bad_prompt", limit=MAX_PROMPT)
        members = [replace(m, tools=[t for t in m.tools if t.name not in self.tools_off]) for m in team]
        team = redescribed(replace(team, members=tuple(members)), dict(self.descriptions))
        if self.agent in LEADS:
            return replace(setup, mode=LEADS[self.agent].key, team=replace(team, lead_prompt=prompt))
        edited = replace(team[self.agent], prompt=prompt, prompt_en="") if prompt else team[self.agent]
        return replace(setup, team=team, alone=edited)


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


def own_prompt(agent: str, team: Team, lang: Lang) -> str:
    if agent in LEADS:
        return prompt_beside(patterns.__file__, agent, lang)
    return (lang == "en" and team[agent].prompt_en) or team[agent].prompt


def own_tools(agent: str, team: Team) -> list[BaseTool]:
    """The tools that an agent calls itself. A lead that delegates has none but the specialists."""
    if agent in LEADS:
        return [] if LEADS[agent].delegates else list(team.tools.values())
    return list(team[agent].tools)


def profile(variant: Variant, team: Team, lang: Lang) -> Profile:
    team = redescribed(team, dict(variant.descriptions))
    prompt = team.in_language(lang, team.shop).prompt(variant.prompt or own_prompt(variant.agent, team, lang))
    if variant.agent in LEADS and LEADS[variant.agent].delegates:
        one_for_each = LEADS[variant.agent].link in ("calls", "transfers")  # else one tool names them all
        return Profile(len(prompt), len(team.members) if one_for_each else 1, 0)
    tools = [tool for tool in own_tools(variant.agent, team) if tool.name not in variant.tools_off]
    return Profile(len(prompt), len(tools), sum(map(is_writing, tools)))


@dataclass(frozen=True)
class Sandbox:
    haru: Haru
    workspace: Workspace
    customer_id: str
    setup: Setup

    @property
    def team(self) -> Team:
        return self.setup.team or self.haru.team

    def ask(self, variant: Variant, request: str, after: Trial | None = None) -> Trial:
        """Start a request. A lead remembers `after`, if it was its own. No specialist does."""
        request = checked_message(request)
        if after and variant.agent == after.variant.agent and variant.agent in LEADS and self._is_here(after):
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
        return variant.applied_to(self.setup, self.team)

    def _is_here(self, trial: Trial) -> bool:
        conversation_id = trial.chat.conversation.id
        return bool(find_conversations(self.workspace, id=conversation_id, customer_id=self.customer_id))


def with_reports(request: str, reports: tuple[tuple[str, str], ...], lang: Lang) -> str:
    """The request, then each report under its author's name. The oldest give way where it gets too long."""
    parts = [
        say("sandbox.passed_report", lang, name=agent_name(agent, lang), report=report)
        for agent, report in reports
    ]
    closing = "\n\n" + say("sandbox.passed_closing", lang)
    room = MAX_MESSAGE - len(closing)
    while len(parts) > 1 and len("\n\n".join([request, *parts])) > room:
        del parts[0]
    return "\n\n".join([request, *parts])[:room] + closing


def clear(workspace: Workspace) -> None:
    workspace.reset("actions", "tickets", "conversations")
