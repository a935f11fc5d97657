"""Logistic regressions that give the rules a second opinion. The repository's `training/` makes them."""

from functools import cache, lru_cache
from itertools import repeat
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from haru.models.offline.learned.features import features, view
from haru.models.offline.understand.scope import Scope

TASKS = ("requests", "afterwords", "replies", "reasons", "asides", "topics")
WEIGHTS = Path(__file__).parent / "weights"


class Classifier(NamedTuple):
    labels: list[str]
    rows: dict[str, int]  # each feature's row of `weights`
    weights: NDArray[np.float32]
    fingerprint: str  # of the examples, features and vocabulary that it was trained with

    def chances(self, seen: dict[str, float]) -> dict[str, float]:
        rows = np.fromiter(map(self.rows.get, seen, repeat(-1)), int, len(seen))
        scores = (np.fromiter(seen.values(), np.float32, len(seen)) * (rows >= 0)) @ self.weights[rows]
        shares = np.exp(scores - scores.max())
        odds = zip(self.labels, (shares / shares.sum()).tolist(), strict=True)
        return dict(sorted(odds, key=lambda pair: -pair[1]))


def chances(task: str, scope: Scope, hints: tuple[str, ...] = ()) -> dict[str, float]:
    """The probability of each of the task's labels for the words in the scope, the likeliest first."""
    return chances_of(task, *view(scope), hints)


@lru_cache(maxsize=1024)
def chances_of(task: str, words: tuple[str, ...], korean: bool, hints: tuple[str, ...]) -> dict[str, float]:
    return classifier(task).chances(features(words, korean, hints))


@cache
def classifier(task: str) -> Classifier:
    with np.load(WEIGHTS / f"{task}.npz") as stored:
        return Classifier(
            labels=stored["labels"].tolist(),
            rows={name: row for row, name in enumerate(stored["features"].item().decode().split("\n"))},
            weights=stored["weights"].astype(np.float32),
            fingerprint=stored["fingerprint"].item(),
        )
