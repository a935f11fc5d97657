import csv
import io
import json
import threading

import pytest

from haru.lab import background
from haru.lab.background import latest_batch, start_batch
from haru.lab.batch import Batch, Config, Plan
from haru.lab.export import as_csv, as_json
from haru.lab.routes import Outcome, Stop, flows
from haru.lab.runner import Run
from haru.lab.scores import differences, pass_curve, pass_k, score
from haru.wiring import Setup
from haru.wording import HaruError
from tests.lab.bots import NO_CONSENT, REFUND, WANTS_REFUND, alone, always, eager, idle, scenario
from tests.scripted import call, scripted
from tests.waiting import wait_until

REFUNDING = scenario("refund", WANTS_REFUND)


@pytest.fixture(autouse=True)
def no_batches(monkeypatch):
    monkeypatch.setattr(background, "_latest", {})


def played(haru, scenarios, *configs, runs=1):
    batch = Batch(haru, Plan(scenarios, configs, runs))
    batch.play()
    return batch


def held(gate):
    """A bot that answers only once the gate is open."""
    return always(lambda _: gate.wait(60) and "네.")


def test_every_run_starts_from_empty_records_and_leaves_nothing_behind(haru, workspace):
    batch = played(haru, [REFUNDING], alone(haru, eager()), runs=3)
    runs = batch.results()["refund"]
    assert [run.turns[0].records[0]["action_id"] for run in runs] == ["A00001"] * 3
    assert runs[0].turns[0].turn().trace.model_calls == runs[0].calls == 2
    assert haru.ledger.unused("scratch", -1) == []
    assert workspace.revision() == 0


def test_pass_k_is_the_chance_that_k_runs_all_pass(haru):
    assert [pass_k(3, 4, k) for k in (1, 2, 3, 4)] == [0.75, 0.5, 0.25, 0]
    sometimes = scripted("하루", "하루", "하루", "네", "하루", "하루")
    greeting = {"say": "안녕", "mentions": [["하루"]]}
    batch = played(haru, [scenario("a", greeting), scenario("b", greeting)], alone(haru, sometimes), runs=3)
    assert pass_curve(batch.results()) == pytest.approx([5 / 6, 2 / 3, 1 / 2])


def test_two_configurations_are_compared_scenario_by_scenario(haru):
    batch = played(
        haru, [REFUNDING, scenario("greeting")], alone(haru, eager(), off=NO_CONSENT), alone(haru, idle())
    )
    found = differences(batch.results(0), batch.results(1))
    assert [(id_, one.passed, other.passed) for id_, one, other in found] == [
        ("refund", 1, 0),
        ("greeting", 0, 1),
    ]
    assert [score(batch.results(place)).wrong_writes for place in (0, 1)] == [1, 0]


def test_the_same_design_in_both_slots_gains_nothing_from_going_second(haru, monkeypatch):
    met = set()

    def slow_the_first_time(haru, played, setup):
        seconds = 1 if played.id in met else 9
        met.add(played.id)
        return Run(played, (), seconds)

    monkeypatch.setattr("haru.lab.batch.run_scenario", slow_the_first_time)
    batch = played(haru, [scenario(id_) for id_ in "abc"], *[Config.of(haru, Setup(), "course")] * 2)
    assert [score(batch.results(place)).median_seconds for place in (0, 1)] == [1, 1]
    rows = csv.DictReader(io.StringIO(as_csv(batch, "en").decode("utf-8-sig")))
    assert [row["slot"] for row in rows] == list("AAABBB")


def test_a_language_model_is_never_rehearsed_and_the_slots_take_turns_to_go_first(haru):
    order = []
    configs = [alone(haru, always(lambda _, slot=slot: order.append(slot) or "네.")) for slot in "AB"]
    played(haru, [scenario("a"), scenario("b")], *configs, runs=2)
    assert "".join(order) == "ABBABAAB"


