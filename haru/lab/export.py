"""A batch's results as data: JSON with every turn, or CSV with a row per run."""

import json
from dataclasses import asdict
from typing import Any

from haru.lab.batch import LETTERS, Batch
from haru.lab.runner import JudgedTurn, Run
from haru.lab.scores import Score, by_language, pass_curve, score
from haru.ledger.transfer import to_csv
from haru.wording import Lang, say


def as_data(batch: Batch, lang: Lang) -> dict[str, Any]:
    plan = batch.plan
    return {
        "labels": say("lab.model_labelled", lang),
        "runs_per_scenario": plan.runs,
        "seed": plan.seed if plan.simulated else None,
        "simulated_variety": plan.simulated,
        "complete": batch.done == plan.total,
        "failure": batch.failure.message(lang) if batch.failure else None,
        "configurations": [_configuration(batch, place, lang) for place in range(len(plan.configs))],
    }


def as_json(batch: Batch, lang: Lang) -> bytes:
    return json.dumps(as_data(batch, lang), ensure_ascii=False, indent=1).encode("utf-8")


def as_csv(batch: Batch, lang: Lang) -> bytes:
    return to_csv(
        {
            "slot": LETTERS[place],
            "configuration": config.label(lang),
            "simulated_variety": batch.plan.simulated and config.offline,
            **_summary(run, number),
            "said": [turn.expected.say for turn in run.turns],
            "answers": [turn.answer for turn in run.turns],
            "routes": [" → ".join(turn.route) or "∅" for turn in run.turns],
            "findings": [finding.message(lang) for turn in run.turns for finding in turn.findings],
        }
        for place, config in enumerate(batch.plan.configs)
        for runs in batch.results(place).values()
        for number, run in enumerate(runs, start=1)
    )


def _configuration(batch: Batch, place: int, lang: Lang) -> dict[str, Any]:
    config, results = batch.plan.configs[place], batch.results(place)
    return {
        "slot": LETTERS[place],
        "label": config.label(lang),
        "model": asdict(config.model),
        "design": config.design,
        "edited_prompt": dict([config.prompt]) if config.prompt else None,
        "score": _score(score(results)),
        "languages": {name: _score(part) for name, part in by_language(results).items()},
        "pass_k": pass_curve(results),
        "results": [
            _summary(run, number) | {"turns": [_turn(turn, lang) for turn in run.turns]}
            for runs in results.values()
            for number, run in enumerate(runs, start=1)
        ],
    }


def _score(figures: Score) -> dict[str, Any]:
    return asdict(figures) | {"rate": figures.rate}


def _summary(run: Run, number: int) -> dict[str, Any]:
    sent, received = run.tokens or (None, None)
    return {
        "scenario": run.scenario.id,
        "kind": run.scenario.kind,
        "lang": run.scenario.lang,
        "run": number,
        "passed": run.passed,
        "wrong_writes": run.wrong_writes,
        "model_calls": run.calls,
        "input_tokens": sent,
        "output_tokens": received,
        "seconds": round(run.seconds, 3),
    }


def _turn(turn: JudgedTurn, lang: Lang) -> dict[str, Any]:
    return {
        "say": turn.expected.say,
        "answer": turn.answer,
        "route": turn.route,
        "records": turn.records,
        "findings": [{"kind": finding.kind, "message": finding.message(lang)} for finding in turn.findings],
    }
