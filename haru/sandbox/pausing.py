"""A run that pauses for a person. It is a stored conversation: the message, then a turn for each review."""

import sqlite3
import threading
from dataclasses import dataclass, replace
from functools import lru_cache
from pathlib import Path
from typing import Any

from langgraph.checkpoint.sqlite import SqliteSaver

from haru.agents import pause
from haru.agents.agent import Graph
from haru.agents.pause import PausingAgent, Review, Waiting
from haru.agents.team import Team
from haru.agents.tools.actions import request_refund
from haru.agents.tools.calling import wrong_arguments
from haru.chat.session import Chat
from haru.ledger.conversations import Conversation
from haru.models.choice import Model
from haru.wiring import Haru, Setup
from haru.wording import HaruError, Lang, say

_reviewing = threading.Lock()


@dataclass(frozen=True)
class PausedRun:
    haru: Haru
    conversation: Conversation  # the only one of its workspace, which names the checkpointer's thread
    setup: Setup

    @property
    def waiting(self) -> Waiting | None:
        last: dict[str, Any] = [{}, *self.conversation.messages(last=1)][-1]
        asked = last.get("data", {}).get("response_metadata", {}).get(pause.KEY)
        return Waiting.model_validate(asked) if asked else None

    def opening(self) -> Chat:
        """The chat to send the customer's message to."""
        saver = _checkpoints(self.haru.settings.home)
        with saver.cursor() as cursor:
            threads = [row[0] for row in cursor.execute("SELECT DISTINCT thread_id FROM checkpoints")]
        for thread in threads:  # this workspace's last run, and those of workspaces that have expired
            if thread == self.conversation.workspace.id or not self.haru.ledger.find(thread):
                saver.delete_thread(thread)
        return self._chat(None)

    def resume(self, review: Review, wait: bool = False) -> None:
        """Only one review gets through: two resumes at once would both run the tool."""
        with _reviewing:
            waiting, thread = self.waiting, {"thread_id": self.conversation.workspace.id}
            if waiting is None or not _checkpoints(self.haru.settings.home).get({"configurable": thread}):
                raise HaruError("pause.nothing_waits")
            if wrong := wrong_arguments(request_refund, waiting.args | review.args):
                raise HaruError("agents.bad_arguments", names=", ".join(wrong))
            changes = ", ".join(f"{name}={value}" for name, value in review.args.items())
            words = say(
                f"pause.review.{review.decision}", self.conversation.shown(1)[0]["lang"], changes=changes
            )
            chat = self._chat(review)
            (chat.say if wait else chat.start)(words)

    def _chat(self, review: Review | None) -> Chat:
        setup = replace(self.setup, mode="course", alone=None, may_copy=False)  # a copy has no checkpoint
        chat = self.haru.chat(self.conversation, setup)
        team, haru = chat.agent.team, self.haru

        def graph(lang: Lang) -> Graph:
            return _graph(chat.model, team, lang, haru.shop.name_in(lang), haru.settings.home)

        return replace(chat, agent=PausingAgent(chat.agent.key, chat.agent.mode, team, graph, review=review))


@lru_cache(maxsize=16)
def _graph(model: Model, team: Team, lang: Lang, shop: str, home: Path) -> Graph:
    return pause.build(model.chat, team.in_language(lang, shop), _checkpoints(home))


@lru_cache(maxsize=4)
def _checkpoints(home: Path) -> SqliteSaver:
    home.mkdir(parents=True, exist_ok=True)
    return SqliteSaver(sqlite3.connect(home / "checkpoints.sqlite3", check_same_thread=False))