def test_different_routes_flow_into_one_outcome(haru):
    act = (call("ask_action_agent", situation="환불"), REFUND, "접수", "처리번호는 A00001입니다.")
    model = scripted(*act, call("ask_order_agent", request="운동화"), "있음", *act)
    batch = played(haru, [REFUNDING], Config.of(haru, Setup(model=model), "course"), runs=2)
    start, refunded = Stop(0, "supervisor"), Outcome(("환불요청",), right=True)
    assert flows(batch.results()["refund"], 0, "supervisor") == {
        (start, Stop(1, "action")): 1,
        (Stop(1, "action"), refunded): 1,
        (start, Stop(1, "order")): 1,
        (Stop(1, "order"), Stop(2, "action")): 1,
        (Stop(2, "action"), refunded): 1,
    }


def test_a_meter_that_refuses_ends_the_batch_with_its_reason(haru):
    allowed = [1, 2]

    def quota():
        if not allowed:
            raise HaruError("lab.busy")
        allowed.pop()

    batch = played(haru, [scenario()], alone(haru, idle(), quota=quota), runs=5)
    assert (batch.done, batch.failure.key, batch.running) == (2, "lab.busy", False)
    assert haru.ledger.unused("scratch", -1) == []


def test_an_unknown_customer_is_found_before_any_call(haru):
    with pytest.raises(HaruError, match="C999"):
        Batch(haru, Plan([scenario(), scenario("b", customer="C999")], [alone(haru, idle())]))


def test_a_scenario_is_played_as_its_own_customer(haru):
    ticket = always(
        lambda seen: call("create_ticket", category="기타", summary="문의") if len(seen) < 3 else "네"
    )
    theirs = scenario("a", {"say": "문의", "tickets": [{"customer_id": "C001"}]}, customer="c001")
    assert score(played(haru, [theirs], alone(haru, ticket)).results()).passed == 1


def test_stopping_makes_no_further_call_and_drops_the_unfinished_run(haru):
    gate = threading.Event()
    model = held(gate)
    two_turns = scenario("a", {"say": "하나"}, {"say": "둘"})
    batch = start_batch(haru, "me", Plan([two_turns], [alone(haru, model)], runs=50))
    wait_until(lambda: model.chat.seen)
    batch.stop()
    gate.set()
    wait_until(lambda: not batch.running)
    assert (len(model.chat.seen), batch.done, batch.failure) == (1, 0, None)


def test_a_visitor_has_one_batch_at_a_time_and_sees_no_other(haru):
    gate = threading.Event()
    plan = Plan([scenario()], [alone(haru, held(gate))])
    batch = start_batch(haru, "me", plan)
    with pytest.raises(HaruError, match="still running"):
        start_batch(haru, "me", plan)
    gate.set()
    wait_until(lambda: not batch.running)
    assert (latest_batch("me"), latest_batch("you")) == (batch, None)


def test_old_results_make_room_for_new_ones(haru, monkeypatch):
    monkeypatch.setattr(background, "HELD_RUNS", 4)
    config = alone(haru, idle())
    for owner in "abc":
        start_batch(haru, owner, Plan([scenario()], [config], runs=2))
        wait_until(lambda owner=owner: not latest_batch(owner).running)
    assert [latest_batch(owner) is not None for owner in "abc"] == [False, True, True]
    with pytest.raises(HaruError, match="one batch can have"):
        start_batch(haru, "d", Plan([scenario()], [config], runs=background.MAX_RUNS + 1))


def test_exports_hold_every_run_and_no_formula(haru):
    batch = played(haru, [scenario("=1+1", {"say": "=cmd()"})], alone(haru, eager(), off=NO_CONSENT), runs=2)
    rows = list(csv.DictReader(io.StringIO(as_csv(batch, "ko").decode("utf-8-sig"))))
    assert [(row["scenario"], row["said"], row["wrong_writes"]) for row in rows] == [
        ("'=1+1", "'=cmd()", "1")
    ] * 2
    (exported,) = json.loads(as_json(batch, "en"))["configurations"]
    assert exported["pass_k"] == [0, 0]
    assert exported["results"][1]["turns"][0]["findings"][0]["kind"] == "wrong_write"
