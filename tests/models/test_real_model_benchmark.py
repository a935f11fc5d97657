"""The benchmark's own scoring, against the stand-in."""

import json

import pytest

from benchmarks import real_model
from haru.chat.recordings import load_recording
from haru.lab.scenarios import load_scenarios
from tests.standin import FIVE_TURNS
from tests.standin.openai_style import MODEL

NEW_ADDRESS = FIVE_TURNS[3]


@pytest.fixture
def run(openai, tmp_path, capsys):
    def run_benchmark(model, *conversations):
        lines = [
            {"id": f"c{n}", "kind": "k", "lang": "ko", "turns": [t]} for n, t in enumerate(conversations)
        ]
        (tmp_path / "own.jsonl").write_text("\n".join(map(json.dumps, lines)))
        code = real_model.main([f"{openai.url}/v1", model, "--scenarios", "own.jsonl", "--recordings", "out"])
        return code, capsys.readouterr().out

    return run_benchmark


def test_each_conversation_starts_empty_and_is_judged_by_its_records(run, tmp_path):
    asked = {"say": NEW_ADDRESS, "actions": [{"action_id": "A00001", "type": "배송지변경"}]}
    code, report = run(MODEL, asked, asked, {"say": NEW_ADDRESS})
    assert code == 1
    assert "| c2 | WRONG RECORD | 1 | 0 |" in report
    assert "| All | 2 of 3 as expected | 1 | 0 |" in report
    [turn] = load_recording((tmp_path / "out" / "c0.json").read_bytes(), "c0.json").turns
    assert (turn.said, turn.model_name) == (NEW_ADDRESS, MODEL)


def test_a_failing_server_stops_the_run(run, openai):
    code, report = run("mistyped", {"say": NEW_ADDRESS}, {"say": NEW_ADDRESS})
    assert (code, openai.calls) == (2, 1)
    assert "| c0 | server failed |" in report


def test_markup_is_told_from_prose():
    markup = ["<tool_response>", '{"ok": true', '"status": "x"', "I will call get_my_orders.", "<|im_end|>"]
    prose = ['**Fee:** 6,000 won (Article 4). Say "yes": it is filed.', "Sizes < 260 and > 240."]
    assert [text for text in markup + prose if real_model.MARKUP.search(text)] == markup


def test_the_bundled_conversations_are_twelve_turns():
    assert sum(len(scenario.turns) for scenario in load_scenarios([real_model.SCENARIOS])) == 12
