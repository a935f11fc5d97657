"""The one place that puts the parts together. Each is loaded when first needed, so Home paints at once."""

from __future__ import annotations

import threading
from collections.abc import Callable, Hashable
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from functools import lru_cache, partial
from typing import TYPE_CHECKING, Any, TypeVar, cast

from haru.chat.turns import FIRST_TEAM
from haru.files.shop import load_shop
from haru.models.choice import Model, choose_model
from haru.settings import Settings, load_settings
from haru.shop.catalogue import Customer, Shop
from haru.trace import Guard, Member
from haru.wording import LANGUAGES, HaruError, Lang

if TYPE_CHECKING:
    from haru.agents.agent import Agent, Graph
    from haru.agents.context import TurnContext
    from haru.agents.patterns import Pattern
    from haru.agents.team import Specialist, Team
    from haru.chat.copies import Copies
    from haru.chat.session import Chat
    from haru.ledger.conversations import Conversation
    from haru.ledger.workspaces import Ledger, Workspace
    from haru.policy import PolicyIndex, PolicyStore, RemoteEmbedder
    from haru.service.counter import Counter
    from haru.service.desk import Desk

T = TypeVar("T")
_USUAL_QUERIES = (
    "반품 배송비 기간",
    "환불 취소",
    "등급 포인트",
    "return fee",
    "refund cancel",
    "grade points",
)
DEFAULT_CUSTOMER = "C003"


@dataclass(frozen=True)
class Setup:
    """How a conversation is run. What is left out follows the settings."""

    model: Model | None = None
    mode: str | None = None  # a pattern's key
    team: Team | None = None
    alone: Specialist | None = None  # speak to this specialist, with no supervisor and no customer
    index: PolicyIndex | None = None  # a private copy of the policies
    today: date | None = None
    max_calls: int | None = None
    off: frozenset[Guard] = frozenset()  # in a scratch workspace only
    quota: Callable[..., None] | None = None  # told of each model call, or of how many; may raise HaruError
    delay: float = 0  # seconds before each model call, for slow motion
    may_copy: bool = False  # an equal offline run may be copied instead of made again
    lang: Lang = "ko"


AS_SET = Setup()


