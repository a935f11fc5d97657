"""Play scenarios and judge their outcomes.

Exits with 1 if the share of right runs is under the threshold or if any run made a wrong write, and with 2
if the scenarios could not all be played.
"""

from __future__ import annotations

import argparse
import glob
import json
import sys
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from haru.wording import LANGUAGES, HaruError, say

if TYPE_CHECKING:
    from haru.lab.batch import Batch, Plan
    from haru.lab.scenarios import Scenario
    from haru.settings import Settings
    from haru.wiring import Haru

Case = TypeVar("Case")


def configure(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="scenarios as JSONL (default: the bundled ones)")
    add(
        "--agent",
        nargs="+",
        action="extend",
        type=Path,
        metavar="PY",
        help="judge your own code: files that define build_supervisor(session)",
    )
    add(
        "--timeout",
        type=_seconds,
        default=120,
        help="with --agent: seconds allowed for a turn (default: 120)",
    )
    add("--guards", action="store_true", help="test the guards instead, on scripted replies of a model")
    add("--model", choices=["offline", "gemini", "openai"], help="default: the settings'")
    add(
        "--mode",
        metavar="PATTERN",
        action="append",
        help="any value of HARU_MODE; repeat the option to compare (default: the settings')",
    )
    add("--runs", type=_runs, default=1, metavar="N", help="runs of each scenario, 1 to 100 (default: 1)")
    add("--seed", type=int, help="lets the offline model vary its route (default: 1 if N is more than 1)")
    add("--lang", choices=LANGUAGES, help="only the scenarios in this language")
    add("--kind", action="append", help="only the scenarios of this kind; may be repeated")
    add("--id", action="append", help="only this scenario; may be repeated")
    add("--threshold", type=_share, default=0.9, help="the share of runs that must be right (default: 0.9)")
    add("--json", action="store_true", help="print the results as one line of JSON")
    add("--export", type=_export_path, metavar="PATH", help="also write the results to a .json or .csv file")
    add("--yes", action="store_true", help="go ahead with a model that spends a key")


def run(args: argparse.Namespace) -> int:
    from haru.files.text import json_line
    from haru.lab.batch import Batch
    from haru.lab.export import as_csv, as_data, as_json
    from haru.lab.report import report
    from haru.lab.scores import score
    from haru.wiring import Haru

    if args.agent:
        return _judge_homework(args)
    haru = Haru()
    if args.guards:
        return _test_guards(haru, args)
    plan = _plan(haru, args)
    batch = Batch(haru, plan)
    about, most = plan.live_calls(haru.settings.max_calls)
    if about:
        print(say("lab.estimate", "en", about=about, most=most), file=sys.stderr)
        if not args.yes:
            raise HaruError("lab.cli.needs_yes")

    try:
        batch.play(lambda: _show_progress(batch))
    except KeyboardInterrupt:
        batch.failure = HaruError("lab.stopped")
    print(json_line(as_data(batch, "en")) if args.json else report(batch, "en"))
    if args.export:
        _export(args.export, (as_csv if _is_csv(args.export) else as_json)(batch, "en"))
    if batch.failure:
        raise HaruError("lab.ended_early", done=batch.done, total=plan.total, cause=batch.failure)

    scores = [score(batch.results(place)) for place in range(len(plan.configs))]
    return _verdict(min(each.rate for each in scores), sum(each.wrong_writes for each in scores), args)


def _verdict(rate: float, wrong_writes: int, args: argparse.Namespace) -> int:
    if rate < args.threshold:
        print(say("lab.cli.under_threshold", "en", rate=rate, threshold=args.threshold), file=sys.stderr)
    if wrong_writes:
        print(say("lab.cli.wrong_writes", "en", count=wrong_writes), file=sys.stderr)
    return int(rate < args.threshold or wrong_writes > 0)


def _judge_homework(args: argparse.Namespace) -> int:
    from haru.chat.turns import model_label
    from haru.files.text import json_line
    from haru.ledger.transfer import to_csv
    from haru.models.choice import name_model
    from haru.workbench import report
    from haru.workbench.homework import judge_file
    from haru.workbench.runs import Runs
    from haru.workbench.script import answered_by

    files, scenarios, settings = _homework_plan(args)
    model = name_model(settings)
    print(answered_by(model, "en"), file=sys.stderr)
    if model.kind != "offline":
        turns = len(files) * sum(len(scenario.turns) for scenario in scenarios)
        print(say("workbench.eval.spends", "en", turns=turns, model=model.name), file=sys.stderr)
        if not args.yes:
            raise HaruError("lab.cli.needs_yes")

    judged = []
    for file in files:
        name = str(file.relative_to(args.called_from) if file.is_relative_to(args.called_from) else file)
        judged.append(judge_file(file.resolve(), name, scenarios, settings, args.timeout))
        for line in () if args.json else report.failures(judged[-1]):
            print(line, flush=True)
    data = report.as_data(judged, model_label(model, "en"))
    kept = say("workbench.eval.kept", "en", folder=Runs(settings.home).folder)
    print(json_line(data) if args.json else "\n".join([*report.table(judged), kept, data["labels"]]))
    if args.export:
        as_json = json.dumps(data, ensure_ascii=False, indent=1).encode()
        _export(args.export, to_csv(report.as_rows(judged)) if _is_csv(args.export) else as_json)
    return _verdict(min(each.rate for each in judged), sum(each.wrong_writes for each in judged), args)


