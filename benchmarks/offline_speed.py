"""An offline turn against the same turn with an instant model, and a long message against a short one."""

import tempfile
import time
from pathlib import Path
from statistics import median, quantiles
from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.outputs import ChatResult

from haru.lab.scenarios import Scenario, load_scenarios
from haru.models.choice import Model
from haru.models.offline import OfflineModel
from haru.models.offline.learned import chances_of
from haru.models.offline.understand import _read, understand, understand_instruction
from haru.models.offline.understand.reasons import read_reason
from haru.models.offline.understand.text import prepared
from haru.models.offline.understand.topics import topic_chances
from haru.settings import Settings, bundled
from haru.wiring import Haru, Setup

REPLIES: list[ChatResult] = []
FILLERS = ("블랙 ", "환불? ", "운동화 ", "불량 ", "가", "1", "어제 ", "the red one ", "not ", "please ")


class Recorded(OfflineModel):
    def _generate(self, *args: Any, **kwargs: Any) -> ChatResult:
        REPLIES.append(super()._generate(*args, **kwargs))
        return REPLIES[-1]


class Instant(BaseChatModel):
    """It gives the replies that the offline model has just given."""

    _llm_type = "instant"

    def bind_tools(self, tools: Any, **_: Any) -> Any:
        return self.bind()

    def _generate(self, *_: Any, **__: Any) -> ChatResult:
        return REPLIES.pop(0)


def forget() -> None:
    """Drops every reading, so that each message is met for the first time."""
    for cached in (
        understand,
        understand_instruction,
        _read,
        prepared,
        read_reason,
        topic_chances,
        chances_of,
    ):
        cached.cache_clear()


def play(haru: Haru, scenario: Scenario, model: Model) -> list[float]:
    """Each turn's processor time. No message has been read before, by the model or by the guards."""
    forget()
    chat = haru.new_chat(haru.ledger.scratch(), scenario.customer, Setup(model=model, lang=scenario.lang))
    times = []
    for turn in scenario.turns:
        began = time.process_time()
        failure = chat.say(turn.say).failure
        times.append(time.process_time() - began)
        assert not failure, failure
    return times


def reading_time(filler: str, length: int) -> float:
    forget()
    began = time.process_time()
    understand(("운동화 환불해 주세요 " + filler * length)[:length])
    return time.process_time() - began


def main() -> None:
    with tempfile.TemporaryDirectory() as home:
        haru = Haru(Settings(home=Path(home)))
        haru.warm_up()
        models = Model("offline", "offline", Recorded()), Model("offline", "instant", Instant())
        warm, timed = (
            load_scenarios([bundled("data") / "scenarios" / f"{name}.jsonl"])
            for name in ("demonstrations", "conversations")
        )
        runs = [[play(haru, scenario, model) for model in models] for scenario in (*warm, *timed)][
            len(warm) :
        ]
    offline, instant = ([seconds for run in runs for seconds in run[side]] for side in (0, 1))
    for name, times in (("offline", offline), ("instant", instant)):
        print(f"{name}: median {median(times) * 1000:.0f} ms, p95 {quantiles(times, n=20)[-1] * 1000:.0f} ms")
    whole, middle = sum(offline) / sum(instant), median(offline) / median(instant)
    print(f"{len(offline)} turns: {whole:.2f}× in all, {middle:.2f}× at the median")
    short, long = (max(reading_time(filler, length) for filler in FILLERS) for length in (500, 2000))
    print(f"slowest message: {short * 1000:.0f} ms at 500 characters, {long * 1000:.0f} ms at 2,000")


if __name__ == "__main__":
    main()
