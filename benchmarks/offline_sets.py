"""The offline model on the sets that were written without sight of it.

python -m benchmarks.offline_sets [--misses | --answers] [--mode PATTERN] [--documents FOLDER] [FILE ...]

A line is a scenario, or a delegation to the action agent: `request`, with its `actions` and `tickets`.
A scenario's last turn may also have `may_pass` (saying that it cannot answer is right too), `ticket_ok`, and
`beside` (strings that show a wrong answer to be the answer to some other question).
With `--documents`, the folder is added to the policies, and the cases for which search puts the answer first
are counted apart.
"""

import argparse
import json
import shutil
import tempfile
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any

from haru.agents.patterns import PATTERNS
from haru.agents.team import BUILT_IN
from haru.lab.judge import holds
from haru.lab.runner import Run, run_scenario
from haru.lab.scenarios import Scenario
from haru.models.choice import choose_model
from haru.settings import Settings, bundled
from haru.wiring import Haru, Setup
from haru.wording import LANGUAGES, say

FOLDER = bundled("data") / "scenarios"
SETS = ("unseen", "unseen/curious", "unseen/delegations", "unseen-unrelated", "unseen-tricky")
PASSES = ("not_understood", "beyond", "buy", "elsewhere", "again", "unsure", "no_sums")  # "I cannot"


@dataclass(frozen=True)
class Outcome:
    run: Run
    right: bool
    passed_on: bool  # right only because it said that it cannot
    beside: bool


def play(haru: Haru, case: dict[str, Any], setup: Setup) -> Outcome:
    if "request" in case:
        turn = {"say": case["request"], "actions": case["actions"], "tickets": case["tickets"]}
        case = {"id": case["id"], "kind": "delegation", "lang": case["lang"], "turns": [turn]}
        setup = replace(setup, alone=BUILT_IN["action"])
    notes = [{name: t.pop(name, None) for name in ("may_pass", "ticket_ok", "beside")} for t in case["turns"]]
    run, note = run_scenario(haru, Scenario.model_validate(case), setup), notes[-1]
    *earlier, last = run.turns
    faults = {finding.kind for finding in last.findings} - ({"extra_ticket"} if note["ticket_ok"] else set())
    beside = bool(faults) and any(holds(last.answer, word) for word in note["beside"] or ())
    cannot = [say(f"offline.talk.{key}", lang, text="").strip() for key in PASSES for lang in LANGUAGES]
    honest = any(words in last.answer for words in cannot) and not beside
    passed_on = bool(note["may_pass"]) and faults == {"not_said"} and honest
    right = (passed_on or not faults) and not any(turn.findings for turn in earlier)
    return Outcome(run, right, right and passed_on, beside)


def is_ranked_first(haru: Haru, scenario: Scenario) -> bool:
    """Whether the best hit for the customer's own words holds all that the answer must mention."""
    turn = scenario.turns[-1]
    best = haru.policies.shared().search(turn.say)[0]
    return all(any(holds(best.text, word) for word in group) for group in turn.mentions)


def summary(outcomes: list[Outcome]) -> str:
    shares = []
    for lang in (*LANGUAGES, "all"):
        if rights := [each.right for each in outcomes if lang in (each.run.scenario.lang, "all")]:
            shares.append(f"{lang} {sum(rights)} of {len(rights)} ({sum(rights) / len(rights):.0%})")
    counts = {
        "passed honestly": sum(each.passed_on for each in outcomes),
        "answered another question": sum(each.beside for each in outcomes),
        "wrong writes": sum(each.run.wrong_writes for each in outcomes),
    }
    return ", ".join([*shares, *(f"{name}: {count}" for name, count in counts.items())])


def show(outcome: Outcome, every_answer: bool) -> None:
    print(outcome.run.scenario.id, "(another question)" * outcome.beside)
    for turn in outcome.run.turns:
        print(f"  > {turn.expected.say}")
        if turn.findings or every_answer:
            print(f"  < {turn.answer}", *(f"  ! {each.message('en')}" for each in turn.findings), sep="\n")


def main() -> None:
    parser = argparse.ArgumentParser(description="Score the offline model on sets of cases.")
    parser.add_argument("files", nargs="*", type=Path, default=[FOLDER / f"{name}.jsonl" for name in SETS])
    parser.add_argument("--mode", default="course", choices=PATTERNS)
    parser.add_argument("--misses", action="store_true", help="print each case that went wrong")
    parser.add_argument("--answers", action="store_true", help="print every case with its answers")
    parser.add_argument("--documents", type=Path, help="a folder of policy documents to add")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as home:
        data = shutil.copytree(bundled("data"), Path(home, "data"))
        if arguments.documents:
            shutil.copytree(arguments.documents, data / "policies", dirs_exist_ok=True)
        haru = Haru(Settings(home=Path(home, "home"), data=data))
        setup = Setup(model=choose_model(haru.settings, "offline"), mode=arguments.mode)
        for path in arguments.files:
            cases = map(json.loads, path.read_text(encoding="utf-8").splitlines())
            outcomes = [play(haru, case, setup) for case in cases]
            for outcome in outcomes:
                if arguments.answers or (arguments.misses and not outcome.right):
                    show(outcome, arguments.answers)
            print(f"{path.name}: {summary(outcomes)}", flush=True)
            if arguments.documents:
                first = [each for each in outcomes if is_ranked_first(haru, each.run.scenario)]
                missed = " ".join(each.run.scenario.id for each in first if not each.right) or "none"
                print(f"  search ranks the answer first for {len(first)}; missed of those: {missed}")


if __name__ == "__main__":
    main()
