"""Where moves are made: one scratch workspace, one conversation, and the real system behind them."""

from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path

from haru.agents.facts import Facts, objections
from haru.agents.reports import results_of
from haru.agents.tools.calling import call_tool
from haru.agents.tools.results import Passages
from haru.agents.turn import checked_message
from haru.chat.history import turns_of
from haru.files.shop import load_shop
from haru.lab.runner import OWN_FAULTS
from haru.ledger.conversations import Conversation
from haru.ledger.workspaces import Ledger
from haru.lessons.moves import Answer, CallTool, Decide, Edit, Rebuild, Say
from haru.lessons.runs import Moment
from haru.policy import PolicyIndex, Splitting
from haru.settings import bundled
from haru.shop.catalogue import Shop
from haru.wiring import Haru, Setup
from haru.wording import HaruError, say


class LessonShop(Haru):
    """The shop that a folder of lessons was written for, with an index that nobody has edited."""

    def __init__(self, haru: Haru, data: Path) -> None:
        home = haru.settings.home / ("lessons" if data == bundled("data").resolve() else "lessons-own")
        super().__init__(haru.settings.model_copy(update={"data": data, "home": home, "team": None}))
        self._haru = haru

    @property
    def shop(self) -> Shop:
        """Not held to the practice date in the settings, since a lesson brings its own."""
        return self._once("shop", lambda: load_shop(self.settings.data))

    @property
    def ledger(self) -> Ledger:
        return self._haru.ledger

    def prepare_index(self) -> None:
        """Built offline, so that it costs no key anything and every student sees the same scores."""
        with self._opening:
            if self.policies.shared().status().state != "ready":
                self.policies.shared().rebuild()


@lru_cache(maxsize=8)
def lesson_shop(haru: Haru, data: Path) -> LessonShop:
    return LessonShop(haru, data)


class ServiceFailure(Exception):
    """The model's service ended a turn. That says nothing about the agents, so the step stops."""


@dataclass(frozen=True)
class Stage:
    haru: Haru
    conversation: Conversation
    setup: Setup
    index: PolicyIndex  # a copy on write

    def perform(self, moment: Moment, customer_says: str = "") -> None:
        """Make the moment's move, and fill in what it brought."""
        match moment.move:
            case Say() as move:
                self._say(move, moment)
            case CallTool() as move:
                self._call(move, moment)
            case Decide() as move:
                self._decide(move, moment)
            case Edit() as move:
                self._edit(move)
            case Rebuild() as move:
                build = self.index.rebuild(Splitting(move.rebuild, move.size, overlap=0))
                moment.words = say("lessons.move.rebuilt", self.setup.lang, chunks=build.chunks)
            case Answer() as move:
                moment.words = checked_message(move.answer(self.setup.lang))
                found = objections(moment.words, self._facts(customer_says))
                moment.objections = list(dict.fromkeys(objection.quote for objection in found))

    def _say(self, move: Say, moment: Moment) -> None:
        team = self.setup.team or self.haru.team
        setup = replace(self.setup, index=self.index, alone=next((m for m in team if m.key == move.to), None))
        moment.turn = turn = self.haru.chat(self.conversation, setup).say(move.say(setup.lang))
        if turn.failure and turn.failure_key not in OWN_FAULTS:
            raise ServiceFailure(turn.failure)

    def _call(self, move: CallTool, moment: Moment) -> None:
        lang, conversation = self.setup.lang, self.conversation
        setup = replace(self.setup, index=self.index)
        context = self.haru.context(conversation.workspace, conversation.customer_id, setup, conversation.id)
        args = {name: value(lang) for name, value in move.args.items()}
        result = call_tool(self.haru.team.tools[move.tool], args, context)
        if context.failure:
            raise context.failure
        if isinstance(result, Passages):
            moment.words = result.reason or result.passages[0].text
        else:
            moment.words = getattr(result, "words", "") or result.as_text(lang)
        moment.own_trace = context.trace

    def _decide(self, move: Decide, moment: Moment) -> None:
        lang = self.setup.lang
        desk = self.haru.desk(self.conversation.workspace)
        desk = replace(desk, today=self.setup.today or desk.today)
        try:
            action = desk.decide(move.decide, move.approve, "상담원", move.note(lang) if move.note else "")
            moment.words = say("lessons.move.decided", lang, id=action.action_id, status=action.status)
        except HaruError as refusal:
            moment.words, moment.refused = refusal.message(lang), True

    def _edit(self, move: Edit) -> None:
        lang = self.setup.lang
        document = self.index.library.read(move.edit(lang))
        if move.find(lang) not in document.text:
            raise HaruError("lessons.not_in_document", words=move.find(lang), title=document.title)
        self.index.library.edit(document.title, document.text.replace(move.find(lang), move.replace(lang)))

    def _facts(self, customer_says: str) -> Facts:
        """What the answer check would have, had the supervisor made these delegations."""
        conversation = self.conversation
        results = [result for turn in turns_of(conversation) for result in results_of(turn.trace.events)]
        counter = self.haru.counter(conversation.workspace, conversation.customer_id, self.setup.today)
        return Facts(results, [customer_says], counter, self.setup.lang)
