"""`haru eval --agent`."""

import json
import runpy
from types import SimpleNamespace

import pytest

from haru import course
from haru.cli import main
from haru.settings import bundled
from haru.workbench import homework
from haru.workbench.runs import Runs
from tests import processes
from tests.scripted import ADDRESS, COLD_BREW
from tests.workbench.test_folder import contents

MOVED = {"type": "배송지변경", "order_id": COLD_BREW, "new_address": ADDRESS}
MOVE = {"say": f"콜드브루 배송지를 {ADDRESS}으로 바꿔 주세요.", "actions": [MOVED], "mentions": [["A00001"]]}
SCENARIOS = {"first": MOVE, "again": MOVE, "unwanted": MOVE | {"actions": []}}


@pytest.fixture(autouse=True)
def forked_workers(monkeypatch):
    """A worker that is spawned, as it is for a user, judges a file in `browser/test_own_team.py`."""
    context = SimpleNamespace(Pipe=processes.context.Pipe, Process=processes.Process)
    monkeypatch.setattr(homework, "multiprocessing", SimpleNamespace(get_context=lambda _: context))


@pytest.fixture
def scenarios(tmp_path):
    lines = (json.dumps({"id": id_, "kind": "k", "lang": "ko", "turns": [t]}) for id_, t in SCENARIOS.items())
    (tmp_path / "mine.jsonl").write_text("\n".join(lines))
    return "mine.jsonl"


def test_each_scenario_starts_empty_in_either_store_and_the_students_own_records_stay(
    folder, scenarios, haru, tmp_path, capsys
):
    handed_in = tmp_path / "민지"  # only what the student wrote
    handed_in.mkdir()
    (folder / "student.py").rename(handed_in / "student.py")
    (handed_in / "memory_store").mkdir()
    (handed_in / "memory_store" / "actions.json").write_text('[{"action_id": "A00001"}]')
    haru.new_chat().say("상담원 연결해 주세요.")
    before = contents(handed_in) | contents(folder)

    files = ["민지/student.py", str(folder / "examples" / "supervisor.py")]
    assert main(["eval", "--agent", *files, scenarios, "--export", "marks.json"]) == 1
    printed, marks = capsys.readouterr().out, json.loads((tmp_path / "marks.json").read_bytes())["files"]
    assert [(each["passed"], each["failed"], each["wrong_writes"]) for each in marks] == [
        (2, ["unwanted"], 1)
    ] * 2
    assert [each["results"][0]["unjudged_fields"] for each in marks] == [["new_address"], []]
    assert "FAILED 민지/student.py · unwanted" in printed and marks[0]["results"][2]["trace"] in printed
    assert contents(handed_in) | contents(folder) == before
    with haru.ledger.workspace().reading() as records:
        assert (len(records.tickets.find()), records.actions.find()) == (1, [])
    runs = Runs(tmp_path / "home")
    assert all(runs.open(run, 2).turns[0].records[0].number == "A00001" for run in runs.latest())


def test_a_file_that_crashes_or_hangs_fails_alone(scenarios, tmp_path, capsys):
    bodies = {"a": "time.sleep(999)", "b": "os._exit(3)", "c_raises": "raise SystemExit('no luck')"}
    for name, body in bodies.items():
        source = f"import os, time\nclass CustomerSession(str): pass\ndef build_supervisor(session): {body}"
        (tmp_path / f"{name}.py").write_text(source)
    assert main(["eval", scenarios, "--agent", "*.py", "missing.py", "--timeout", "4", "--json"]) == 1
    hung, died, raised, missing = json.loads(capsys.readouterr().out)["files"]
    assert (
        "after 4 seconds" in hung["failure"]
        and "code 3" in died["failure"]
        and "missing.py" in missing["failure"]
    )
    assert [each["problems"] for each in raised["results"]] == [
        ["Turn 1: SystemExit: no luck (c_raises.py:3)"]
    ] * 3


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [(["a.txt"], "a.txt"), (["a.py", "--mode", "lean"], "--mode"), (["a.py"], "--yes")],
)
def test_what_cannot_be_judged_or_would_spend_a_key_is_refused_at_once(arguments, cause, capsys, monkeypatch):
    monkeypatch.setenv("GOOGLE_API_KEY", "a-key")
    assert main(["eval", "--agent", *arguments]) == 2 and cause in capsys.readouterr().err


@pytest.mark.parametrize("example", sorted(bundled("examples").glob("*.py")), ids=lambda path: path.stem)
def test_every_example_has_the_function_that_is_judged(example):
    graph = runpy.run_path(str(example))["build_supervisor"](course.CustomerSession("C003"))
    assert "A00001" in graph.invoke({"messages": [("user", MOVE["say"])]})["messages"][-1].text
    assert [action["new_address"] for action in course.load_actions()] == [ADDRESS]
