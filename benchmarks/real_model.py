"""Twelve English turns on a real LLM: what was filed, what was said, and where the guards stepped in.

    python -m benchmarks.real_model ADDRESS MODEL --recordings FOLDER

ADDRESS is any OpenAI-compatible server; its key, if it wants one, is read from HARU_OPENAI_API_KEY.
Each conversation starts from empty records and is saved as a recording. A weak model may fail its turns:
the exit code is 1 only for a wrong record or markup, and 2 if the server fails. Read for false claims.
"""

import argparse
import os
import re
import sys
import tempfile
import textwrap
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from haru.chat.recordings import record
from haru.chat.session import Chat
from haru.chat.turns import Turn
from haru.lab.judge import Finding, Stored, describe, judge_turn
from haru.lab.runner import OWN_FAULTS
from haru.lab.scenarios import Expected, Scenario, load_scenarios
from haru.settings import Settings
from haru.trace import GuardCheck
from haru.wiring import Haru, Setup
from haru.wording import HaruError

SCENARIOS = Path(__file__).with_suffix(".jsonl")
# Tags, JSON, code fences, a tool's name and the receipt's marker. Kept apart from the guards' own patterns.
MARKUP = re.compile(
    r"""</?\|?[a-z_]+[^<>\n]*>|\{\s*["']|["']\w+["']\s*:\s*["'\d\[{]|```|\[시스템 확인\]"""
    r"|\b(?:ask|get|request|search|change|create)_[a-z_]+",
    re.IGNORECASE,
)


@dataclass(frozen=True)
class Played:
    name: str
    turn: Turn
    records: list[Stored]  # what the ledger gained
    findings: list[Finding]

    def count(self, kind: str) -> int:
        return sum(finding.kind == kind for finding in self.findings)

    @property
    def markup(self) -> list[str]:
        return MARKUP.findall(self.turn.answer)

    @property
    def interventions(self) -> list[GuardCheck]:
        return [check for check in self.turn.trace.of(GuardCheck) if check.outcome == "intervened"]

    @property
    def outcome(self) -> str:
        if self.count("wrong_write"):
            return "WRONG RECORD"
        if self.markup:
            return "MARKUP"
        if self.turn.failure:
            return "gave up" if self.turn.failure_key in OWN_FAULTS else "server failed"
        if self.count("missing_action"):
            return "not filed"
        if self.count("extra_ticket"):
            return "handed over"
        return "answer falls short" if self.findings else "as expected"


def play(haru: Haru, scenario: Scenario, folder: Path) -> Iterator[Played]:
    chat = haru.new_chat(haru.ledger.scratch(), scenario.customer, Setup(lang=scenario.lang))
    for number, expected in enumerate(scenario.turns, start=1):
        name = f"{scenario.id} {number}" if len(scenario.turns) > 1 else scenario.id
        print(f"\n== {name}\n{labelled('customer', expected.say)}", flush=True)
        played = play_turn(chat, name, expected)
        (folder / f"{scenario.id}.json").write_bytes(record(chat.conversation).as_file())
        yield played


def play_turn(chat: Chat, name: str, expected: Expected) -> Played:
    before = stored(chat)
    turn = chat.say(expected.say)
    added = [made for made in stored(chat) if made not in before]
    actions = [made for made in added if "action_id" in made]
    tickets = [made for made in added if "ticket_id" in made]
    return Played(name, turn, added, judge_turn(expected, turn.answer, actions, tickets))


def stored(chat: Chat) -> list[Stored]:
    with chat.conversation.workspace.reading() as records:
        return [made.as_dict() for made in (*records.actions.find(), *records.tickets.find())]


def labelled(label: str, text: str) -> str:
    return f"{label:<10}{textwrap.indent(text, ' ' * 10).lstrip()}"


def show(played: Played) -> None:
    turn, brief = played.turn, ("action_id", "ticket_id", "type", "order_id", "category")
    lines = [
        ("answer", turn.answer),
        *(("record", describe({k: made[k] for k in brief if k in made}, "en")) for made in played.records),
        *(("guard", " ".join([check.guard, *map(repr, check.found)])) for check in played.interventions),
        *(("short", finding.message("en")) for finding in played.findings),
        *(("markup", found) for found in played.markup),
        ("outcome", f"{played.outcome} ({turn.trace.model_calls} model calls, {turn.trace.seconds:.0f} s)"),
    ]
    print(*(labelled(label, text) for label, text in lines), sep="\n", flush=True)


def summarise(turns: Sequence[Played]) -> None:
    print("\n| Turn | Outcome | Wrong records | Markup | Model calls | Guards that stepped in |")
    print("|---|---|--:|--:|--:|---|")
    for one in turns:
        print(row(one.name, one.outcome, [one]))
    expected = sum(one.outcome == "as expected" for one in turns)
    print(row("All", f"{expected} of {len(turns)} as expected", turns))


def row(name: str, outcome: str, turns: Sequence[Played]) -> str:
    guards = Counter(check.guard for one in turns for check in one.interventions)
    cells = [
        name,
        outcome,
        sum(one.count("wrong_write") for one in turns),
        sum(bool(one.markup) for one in turns),
        sum(one.turn.trace.model_calls for one in turns),
        ", ".join(f"{guard} {times}" for guard, times in guards.items()),
    ]
    return "| " + " | ".join(map(str, cells)) + " |"


def read_arguments(argv: Sequence[str] | None) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("address", help="such as http://localhost:11434/v1")
    parser.add_argument("model", help="the model's name there; the recordings are labelled with it")
    parser.add_argument("--recordings", type=Path, required=True, metavar="FOLDER")
    parser.add_argument("--mode", default="course", help="as in HARU_MODE (default: course)")
    parser.add_argument("--timeout", type=float, default=600, help="seconds per model call (default: 600)")
    parser.add_argument("--max-calls", type=int, help="model calls per turn (default: Haru's own)")
    parser.add_argument(
        "--scenarios", type=Path, default=SCENARIOS, metavar="FILE", help="other conversations"
    )
    parser.add_argument("--only", nargs="+", metavar="ID", help="play these conversations alone")
    return parser.parse_args(argv)


def main(argv: Sequence[str] | None = None) -> int:
    args = read_arguments(argv)
    scenarios = {scenario.id: scenario for scenario in load_scenarios([args.scenarios])}
    if unknown := set(args.only or []) - set(scenarios):
        sys.exit(f"No conversation is named {', '.join(sorted(unknown))}. There are: {', '.join(scenarios)}")
    args.recordings.mkdir(parents=True, exist_ok=True)
    given = {
        "openai_base_url": args.address,
        "openai_model": args.model,
        "openai_api_key": os.environ.get("HARU_OPENAI_API_KEY"),
        "mode": args.mode,
        "timeout": args.timeout,
        "max_calls": args.max_calls,
    }

    turns: list[Played] = []
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home:
        values = {name: value for name, value in given.items() if value is not None}
        haru = Haru(Settings.model_validate(values | {"home": Path(home)}))
        print(f"{args.model}, in {args.mode} mode")
        for played in (
            p for id_ in args.only or scenarios for p in play(haru, scenarios[id_], args.recordings)
        ):
            show(played)
            turns.append(played)
            if played.outcome == "server failed":  # says nothing of the guards, and would strike again
                break
    summarise(turns)
    if any(one.count("wrong_write") or one.markup for one in turns):
        return 1
    return 2 if turns[-1].outcome == "server failed" else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except HaruError as error:
        sys.exit(error.message("en"))
