"""The classifiers: their weights match their examples, and training learns what it is shown."""

import inspect
import json
import re

import pytest

from haru.models.offline.learned import TASKS, chances, classifier
from haru.models.offline.learned.features import features, view
from haru.models.offline.understand.scope import whole_of
from haru.models.offline.understand.text import Text
from haru.models.offline.vocabulary import table
from haru.settings import bundled
from training import corpus
from training.train import fingerprint, fit


def scope(message):
    return whole_of(Text(message))


@pytest.mark.parametrize("task", TASKS)
def test_the_weights_were_trained_on_the_examples_features_and_vocabulary_as_they_stand(task):
    assert classifier(task).fingerprint == fingerprint(task), "run python -m training.train"


def test_a_change_of_vocabulary_or_features_makes_the_weights_stale(monkeypatch):
    with monkeypatch.context() as patch:
        patch.setitem(table("color"), "연보라", {"ko": "연보라"})
        assert fingerprint("replies") != classifier("replies").fingerprint
    monkeypatch.setattr(inspect.getmodule(features), "_MOST_WORDS", 1)
    assert fingerprint("replies") != classifier("replies").fingerprint


@pytest.mark.parametrize("task", TASKS)
@pytest.mark.parametrize("message", ["", "😀", "뷁뛟쀍", "zzzz " * 500])
def test_any_message_gets_a_probability_for_every_label(task, message):
    found = chances(task, scope(message))
    assert set(found) == {label for label, _ in corpus.examples(task)}
    assert sum(found.values()) == pytest.approx(1, abs=1e-4)


def test_training_learns_its_examples_and_carries_them_to_new_messages():
    labelled = [("yes", f"aye aye {word}") for word in ("sir", "captain", "then")]
    labelled += [("other", f"belay that {word}") for word in ("sir", "captain", "then")]
    model = fit("replies", labelled)
    assert next(iter(model.chances(features(*view(scope("aye, skipper")), ())))) == "yes"
    assert next(iter(model.chances(features(*view(scope("belay it")), ())))) == "other"


def test_a_line_without_a_label_is_named(tmp_path, monkeypatch):
    (tmp_path / "requests.ko.txt").write_text("now 취소요\n\n환불해 주세요\n", encoding="utf-8")
    monkeypatch.setattr(corpus, "EXAMPLES", tmp_path)
    with pytest.raises(ValueError, match=r"requests\.ko\.txt, line 3"):
        corpus.examples("requests")


def test_no_scenario_sentence_is_a_training_example():
    def letters(message):
        return re.sub(r"\W", "", message.lower())

    files = bundled("data").joinpath("scenarios").rglob("*.jsonl")
    cases = [json.loads(line) for path in files for line in path.read_text(encoding="utf-8").splitlines()]
    tested = {letters(turn["say"]) for case in cases for turn in case.get("turns", ())}
    tested |= {letters(case["request"]) for case in cases if "request" in case}
    learnt = {letters(message) for task in TASKS for _, message in corpus.examples(task)}
    assert {message for message in tested & learnt if len(message) > 4} == set()  # "네" is in both