class Haru:
    def __init__(self, settings: Settings | None = None) -> None:
        self.settings = settings or load_settings()
        self._parts: dict[str, Any] = {}
        self._opening = threading.RLock()
        if self.settings.mode != "course":  # checking loads LangChain, which the default does without
            from haru.agents.patterns import find_pattern

            find_pattern(self.settings.mode)

    @property
    def shop(self) -> Shop:
        return self._once("shop", lambda: load_shop(self.settings.data, self.settings.today))

    @property
    def ledger(self) -> Ledger:
        from haru.ledger.database import Database
        from haru.ledger.workspaces import Ledger

        url = self.settings.database_url
        where = url.get_secret_value() if url else self.settings.home / "ledger.sqlite3"
        return self._once("ledger", lambda: Ledger(Database(where)))

    @property
    def policies(self) -> PolicyStore:
        from haru.policy import PolicyStore

        settings = self.settings
        return self._once("policies", lambda: PolicyStore(settings.data, settings.home, settings.chroma_url))

    @property
    def copies(self) -> Copies:
        """Each Haru has its own, so their keys need hold neither the settings nor the shop."""
        from haru.chat.copies import Copies

        return self._once("copies", Copies)

    @property
    def team(self) -> Team:
        from haru.agents.patterns import PATTERNS
        from haru.agents.team import BUILT_IN
        from haru.agents.team.loading import load_team

        leads = frozenset(pattern.lead for pattern in PATTERNS.values())
        return load_team(self.settings.team, taken=leads) if self.settings.team else BUILT_IN

    @property
    def roster(self) -> list[Member]:
        """The team, for drawing. The built-in one is known without loading LangChain."""
        return self.team.roster if self.settings.team else list(FIRST_TEAM)

    @property
    def default_customer(self) -> str:
        """The book's customer, or the first one of an instructor's own shop."""
        return (
            DEFAULT_CUSTOMER if DEFAULT_CUSTOMER in self.shop.customers else next(iter(self.shop.customers))
        )

    def customer(self, customer_id: str) -> Customer:
        if found := self.shop.customers.get(str(customer_id).strip().upper()):
            return found
        raise HaruError("agents.unknown_customer", customer_id=customer_id, example=self.default_customer)

    def counter(self, workspace: Workspace, customer_id: str, today: date | None = None) -> Counter:
        from haru.service.counter import Counter

        return Counter(self.shop, workspace, self.customer(customer_id), today or self.settings.today)

    def desk(self, workspace: Workspace) -> Desk:
        from haru.service.desk import Desk

        return Desk(self.shop, workspace, self.settings.today)

    def agent(self, setup: Setup = AS_SET) -> Agent:
        from haru.agents.agent import Agent
        from haru.agents.patterns import find_pattern

        model, team, alone = self._model(setup), setup.team or self.team, setup.alone
        pattern = find_pattern("course" if alone else setup.mode or self.settings.mode)

        def graph(lang: Lang) -> Graph:
            return _graph(model, alone or team, pattern, lang, self.shop.name_in(lang))

        return Agent(alone.key if alone else pattern.lead, pattern.key, team, graph, alone)

    def context(
        self,
        workspace: Workspace,
        customer_id: str,
        setup: Setup = AS_SET,
        conversation_id: str | None = None,
    ) -> TurnContext:
        """A fresh context for one turn, or for one tool call with no model."""
        from haru.agents.context import TurnContext

        counter = replace(
            self.counter(workspace, customer_id, setup.today),
            conversation_id=conversation_id,
            checks_ownership="ownership" not in setup.off,
        )
        return TurnContext(
            counter=counter,
            search=lambda query: (setup.index or self.policies.shared()).search(
                query, embedder_of(self._model(setup))
            ),
            max_calls=setup.max_calls or self.settings.max_calls,
            lang=setup.lang,
            off=setup.off,
            quota=setup.quota,
            delay=setup.delay,
        )

    def chat(self, conversation: Conversation, setup: Setup = AS_SET) -> Chat:
        """Go on with a conversation. The model or mode may differ from its earlier turns'."""
        from haru.chat.copying import TurnCopier
        from haru.chat.session import Chat

        def new_context() -> TurnContext:
            return self.context(conversation.workspace, conversation.customer_id, setup, conversation.id)

        agent, model = self.agent(setup), self._model(setup)
        copier = TurnCopier(self.copies, conversation, partial(self.circumstances, setup))
        return Chat(conversation, agent, model, new_context, setup.lang, self.waits(setup), copier)

    def circumstances(self, setup: Setup) -> Hashable | None:
        """What a run depends on besides its words, history and records. None if it is not to be copied."""
        if not setup.may_copy or self.waits(setup):
            return None
        shared = self.policies.shared()
        status = shared.status()
        if status.state != "ready" or shared.library.changed() or (setup.index and not setup.index.follows()):
            return None
        whole = replace(setup, model=self._model(setup), team=setup.team or self.team, index=None, quota=None)
        return whole, status.build

    def waits(self, setup: Setup) -> bool:
        """Whether a turn may wait: on a model's service, in slow motion, or in a tool that is not Haru's."""
        from haru.agents.team import BUILT_IN

        team = (setup.team or self.team).joined_by(*filter(None, [setup.alone]))
        ours = list(BUILT_IN.tools.values())
        foreign = any(all(tool is not own for own in ours) for tool in team.tools.values())
        return self._model(setup).kind != "offline" or bool(setup.delay) or foreign

    def new_chat(
        self, workspace: Workspace | None = None, customer_id: str | None = None, setup: Setup = AS_SET
    ) -> Chat:
        from haru.ledger.conversations import start_conversation

        customer = self.customer(self.default_customer if customer_id is None else customer_id)
        return self.chat(
            start_conversation(workspace or self.ledger.workspace(), customer.customer_id), setup
        )

    def warm_up(self) -> None:
        """Load what the first turn would otherwise wait for. It makes no call to any service."""
        with suppress(HaruError):  # whoever needs the failing part is told then
            for lang in LANGUAGES:
                self.agent().graph(lang)
            self.ledger.workspace()
            queries = _USUAL_QUERIES if self.settings.model_kind != "gemini" else ()
            passages = {hit.text for query in queries for hit in self.policies.shared().search(query)}
            from haru.models.offline import warm_up

            warm_up(passages)  # the consent guard reads with it too

    def _model(self, setup: Setup) -> Model:
        return setup.model or choose_model(self.settings)

    def _once(self, name: str, make: Callable[[], T]) -> T:
        with self._opening:
            if name not in self._parts:
                self._parts[name] = make()
            return cast(T, self._parts[name])


def embedder_of(model: Model) -> RemoteEmbedder | None:
    """The embeddings that come with a model. None means that search stays on this machine."""
    from haru.policy import RemoteEmbedder

    return RemoteEmbedder(model.embedding_name or model.name, model.embeddings) if model.embeddings else None


@lru_cache(maxsize=128)
def _graph(model: Model, who: Team | Specialist, pattern: Pattern, lang: Lang, shop: str) -> Graph:
    """Building a graph takes far longer than a turn's own work, so each is built once."""
    from haru.agents.patterns.supervisor import build_specialist
    from haru.agents.team import Team

    if isinstance(who, Team):
        return pattern.build(model.chat, who.in_language(lang, shop))
    return build_specialist(model.chat, who.in_language(lang, shop))


_open = lru_cache(maxsize=1)(Haru)
_opening = threading.Lock()


def current_haru() -> Haru:
    """The process's own Haru. Settings are read at each use, so a corrected one needs no restart."""
    with _opening:
        return _open(load_settings())
