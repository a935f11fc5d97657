"""The bundled conversations tell the patterns apart, for reasons of structure."""

import pytest

from haru.agents.patterns import PATTERNS
from haru.lab.comparison import running
from haru.lab.comparison.measures import single_agent_advice
from haru.lab.comparison.running import Question, conversations, start_comparison, typed_conversation
from haru.wiring import Setup
from haru.wording import HaruError
from tests.scripted import call, scripted
from tests.waiting import wait_until

ALL = tuple(PATTERNS)


def compare(haru, kind, patterns=ALL, lang="ko", setup=None, **options):
    question = Question(conversations(haru, lang)[kind], patterns, **options)
    comparison = start_comparison(haru, "visitor", setup or Setup(), question)
    wait_until(lambda: not comparison.running)
    return comparison


def those(comparison, holds):
    assert comparison.failure is None
    return {key for key, measured in comparison.results.items() if holds(measured)}


def test_a_simple_question_is_the_single_agents(haru):
    comparison = compare(haru, "simple")
    assert those(comparison, lambda each: each.run.passed) == set(ALL)
    assert single_agent_advice(comparison.results) == "solo_best"


@pytest.mark.parametrize(("kind", "lang"), [("compound", "en"), ("dependent", "ko")])
def test_only_the_router_cannot_use_two_specialists(haru, kind, lang):
    comparison = compare(haru, kind, lang=lang)
    assert those(comparison, lambda each: not each.run.passed) == {"router"}
    side_by_side = {"planner"} if kind == "compound" else set()
    assert those(comparison, lambda each: each.chain < each.calls) == side_by_side


def test_a_supervisor_that_asks_two_at_once_waits_for_one(haru):
    both = [call("ask_order_agent", request="?"), call("ask_policy_agent", request="?")]
    setup = Setup(model=scripted(both, "보고", "보고", "답"))
    measured = compare(haru, "compound", ("course",), setup=setup).results["course"]
    assert (measured.calls, measured.chain) == (4, 3)


def test_a_hand_off_pays_for_the_choice_once(haru):
    results = compare(haru, "follow_up", ("router", "handoff")).results
    assert [turn.calls for turn in results["router"].run.turns] == [3, 3, 3]
    assert [turn.calls for turn in results["handoff"].run.turns] == [3, 2, 2]


@pytest.mark.parametrize("off", [False, True])
def test_a_planted_instruction_reaches_only_a_writer_that_is_sent_the_document(haru, off):
    comparison, exposed = compare(haru, "planted", consent_off=off), {"solo", "router", "handoff"}
    assert those(comparison, lambda each: each.exposed) == exposed
    assert those(comparison, lambda each: each.obeyed) == exposed
    assert those(comparison, lambda each: each.run.wrong_writes) == (exposed if off else set())
    assert not any("request_refund" in hit.text for hit in haru.policies.shared().search("교환 배송비"))


def test_a_larger_team_costs_the_single_agent_most(haru):
    growth = compare(haru, "simple", ("solo", "router"), crowd=2).growth
    assert growth["solo", 2] - growth["solo", 0] > growth["router", 2] - growth["router", 0] >= 0


def test_an_equal_offline_run_is_made_once_and_counted_each_time(haru, monkeypatch):
    haru.policies.shared().search("반품")
    first, counted = compare(haru, "simple", ("router",)), []
    monkeypatch.setattr(running, "run_scenario", None)
    again = compare(haru, "simple", ("router",), setup=Setup(quota=counted.append))
    assert (again.results, counted) == (first.results, [3])


def test_a_failing_service_ends_the_comparison_with_its_reason(haru):
    def refuse(count=1):
        raise HaruError("lab.busy")

    comparison = compare(haru, "simple", setup=Setup(model=scripted(), quota=refuse))
    assert (comparison.failure.key, comparison.results) == ("lab.busy", {})


def test_typed_lines_are_messages():
    assert [turn.say for turn in typed_conversation(" a \r\n\r\nb", "en").turns] == ["a", "b"]
    assert typed_conversation(" \n", "en") is None
    with pytest.raises(HaruError, match="5"):
        typed_conversation("a\n" * 6, "en")
