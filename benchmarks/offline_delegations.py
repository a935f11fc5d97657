"""How many delegations in another supervisor's words the offline action agent carries out rightly."""

import json
import tempfile
from pathlib import Path

from haru.agents.team import BUILT_IN
from haru.lab.runner import run_scenario
from haru.lab.scenarios import Expected, Scenario
from haru.models.choice import choose_model
from haru.settings import Settings, bundled
from haru.wiring import Haru, Setup


def main() -> None:
    lines = (bundled("data") / "scenarios" / "delegations" / "unseen.jsonl").read_text(encoding="utf-8")
    with tempfile.TemporaryDirectory() as home:
        haru = Haru(Settings(home=Path(home)))
        setup = Setup(model=choose_model(haru.settings, "offline"), alone=BUILT_IN["action"])
        runs = []
        for case in map(json.loads, lines.splitlines()):
            turn = Expected(say=case["request"], actions=case["actions"], tickets=case["tickets"])
            scenario = Scenario(id=case["id"], kind="delegation", lang=case["lang"], turns=[turn])
            runs.append(run_scenario(haru, scenario, setup))
    right, wrong = sum(run.passed for run in runs), sum(run.wrong_writes for run in runs)
    print(f"{right} of {len(runs)} right, {wrong} wrong writes")


if __name__ == "__main__":
    main()
