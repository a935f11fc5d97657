"""Model calls, characters and time: course mode and lean mode against a plain `create_agent` supervisor.

    python -m benchmarks.calls [--delay SECONDS] [--rounds N]

All three use the real Gemini client against the loopback stand-in, which follows a script and does the
counting. No LLM is involved. Exits with 1 if a target is missed.
"""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import cycle, islice
from pathlib import Path
from statistics import median

from benchmarks.plain import PlainSupervisor
from haru.models.choice import choose_model
from haru.settings import Settings
from haru.trace import ToolCall
from haru.wiring import Haru, Setup, embedder_of
from tests.standin import FIVE_TURNS, ONE_SENTENCE, GeminiStandIn
from tests.standin.script import follows_script

Say = Callable[[str], str]
NewChat = Callable[[], Say]
DESIGNS = ("plain", "course", "lean")


@dataclass(frozen=True)
class Used:
    calls: int
    characters: int
    seconds: float


@dataclass(frozen=True)
class Row:
    measure: str
    values: dict[str, float]
    form: str = ",.0f"
    target: str = ""
    met: bool = True

    def __str__(self) -> str:
        cells = [format(self.values[design], self.form) for design in DESIGNS]
        verdict = self.target and f"{self.target}: {'met' if self.met else 'MISSED'}"
        return "| " + " | ".join([self.measure, *cells, verdict]) + " |"


def designs(haru: Haru) -> dict[str, NewChat]:
    def new_chat(mode: str) -> Say:
        chat = haru.new_chat(haru.ledger.scratch(), "C003", Setup(mode=mode))
        return lambda text: chat.say(text).answer

    recorded: list[ToolCall] = []
    for messages in (FIVE_TURNS, [ONE_SENTENCE]):
        chat = haru.new_chat(haru.ledger.scratch(), "C003", Setup(mode="course"))
        recorded += [call for text in messages for call in chat.say(text).trace.of(ToolCall)]
    model = choose_model(haru.settings)
    search = partial(haru.policies.shared().search, remote=embedder_of(model))
    # Reversed, so that a repeated look-up keeps its first and shortest result.
    plain = PlainSupervisor(
        model.chat, haru.team.in_language("ko", haru.shop.name), search, reversed(recorded)
    )
    return {"plain": plain.new_chat, "course": partial(new_chat, "course"), "lean": partial(new_chat, "lean")}


def talk(server: GeminiStandIn, say: Say, messages: Sequence[str]) -> Used:
    """What the messages cost. A wrong answer stops the benchmark, since failing early is cheap."""
    server.reset()
    began = time.perf_counter()
    answers = [say(text) for text in messages]
    seconds = time.perf_counter() - began
    for text, answer in zip(messages, answers, strict=True):
        if not follows_script(text, answer):
            sys.exit(f"Unexpected answer to {text!r}: {answer!r}")
    return Used(server.calls, server.characters, seconds)


def count(server: GeminiStandIn, chats: dict[str, NewChat]) -> list[Row]:
    five = {name: talk(server, new(), FIVE_TURNS) for name, new in chats.items()}
    one = {name: talk(server, new(), [ONE_SENTENCE]) for name, new in chats.items()}
    calls: dict[str, float] = {name: used.calls for name, used in five.items()}
    sent: dict[str, float] = {name: used.characters for name, used in five.items()}
    return [
        Row("Five turns: model calls", calls, target="lean ≤ 12", met=calls["lean"] <= 12),
        Row("Five turns: characters sent", sent),
        against_plain(sent, "lean", 0.5),
        Row("One sentence: model calls", {name: used.calls for name, used in one.items()}),
        Row("One sentence: characters sent", {name: used.characters for name, used in one.items()}),
    ]


def clock(server: GeminiStandIn, chats: dict[str, NewChat], delay: float, rounds: int) -> dict[str, float]:
    """Median seconds for the five turns. The designs take turns, so that a busy moment hits them alike."""
    server.delay = delay
    runs = [{n: talk(server, new(), FIVE_TURNS).seconds for n, new in chats.items()} for _ in range(rounds)]
    server.delay = 0
    return {name: median(run[name] for run in runs) for name in chats}


def growth(server: GeminiStandIn, chats: dict[str, NewChat]) -> list[Row]:
    """The five turns over and over in one conversation, so the 10th and the 100th are the same message."""
    tenth: dict[str, float] = {}
    hundredth: dict[str, float] = {}
    for name, new in chats.items():
        say = new()
        sent = [talk(server, say, [text]).characters for text in islice(cycle(FIVE_TURNS), 100)]
        tenth[name], hundredth[name] = sent[9], sent[99]
    ratios = {name: hundredth[name] / tenth[name] for name in chats}
    return [
        Row("10th turn: characters sent", tenth),
        Row("100th turn: characters sent", hundredth),
        Row(
            "… against the 10th", ratios, ".2f", "both modes ≤ 2", max(ratios["course"], ratios["lean"]) <= 2
        ),
    ]


def against_plain(values: dict[str, float], design: str, limit: float) -> Row:
    ratios = {name: value / values["plain"] for name, value in values.items()}
    return Row("… against plain", ratios, ".2f", f"{design} ≤ {limit}", ratios[design] <= limit)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--delay", type=float, default=0.5, help="seconds per model call (default: 0.5)")
    parser.add_argument("--rounds", type=int, default=15, help="timed runs with no delay (default: 15)")
    args = parser.parse_args()

    with GeminiStandIn() as server, tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        chats = designs(Haru(Settings.model_validate({**server.environment, "home": Path(home)})))
        rows = count(server, chats)  # this also warms everything up
        delayed = clock(server, chats, args.delay, rounds=1)
        instant = clock(server, chats, 0, args.rounds)
        rows += [
            Row(f"Five turns: seconds, {args.delay:g} s per call", delayed, ".2f"),
            against_plain(delayed, "lean", 0.5),
            Row(f"Five turns: seconds, no delay (median of {args.rounds})", instant, ".3f"),
            against_plain(instant, "course", 1.5),
            *growth(server, chats),
        ]
    print("| Counted at the stand-in server | Plain | Course mode | Lean mode | Target |")
    print("|---|--:|--:|--:|---|", *rows, sep="\n")
    return 0 if all(row.met for row in rows) else 1


if __name__ == "__main__":
    sys.exit(main())
