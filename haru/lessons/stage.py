"""Where moves are made: one scratch workspace, one conversation, and the real system behind them."""

from dataclasses import dataclass, field, replace
from functools import lru_cache
from pathlib import Path

from haru.agents.facts import Facts, objections
from haru.agents.pause import Review
from haru.agents.reports import results_of
from haru.agents.tools.calling import call_tool
from haru.agents.tools.results import Passages
from haru.agents.turn import checked_message
from haru.chat.history import turns_of
from haru.chat.turns import Turn
from haru.files.shop import load_shop
from haru.lab.runner import OWN_FAULTS
from haru.ledger.conversations import Conversation
from haru.ledger.workspaces import Ledger
from haru.lessons.inspecting import findings, readers
from haru.lessons.moves import (
    AddSpecialist,
    Answer,
    CallTool,
    Correct,
    Decide,
    Edit,
    Judge,
    LookFor,
    Rebuild,
    Resume,
    Say,
)
from haru.lessons.runs import Moment, records_in
from haru.policy import PolicyIndex, Splitting
from haru.sandbox.own_team.design import AS_BUILT, Design, Role
from haru.sandbox.own_team.form import Form, read_form
from haru.sandbox.pausing import PausedRun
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
    added: dict[str, Role] = field(default_factory=dict)  # specialists, by key

    def perform(self, moment: Moment, customer_says: str = "") -> None:
        """Make the moment's move, and fill in what it brought."""
        match moment.move:
            case Say() as move:
                self._say(move, moment)
            case CallTool() as move:
                self._call(move, moment)
            case Decide() | Correct() as move:
                self._decide(move, moment)
            case Resume() as move:
                self._resume(move, moment)
            case AddSpecialist() as move:
                self._add(move)
            case LookFor() as move:
                moment.readers = readers(self._last_turn(), move.look_for(self.setup.lang))
            case Judge() as move:
                records = records_in(self.conversation.workspace)
                moment.findings = findings(move, self._last_turn().answer, records, self.setup.lang)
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
        alone = next((member for member in self.haru.team if member.key == move.to), None)
        setup = replace(self._as_changed(), alone=alone)
        chat = self._paused().opening() if move.pause else self.haru.chat(self.conversation, setup)
        _note_turn(moment, chat.say(move.say(setup.lang)))

    def _resume(self, move: Resume, moment: Moment) -> None:
        args = {name: value(self.setup.lang) for name, value in move.args.items()}
        try:
            self._paused().resume(Review(decision=move.resume, args=args), wait=True)
        except HaruError as refusal:
            moment.words, moment.refused = refusal.message(self.setup.lang), True
        else:
            _note_turn(moment, self._last_turn())

    def _add(self, move: AddSpecialist) -> None:
        lang = self.setup.lang
        words = {name: getattr(move, name)(lang) for name in ("name", "description", "prompt", "table")}
        role = read_form(Form(**words), move.specialist, self.haru.shop.customers, lang)
        self.added[role.key] = role.model_copy(update={"tools": (role.look_up,)})

    def _as_changed(self) -> Setup:
        team = Design(roles=tuple((AS_BUILT | self.added).values())).team if self.added else self.setup.team
        return replace(self.setup, index=self.index, team=team)

    def _paused(self) -> PausedRun:
        return PausedRun(self.haru, self.conversation, self._as_changed())

    def _last_turn(self) -> Turn:
        return turns_of(self.conversation)[-1]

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

    def _decide(self, move: Decide | Correct, moment: Moment) -> None:
        lang = self.setup.lang
        desk = self.haru.desk(self.conversation.workspace)
        desk = replace(desk, today=self.setup.today or desk.today)
        try:
            if isinstance(move, Correct):
                action = desk.correct(move.correct, move.reason_category, move.quantity, "상담원", lang=lang)
                moment.words = say("moves.corrected", lang, id=action.action_id, amount=action.refund_amount)
            else:
                action = desk.decide(
                    move.decide, move.approve, "상담원", move.note(lang) if move.note else ""
                )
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


def _note_turn(moment: Moment, turn: Turn) -> None:
    moment.turn = turn
    if turn.failure and turn.failure_key not in OWN_FAULTS:
        raise ServiceFailure(turn.failure)
