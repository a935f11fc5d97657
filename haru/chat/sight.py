"""What each of a turn's model calls saw, and how much of that was new to its agent."""

from collections.abc import Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher

from haru.chat.history import turns_of
from haru.chat.turns import Turn
from haru.trace import ModelCall
from haru.trace.sent import Seen, seen_by


@dataclass(frozen=True)
class Sight:
    call: ModelCall
    seen: Seen
    before: Seen | None  # the same agent's last call, in this turn or an earlier one
    is_new: list[bool]  # for each message

    @property
    def starts_empty(self) -> bool:
        """It has been called before, but is sent nothing of that."""
        return self.before is not None and all(self.is_new)

    @property
    def new_prompt(self) -> bool:
        return self.before is None or self.before.prompt != self.seen.prompt

    @property
    def new_tools(self) -> bool:
        return self.before is None or self.before.tools != self.seen.tools

    @property
    def shares(self) -> dict[str, int]:
        """Where the characters went."""
        sizes = list(zip((message.characters for message in self.seen.messages), self.is_new, strict=True))
        return {
            "prompt": len(self.seen.prompt),
            "tools": sum(tool.characters for tool in self.seen.tools),
            "old": sum(size for size, is_new in sizes if not is_new),
            "new": sum(size for size, is_new in sizes if is_new),
        }


def sights_of(turn: Turn, earlier: Sequence[Turn] = ()) -> list[Sight]:
    """One for each call that can be opened. `earlier` is needed only for a turn that is not stored."""
    if turn.conversation and (stored := turns_of(turn.conversation)):
        earlier = [each for each in stored if each.started_time < turn.started_time]
    texts = {digest: text for each in (*earlier, turn) for digest, text in each.trace.texts.items()}
    last = {call.actor: call for each in earlier for call in each.trace.of(ModelCall)}
    sights = []
    for call in turn.trace.of(ModelCall):
        if seen := seen_by(call, texts):
            before = seen_by(last[call.actor], texts) if call.actor in last else None
            sights.append(Sight(call, seen, before, _new_messages(seen, before)))
        last[call.actor] = call
    return sights


def _new_messages(seen: Seen, before: Seen | None) -> list[bool]:
    """A history grows at its end, and a long one loses its start. A lone request carries nothing over."""
    if before is None or len(seen.messages) == 1:
        return [True] * len(seen.messages)
    then, now = ([message.model_dump_json() for message in each.messages] for each in (before, seen))
    kept = SequenceMatcher(None, then, now, autojunk=False).find_longest_match()
    return [not kept.b <= place < kept.b + kept.size for place in range(len(now))]
