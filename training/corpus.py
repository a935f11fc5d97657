"""The labelled messages that the classifiers learn from. A line is a label, a space and a message."""

import random
import re
from pathlib import Path

EXAMPLES = Path(__file__).parent / "examples"
Example = tuple[str, str]

# A task's own lines are all about its own matter, so it also learns from some that are about others.
# Each entry gives the label that they get here, their task, their labels there, and one in how many is taken.
_BORROWED = {
    "reasons": [
        ("none", "topics", "status stock options feature mine person fault elsewhere thanks", 3),
        ("none", "replies", "yes other", 3),
    ],
    "asides": [
        ("goods", "reasons", "mind defect wrong", 2),
        ("other", "topics", "elsewhere identity", 1),
    ],
    "topics": [("elsewhere", "asides", "other", 4)],
    "afterwords": [
        ("stands", "reasons", "mind defect wrong", 8),
        ("stands", "topics", "fee timing mine status fault", 3),
    ],
    "replies": [("other", "topics", "status stock mine fee timing person elsewhere greeting review", 5)],
}
# The label of words that say nothing to the task, and so change no other label when they are added.
_NEUTRAL = {"reasons": "none", "afterwords": "stands"}


def examples(task: str) -> list[Example]:
    found = _lines(task)
    for label, source, labels, step in _BORROWED.get(task, []):
        found += [(label, message) for own, message in _lines(source) if own in labels.split()][::step]
    return found


def padded(task: str, labelled: list[Example]) -> list[Example]:
    """Each example again with a neutral one before or after it, since real messages say other things too."""
    if task not in _NEUTRAL:
        return []
    neutral = [message for label, message in labelled if label == _NEUTRAL[task]]
    pools = {korean: [m for m in neutral if is_korean(m) == korean] for korean in (True, False)}
    dice = random.Random(0)
    return [
        (label, ". ".join(dice.sample([message, dice.choice(pools[is_korean(message)])], 2)))
        for label, message in labelled
    ]


def is_korean(message: str) -> bool:
    return not re.search("[A-Za-z]{2,} [A-Za-z]{2,}", message) and bool(re.search("[ㄱ-힣]", message))


def _lines(task: str) -> list[Example]:
    found = []
    for lang in ("ko", "en"):
        content = (EXAMPLES / f"{task}.{lang}.txt").read_text(encoding="utf-8-sig")
        for number, line in enumerate(content.splitlines(), start=1):
            label, _, message = line.strip().partition(" ")
            if label and not (message and label.isascii() and label.islower()):
                raise ValueError(f"{task}.{lang}.txt, line {number}: expected a label, a space and a message")
            found += [(label, message)] * bool(label)
    return found
