"""What the runs add up to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from math import comb
from statistics import fmean, median

from haru.lab.runner import Run

Results = Mapping[str, Sequence[Run]]  # by scenario


@dataclass(frozen=True)
class Score:
    runs: int
    passed: int
    wrong_writes: int
    calls: int
    tokens: tuple[int, int] | None
    seconds: float
    median_seconds: float  # of one run; the mean would count the first run's loading against one side

    @property
    def rate(self) -> float:
        return self.passed / self.runs if self.runs else 0


def score(results: Results, lang: str | None = None) -> Score:
    runs = [run for runs in results.values() for run in runs if lang in (None, run.scenario.lang)]
    counted = [run.tokens for run in runs if run.tokens]
    return Score(
        runs=len(runs),
        passed=sum(run.passed for run in runs),
        wrong_writes=sum(run.wrong_writes for run in runs),
        calls=sum(run.calls for run in runs),
        tokens=(sum(sent for sent, _ in counted), sum(got for _, got in counted)) if counted else None,
        seconds=sum(run.seconds for run in runs),
        median_seconds=median([run.seconds for run in runs] or [0]),
    )


def by_language(results: Results) -> dict[str, Score]:
    languages = dict.fromkeys(runs[0].scenario.lang for runs in results.values())
    return {lang: score(results, lang) for lang in languages}


def pass_k(passes: int, runs: int, k: int) -> float:
    """The chance that k runs, drawn from these, all pass."""
    return comb(passes, k) / comb(runs, k)


def pass_curve(results: Results) -> list[float]:
    """pass^1, pass^2 and so on, averaged over scenarios, as far as every scenario has been run."""
    tallies = [(sum(run.passed for run in runs), len(runs)) for runs in results.values()]
    deepest = min((runs for _, runs in tallies), default=0)
    return [fmean(pass_k(passes, runs, k) for passes, runs in tallies) for k in range(1, deepest + 1)]


def differences(first: Results, second: Results) -> list[tuple[str, Score, Score]]:
    """The scenarios that two configurations have both played, and pass at different rates."""
    both = [(id_, score({id_: first[id_]}), score({id_: second[id_]})) for id_ in first if id_ in second]
    return [(id_, one, other) for id_, one, other in both if one.rate != other.rate]
