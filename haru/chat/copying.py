"""A chat turn that someone has had already, with the same words, history and records, is copied."""

from collections.abc import Callable, Hashable
from dataclasses import dataclass
from typing import Any, cast

from langchain_core.messages import AnyMessage, messages_from_dict, messages_to_dict

from haru.agents.context import TurnContext
from haru.chat.copies import Copies, Original, can_tell_apart, likeness, marks_in
from haru.ledger.conversations import Conversation
from haru.ledger.records import is_open
from haru.ledger.rows import RECORDS, Rows, add_rows, read_rows
from haru.trace import RecordMade, Trace

Stored = list[dict[str, Any]]
TakeTurn = Callable[[], list[AnyMessage]]


@dataclass(frozen=True)
class TurnCopier:
    copies: Copies
    conversation: Conversation
    circumstances: Callable[[], Hashable | None]  # all else that it depends on; None if it may not be copied

    def answer(self, history: Stored, text: str, context: TurnContext, run: TakeTurn) -> list[AnyMessage]:
        """What `run` gives, and does to the records and the trace."""
        if (circumstances := self.circumstances()) is None:
            return run()
        quota, context.quota = context.quota, None  # offline calls have no cap, so they are counted together
        messages = self._run_or_copy(circumstances, history, text, context, run)
        if quota:
            quota(context.calls)
        return messages

    def _run_or_copy(
        self, circumstances: Hashable, history: Stored, text: str, context: TurnContext, run: TakeTurn
    ) -> list[AnyMessage]:
        before, conversation = self._records(), self.conversation
        start = before | {"turns": [{"messages": history}]}
        found = list(dict.fromkeys([conversation.id, *marks_in(start)]))
        alike = likeness([start["turns"], _unplaced(before)], found)
        with self.copies.slot((circumstances, conversation.customer_id, context.lang, text, alike)) as slot:
            if slot.original is None:
                messages = run()
                if not context.failure and self.circumstances() == circumstances:
                    slot.original = self._original(before, found, messages, context)
                return messages
        copy = slot.original.copy(found)
        if not self._file(before, copy["added"]):
            return run()
        trace = Trace.model_validate(copy["trace"])
        context.trace.copied = True
        for name in Trace.model_fields.keys() - {"copied"}:
            setattr(context.trace, name, getattr(trace, name))
        context.calls = copy["calls"]
        return cast(list[AnyMessage], messages_from_dict(copy["messages"]))

    def _original(
        self, before: Rows, found: list[str], messages: list[AnyMessage], context: TurnContext
    ) -> Original | None:
        """None if the records changed in any way but by this turn's additions, as from another tab."""
        after, stored = self._records(), messages_to_dict(messages)
        added = {name: after[name][len(before[name]) :] for name in RECORDS}
        only_added = all(after[name] == before[name] + added[name] for name in RECORDS)
        ours = sum(map(len, added.values())) == len(context.trace.of(RecordMade))
        if not (only_added and ours and can_tell_apart(before, after)):
            return None
        trace = context.trace.model_dump(mode="json")
        outcome = {"added": _unplaced(added), "messages": stored, "trace": trace, "calls": context.calls}
        at_end = marks_in(added | {"turns": [{"messages": stored}]})
        return Original.of(outcome, found, at_end, context.trace.texts)

    def _file(self, before: Rows, added: Rows) -> bool:
        """False if the records have changed since they were looked at."""
        workspace = self.conversation.workspace
        with workspace.writing() if any(added.values()) else workspace.reading() as records:
            connection = records.connection
            unchanged = read_rows(connection, [workspace.id], RECORDS) == before
            if not (unchanged and is_open(connection, workspace.id, self.conversation.id)):
                return False
            here = {"workspace_id": workspace.id}
            add_rows(connection, {name: [row | here for row in rows] for name, rows in added.items()})
            return True

    def _records(self) -> Rows:
        workspace = self.conversation.workspace
        with workspace.database.reading() as connection:
            return read_rows(connection, [workspace.id], RECORDS)


def _unplaced(records: Rows) -> Rows:
    return {name: [row | {"workspace_id": None} for row in rows] for name, rows in records.items()}
