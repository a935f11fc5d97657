"""Talking to an agent in a stored conversation."""

from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import dataclass
from typing import cast

from langchain_core.messages import AIMessage, AnyMessage, HumanMessage, messages_from_dict, messages_to_dict

from haru.agents import proposals
from haru.agents.agent import Agent
from haru.agents.context import TurnContext
from haru.agents.guards.wind_up import last_words
from haru.agents.turn import REMEMBERED_TURNS, checked_message, take_turn
from haru.chat.copying import TurnCopier
from haru.chat.history import running, turns_of
from haru.chat.texts import store_turn
from haru.chat.turns import Turn
from haru.jobs import Priority, pool
from haru.ledger.conversations import Conversation
from haru.ledger.rewinding import mark
from haru.models.choice import Model
from haru.wording import HaruError, Lang, as_failure, language_of


@dataclass(frozen=True)
class Chat:
    conversation: Conversation
    agent: Agent
    model: Model
    new_context: Callable[[], TurnContext]
    lang: Lang = "ko"  # for a first message that shows no language, such as a bare number
    waits: bool = False  # a turn may spend its time waiting, as on a model's service
    copier: TurnCopier | None = None

    def say(self, text: str) -> Turn:
        """Send a message and wait for the answer. A failing model ends the turn; it does not raise."""
        turn, finish = self._begin(text)
        finish()
        return turn

    def start(self, text: str) -> Turn:
        """Send a message and return at once. The turn fills in as it runs, whatever the page does."""
        return self.submit(text)[0]

    def submit(self, text: str) -> tuple[Turn, Future[None]]:
        """The same, with its job to wait for."""
        workspace = self.conversation.workspace
        with pool.booking(workspace.owner or workspace.id, Priority.CHAT, self.waits) as submit:
            turn, finish = self._begin(text)
            return turn, submit(finish)

    def turns(self) -> list[Turn]:
        return turns_of(self.conversation)

    def _begin(self, text: str) -> tuple[Turn, Callable[[], None]]:
        text = checked_message(text)
        context = self.new_context()
        context.lang = self._language_of(text)
        turn = Turn(
            said=text,
            lang=context.lang,
            agent=self.agent.key,
            model_kind=self.model.kind,
            model_name=self.model.name,
            custom_endpoint=self.model.custom_endpoint,
            mode=self.agent.mode,
            team=self.agent.team.joined_by(*filter(None, [self.agent.alone])).roster,
            records_then=mark(self.conversation.workspace, self.conversation.customer_id),
            trace=context.trace,
        ).stored_in(self.conversation)
        if running.setdefault(self.conversation.id, turn) is not turn:
            raise HaruError("agents.busy")
        try:
            number = self.conversation.add_turn(turn.model_dump(mode="json"))
        except BaseException:
            del running[self.conversation.id]
            raise
        return turn, lambda: self._finish(number, turn, context)

    def _language_of(self, text: str) -> Lang:
        """A message that shows no language keeps the last turn's."""
        shows_none = language_of(text, "ko") != language_of(text, "en")
        earlier = self.conversation.shown(last=1) if shows_none else []
        return language_of(text, earlier[0]["lang"] if earlier else self.lang)

    def _finish(self, number: int, turn: Turn, context: TurnContext) -> None:
        try:
            messages = self._answer(turn.said, context)
            turn.answer = str(messages[-1].text)
            turn.awaits_yes = bool(messages[-1].response_metadata.get(proposals.KEY))
            if context.failure:
                turn.failure, turn.failure_key = context.failure.message(turn.lang), context.failure.key
            store_turn(self.conversation, number, turn, messages_to_dict(messages))
        except HaruError as error:  # the answer stands, though it could not be stored
            turn.failure, turn.failure_key = error.message(turn.lang), error.key
        finally:
            del running[self.conversation.id]
            turn.state = "done"

    def _answer(self, text: str, context: TurnContext) -> list[AnyMessage]:
        try:
            # One more than is remembered: the turn being answered is stored already, without messages.
            stored = self.conversation.messages(last=REMEMBERED_TURNS + 1)

            def run() -> list[AnyMessage]:
                return take_turn(
                    self.agent, cast(list[AnyMessage], messages_from_dict(stored)), text, context
                )

            return self.copier.answer(stored, text, context, run) if self.copier else run()
        except Exception as error:
            context.failure = as_failure(error)
            return [HumanMessage(text), AIMessage(last_words(context, context.failure))]
