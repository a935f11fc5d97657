import json

import pytest

from haru.cli import main
from haru.lab.scenarios import to_jsonl
from tests.lab.bots import scenario
from tests.models.conftest import point_at
from tests.standin import FIVE_TURNS, GeminiStandIn
from tests.standin.gemini import PER_DAY

RIGHT = scenario("right", {"say": "이어폰 배송 어디까지 왔어요?", "mentions": [["배송중"]]})
WRONG = scenario("wrong", {"say": "Where are my earphones?", "mentions": [["on the moon"]]}, lang="en")
WRITES = scenario("writes", {"say": "콜드브루 주문 취소해 주세요."})
LIVE = scenario("live", {"say": FIVE_TURNS[0], "mentions": [["배송중"]]})


@pytest.fixture
def evaluate(tmp_path, capsys):
    def run(scenarios, *options):
        path = tmp_path / "mine.jsonl"
        path.write_text(to_jsonl(scenarios), encoding="utf-8")
        return main(["eval", str(path), *options]), *capsys.readouterr()

    return run


@pytest.fixture
def gemini(monkeypatch):
    with GeminiStandIn() as server:
        point_at(server, monkeypatch)
        yield server


def test_under_the_threshold_it_fails_and_shows_why(evaluate):
    code, out, err = evaluate([RIGHT, WRONG])
    assert code == 1
    for shown in ("FAILED wrong", "Where are my earphones?", "in transit", "“on the moon”", "model-labelled"):
        assert shown in out
    assert "50.0% of runs were right" in err


def test_the_threshold_and_the_filters_can_be_set(evaluate):
    assert evaluate([RIGHT, WRONG], "--threshold", "0.5")[0] == 0
    assert evaluate([RIGHT, WRONG], "--lang", "ko", "--threshold", "1")[0] == 0
    code, _, err = evaluate([RIGHT], "--kind", "refund")
    assert (code, "There are: test" in err) == (2, True)


def test_one_wrong_write_fails_whatever_the_threshold(evaluate):
    code, _, err = evaluate([RIGHT, WRITES], "--threshold", "0")
    assert (code, "wrong writes: 1" in err) == (1, True)


def test_json_scores_each_mode_and_language_and_labels_simulated_variety(evaluate, tmp_path):
    options = ("--json", "--runs", "2", "--mode", "course", "--mode", "lean", "--export", "out.csv")
    data = json.loads(evaluate([RIGHT, WRONG], *options)[1])
    course, lean = data["configurations"]
    assert data["simulated_variety"]
    assert {lang: part["passed"] for lang, part in course["languages"].items()} == {"ko": 2, "en": 0}
    assert lean["score"]["calls"] < course["score"]["calls"]
    assert len((tmp_path / "out.csv").read_text(encoding="utf-8-sig").splitlines()) == 1 + 8


def test_a_key_is_not_spent_without_a_yes(evaluate, gemini):
    code, _, err = evaluate([LIVE])
    assert (code, gemini.calls) == (2, 0)
    assert "calls to a real model" in err
    code, out, _ = evaluate([LIVE], "--yes")
    assert (code, f"Calls: {gemini.calls}, tokens" in out) == (0, True)


def test_a_spent_quota_ends_the_batch_and_keeps_the_finished_runs(evaluate, gemini):
    gemini.fail(PER_DAY, skip=5)
    code, out, err = evaluate([LIVE], "--yes", "--runs", "10")
    assert (code, gemini.calls) == (2, 6)
    assert "after 1 of 10 runs" in err
    assert "quota" in err
    assert "1/1" in out


@pytest.mark.parametrize("option", ["--runs=0", "--threshold=90", "--threshold=nan", "--export=no/where.csv"])
def test_bad_options_are_refused_before_anything_runs(option, capsys):
    with pytest.raises(SystemExit, match="2"):
        main(["eval", option])
    assert "give a" in capsys.readouterr().err
