"""Trains the classifiers again after their examples have changed. It needs the development tools.

python -m training.train [--measure] [TASK ...]
"""

import argparse
from collections import Counter

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from haru.models.offline.learned import TASKS, WEIGHTS, Classifier
from haru.models.offline.learned.features import features
from haru.models.offline.understand.scope import Scope, whole_of
from haru.models.offline.understand.signs import find_signs
from haru.models.offline.understand.text import Text
from haru.models.offline.understand.topics import topic_hints
from training.corpus import Example, examples, fingerprint, is_korean, padded

_LEAST_SEEN = 2  # examples that must have a feature for it to be kept
_HELD_OUT = 5  # one example in this many


def fit(task: str, labelled: list[Example]) -> Classifier:
    labels, messages = zip(*labelled, *padded(task, labelled), strict=True)
    rows = [features(*_view(task, message)) for message in messages]
    seen = Counter(name for row in rows[: len(labelled)] for name in row)
    vectorizer = DictVectorizer()
    table = vectorizer.fit_transform([{k: v for k, v in r.items() if seen[k] >= _LEAST_SEEN} for r in rows])
    # The language is a feature of every message, and takes the place of an intercept.
    model = LogisticRegression(C=0.4, fit_intercept=False, max_iter=1000).fit(table, labels)
    weights = model.coef_.T
    if len(model.classes_) == 2:  # scikit-learn then keeps only the second label's weights
        weights = np.hstack([np.zeros_like(weights), weights])
    return Classifier(model.classes_.tolist(), vectorizer.vocabulary_, weights, fingerprint(task))


def measure(task: str) -> None:
    labelled = examples(task)
    model = fit(task, [example for at, example in enumerate(labelled) if at % _HELD_OUT])
    for language, korean in (("Korean", True), ("English", False)):
        right = [
            next(iter(model.chances(*_view(task, message)))) == label
            for label, message in labelled[::_HELD_OUT]
            if is_korean(message) == korean
        ]
        print(f"{task}: {sum(right) / len(right):.0%} of {len(right)} held-out {language} examples right")


def _view(task: str, message: str) -> tuple[Scope, tuple[str, ...]]:
    """What the task's classifier is given when the model runs."""
    scope = whole_of(Text(message))
    if task == "reasons":
        signs = find_signs(scope, supposed=False)
        return signs.words, signs.hints
    return scope, topic_hints(scope) if task == "topics" else ()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(description="Train the offline model's classifiers.")
    parser.add_argument("tasks", nargs="*", metavar="TASK", help=f"of {', '.join(TASKS)}; all by default")
    parser.add_argument(
        "--measure", action="store_true", help="print the held-out accuracy, and save nothing"
    )
    arguments = parser.parse_args()
    if unknown := set(arguments.tasks) - set(TASKS):
        parser.error(f"no such task: {', '.join(sorted(unknown))}")
    for name in arguments.tasks or TASKS:
        if arguments.measure:
            measure(name)
        else:
            fit(name, examples(name)).save(WEIGHTS / f"{name}.npz")
            print(f"{name}: trained")