def _homework_plan(args: argparse.Namespace) -> tuple[list[Path], list[Scenario], Settings]:
    from haru.lab.scenarios import bundled_scenarios, load_scenarios
    from haru.settings import load_settings
    from haru.workbench.stage import root_of, settings_for

    for option, given in (
        ("--guards", args.guards),
        ("--mode", args.mode),
        ("--seed", args.seed is not None),
    ):
        if given:
            raise HaruError("workbench.eval.not_with", option=option)
    # Windows leaves a * to the program, and a file of scenarios may follow the agents'.
    paths = [Path(found) for path in args.agent for found in _matches(path)]
    lists = [*args.files, *(path for path in paths if path.suffix.lower() == ".jsonl")]
    files = [path for path in dict.fromkeys(paths) if path not in lists]
    if others := [path for path in files if path.suffix.lower() != ".py"]:
        raise HaruError("workbench.eval.not_python", name=others[0].name)
    if not files:
        raise HaruError("workbench.eval.no_file")
    if not (lists or args.kind or args.id):
        args.kind, args.lang = ["demonstration"], args.lang or "ko"  # what the book teaches
    scenarios = _chosen(load_scenarios(lists) if lists else bundled_scenarios(), args) * args.runs
    # Several students' folders may each hold a key, and none of them is the instructor's to spend.
    settings = settings_for(root_of(files[0].resolve())) if len(files) == 1 else load_settings()
    return files, scenarios, settings.model_copy(update={"model": args.model or settings.model})


def _matches(path: Path) -> list[str]:
    return [str(path)] if path.exists() else sorted(glob.glob(str(path))) or [str(path)]  # noqa: PTH207


def _test_guards(haru: Haru, args: argparse.Namespace) -> int:
    from haru.files.text import json_line
    from haru.lab.guard_cases import Tally, load_guard_cases, play

    tally = Tally([play(haru, case) for case in _chosen(load_guard_cases(args.files), args)])
    print(json_line(tally.figures) if args.json else tally.report())
    return int(not tally.meets_targets)


def _chosen(cases: list[Case], args: argparse.Namespace) -> list[Case]:
    for field, wanted in (("kind", args.kind), ("id", args.id), ("lang", args.lang and [args.lang])):
        known = dict.fromkeys(getattr(case, field) for case in cases)
        if unknown := [value for value in wanted or () if value not in known]:
            raise HaruError("lab.cli.no_match", field=field, value=unknown[0], known=", ".join(known))
        cases = [case for case in cases if not wanted or getattr(case, field) in wanted]
    return cases


def _plan(haru: Haru, args: argparse.Namespace) -> Plan:
    from haru.lab.batch import Config, Plan
    from haru.lab.scenarios import bundled_scenarios, load_scenarios
    from haru.models.choice import choose_model
    from haru.wiring import Setup

    scenarios = _chosen(load_scenarios(args.files) if args.files else bundled_scenarios(), args)
    setup = Setup(model=choose_model(haru.settings, args.model))
    configs = [Config.of(haru, setup, design) for design in dict.fromkeys(args.mode or [haru.settings.mode])]
    return Plan(scenarios, configs, args.runs, 1 if args.seed is None and args.runs > 1 else args.seed)


def _show_progress(batch: Batch) -> None:
    if sys.stderr.isatty():
        last = batch.done == batch.plan.total
        print(f"\r{batch.done}/{batch.plan.total}", end="\n" if last else "", file=sys.stderr, flush=True)


def _is_csv(path: Path) -> bool:
    return path.suffix.lower() == ".csv"


def _export(path: Path, content: bytes) -> None:
    try:
        path.write_bytes(content)
    except OSError as error:
        raise HaruError("lab.cli.cannot_write", path=path, cause=error.strerror) from error


def _runs(text: str) -> int:
    if not text.isdecimal() or not 1 <= int(text) <= 100:
        raise argparse.ArgumentTypeError("give a whole number from 1 to 100")
    return int(text)


def _seconds(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or not 0 < float(text) <= 3600:
        raise argparse.ArgumentTypeError("give seconds, up to 3600")
    return float(text)


def _share(text: str) -> float:
    if not text.replace(".", "", 1).isdecimal() or float(text) > 1:
        raise argparse.ArgumentTypeError("give a share from 0 to 1, such as 0.9")
    return float(text)


def _export_path(text: str) -> Path:
    path = Path(text)
    if path.suffix.lower() not in (".json", ".csv") or not path.parent.is_dir():
        raise argparse.ArgumentTypeError("give a name that ends in .json or .csv, in a folder that exists")
    return path
