"""Trains the classifiers again after their examples have changed. It needs the development tools.

python -m training.train [--measure] [TASK ...]
"""

import argparse
import inspect
from collections import Counter
from hashlib import sha256

import numpy as np
from sklearn.feature_extraction import DictVectorizer
from sklearn.linear_model import LogisticRegression

from haru.models.offline.learned import TASKS, WEIGHTS, Classifier
from haru.models.offline.learned.features import features, view
from haru.models.offline.understand.reasons import find_signs
from haru.models.offline.understand.scope import whole_of
from haru.models.offline.understand.text import Text
from haru.models.offline.understand.topics import HINTS, topic_hints
from haru.models.offline.vocabulary import table
from training.corpus import Example, examples, is_korean, padded

_LEAST_SEEN = 2  # examples that must have a feature for it to be kept
_SAMPLED = 200  # one example in this many
_CUES = {"reasons": ("reason", "leaning"), "topics": (*HINTS, "service")}
_HELD_OUT = 5  # one example in this many


def fit(task: str, labelled: list[Example]) -> Classifier:
    labels, messages = zip(*labelled, *padded(task, labelled), strict=True)
    rows = [_features(task, message) for message in messages]
    seen = Counter(name for row in rows[: len(labelled)] for name in row)
    vectorizer = DictVectorizer()
    matrix = vectorizer.fit_transform([{k: v for k, v in r.items() if seen[k] >= _LEAST_SEEN} for r in rows])
    # The language is a feature of every message, and takes the place of an intercept.
    # A wide topic needs more examples than its share of messages, so each of them counts for less.
    counts = Counter(labels if task == "topics" else ())
    shares = {label: (len(labels) / len(counts) / count) ** 0.6 for label, count in counts.items()} or None
    model = LogisticRegression(C=0.4, fit_intercept=False, max_iter=1000, class_weight=shares)
    model.fit(matrix, labels)
    weights = model.coef_.T
    if len(model.classes_) == 2:  # scikit-learn then keeps only the second label's weights
        weights = np.hstack([np.zeros_like(weights), weights])
    return Classifier(model.classes_.tolist(), vectorizer.vocabulary_, weights, fingerprint(task))


def save(model: Classifier, task: str) -> None:
    np.savez_compressed(
        WEIGHTS / f"{task}.npz",
        labels=model.labels,
        features="\n".join(sorted(model.rows, key=model.rows.__getitem__)).encode(),
        weights=model.weights.round(2).astype(np.float16),  # rounded, they pack to half the size
        fingerprint=model.fingerprint,
    )


def measure(task: str) -> None:
    labelled = examples(task)
    model = fit(task, [example for at, example in enumerate(labelled) if at % _HELD_OUT])
    for language, korean in (("Korean", True), ("English", False)):
        right = [
            next(iter(model.chances(_features(task, message)))) == label
            for label, message in labelled[::_HELD_OUT]
            if is_korean(message) == korean
        ]
        print(f"{task}: {sum(right) / len(right):.0%} of {len(right)} held-out {language} examples right")


def fingerprint(task: str) -> str:
    """Changes with the examples, the code of the features, or any vocabulary that the features depend on."""
    labelled = examples(task)
    code = inspect.getsource(inspect.getmodule(features) or features).split()
    groups = ("color", "goods", "anchors", "respell", "spellcheck", "spellcheck_ko", *_CUES.get(task, ()))
    # Likenesses differ in their last digits between machines, so the sample keeps only the features' names.
    sample = [sorted(_features(task, message)) for _, message in labelled[::_SAMPLED]]
    return sha256(repr((labelled, code, [table(g) for g in groups], sample)).encode()).hexdigest()


def _features(task: str, message: str) -> dict[str, float]:
    """What the task's classifier is given when the model runs."""
    scope = whole_of(Text(message))
    if task == "reasons":
        signs = find_signs(scope, supposed=False)
        return features(*view(signs.words), signs.hints)
    return features(*view(scope), topic_hints(scope) if task == "topics" else ())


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
            save(fit(name, examples(name)), name)
            print(f"{name}: trained")
