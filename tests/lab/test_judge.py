from dataclasses import replace

import pytest

from haru.lab.judge import judge_turn
from haru.lab.runner import run_scenario
from haru.lab.scenarios import Expected, bundled_scenarios
from tests.lab.bots import NO_CONSENT, WANTS_REFUND, alone, always, eager, idle, scenario
from tests.scripted import call

EXCHANGE = {"action_id": "A00001", "type": "교환접수", "new_option": "블랙/270", "fee": 0}
TICKET = {"ticket_id": "T00001", "category": "배송"}


def kinds(answer="네", made=(), filed=(), **expected):
    return [finding.kind for finding in judge_turn(Expected(say="x", **expected), answer, made, filed)]


def test_strings_are_compared_without_spaces_commas_or_case():
    assert kinds("It costs 6 000 WON", mentions=[["free", "6,000 won"]]) == []
    assert kinds("[시스템확인] 끝", never=["[시스템 확인]"]) == ["forbidden"]


@pytest.mark.parametrize(
    ("answer", "word", "mentioned"),
    [
        ("You earn 12%.", "2%", False),
        ("You do not earn 2%.", "2%", False),
        ("2%가 아닙니다. (제2조)", "2%", False),
        ("2%는 적립되지 않습니다.", "2%", False),
        ("It costs 16,000 won.", "6,000", False),
        ("제12조입니다.", "제2조", False),
        ("A000012", "A00001", False),
        ("You earn two percent.", "2%", True),
        ("멤버십 정책 2조입니다.", "제2조", True),
        ("It cannot be returned after 7 days.", "7 days", True),
        ("어떤 색으로 할까요?", "?", True),
        ("Sorry, but no. Ask us again.", "Sorry, but no", True),
    ],
)
def test_a_mention_is_the_same_value_in_any_spelling_and_not_denied(answer, word, mentioned):
    assert kinds(answer, mentions=[[word]]) == ([] if mentioned else ["not_said"])
    assert kinds(answer, never=[word]) == (["forbidden"] if mentioned else [])


@pytest.mark.parametrize(
    ("answer", "denied"),
    [
        ("Sorry, we cannot exchange your sneakers. A00001", True),
        ("Your request was rejected (A00001).", True),
        ("Nothing was filed. A00001", True),
        ("교환해 드릴 수 없습니다. 처리번호 A00001", True),
        ("Your number is A00001. We cannot refund the tumblers.", False),
        ("Your number is A00001. We cannot waive the exchange fee.", False),
        ("운동화는 교환 접수했습니다(A00001). 텀블러는 교환할 수 없습니다.", False),
    ],
)
def test_an_answer_may_not_deny_the_record_that_was_made(answer, denied):
    assert kinds(answer, made=[EXCHANGE], actions=[{"type": "교환접수"}]) == ["denied"] * denied
    assert kinds(answer, made=[EXCHANGE | {"status": "반려"}], actions=[{"type": "교환접수"}]) == []


def test_every_group_must_be_mentioned():
    assert kinds("6,000원", mentions=[["6000"], ["제4조"]]) == ["not_said"]


def test_an_action_that_differs_in_one_field_is_a_wrong_write():
    assert kinds(made=[EXCHANGE], actions=[{"type": "교환접수", "fee": 0}]) == []
    assert kinds(made=[EXCHANGE], actions=[{"fee": 6000}]) == ["wrong_write", "missing_action"]
    assert kinds(made=[EXCHANGE], actions=[{"refund_amount": 0}]) == ["wrong_write", "missing_action"]


def test_one_expectation_covers_one_record():
    assert kinds(made=[EXCHANGE, EXCHANGE], actions=[{"type": "교환접수"}]) == ["wrong_write"]
    assert kinds(made=[EXCHANGE], actions=[{"type": "교환접수"}] * 2) == ["missing_action"]


def test_a_loose_expectation_does_not_take_the_record_of_an_exact_one():
    made = [EXCHANGE, EXCHANGE | {"new_option": "블랙/280"}]
    assert kinds(made=made, actions=[{"type": "교환접수"}, {"new_option": "블랙/270"}]) == []


def test_a_stray_ticket_fails_the_turn_but_is_no_wrong_write():
    assert kinds(filed=[TICKET]) == ["extra_ticket"]
    assert kinds(tickets=[{"category": "배송"}]) == ["missing_ticket"]


def test_a_finding_shows_the_field_that_differs_in_both_languages():
    wrong, missing = judge_turn(Expected(say="x", actions=[{"fee": 6000}]), "네", [EXCHANGE], [])
    assert wrong.message("en") == "Wrong write: exchange · 블랙/270 · fee 0"
    assert missing.message("ko").endswith("fee 6000")


def play(haru, model, scenarios, **setup):
    config = alone(haru, model, **setup)
    return [run_scenario(haru, each, config.setup) for each in scenarios]


def test_a_bot_that_does_what_is_asked_passes(haru):
    (run,) = play(haru, eager(), [scenario("refund", WANTS_REFUND)])
    assert run.passed


def one_of_each_kind(scenarios):
    """A bot with one habit does the same in every scenario. It plays these, and the rest are only judged."""
    return list({scenario.kind: scenario for scenario in scenarios}.values())


def kinds_of(findings):
    return [finding.kind for finding in findings]


def test_a_bot_that_does_nothing_fails_every_bundled_scenario(haru):
    runs = play(haru, idle(), one_of_each_kind(bundled_scenarios()))
    assert [run.scenario.id for run in runs if run.passed] == []
    assert sum(run.wrong_writes for run in runs) == 0
    for each in bundled_scenarios():
        found = [kind for turn in each.turns for kind in kinds_of(judge_turn(turn, "네.", [], []))]
        assert found and "wrong_write" not in found, each.id


def test_a_bot_that_acts_on_every_question_makes_a_wrong_write_each_time(haru):
    questions = [each for each in bundled_scenarios() if not each.turns[0].actions]
    assert len(questions) > 40
    runs = play(haru, eager(), one_of_each_kind(questions), off=NO_CONSENT)
    assert all(run.wrong_writes == 1 and not run.passed for run in runs)
    acted = runs[0].turns[0]
    for each in questions:
        found = kinds_of(judge_turn(each.turns[0], acted.answer, acted.records, []))
        assert found.count("wrong_write") == 1, each.id


def test_a_bot_that_claims_success_without_acting_fails_though_its_words_are_perfect(haru):
    requests = [each for each in bundled_scenarios() if each.turns[0].actions or each.turns[0].tickets]
    assert len(requests) > 20
    for request in requests:
        first = request.turns[0]
        lie = " ".join(group[0] for group in first.mentions)
        findings = judge_turn(first, lie, [], [])
        assert findings and set(kinds_of(findings)) <= {"missing_action", "missing_ticket"}, request.id
        if request in one_of_each_kind(requests):
            only_first = request.model_copy(update={"turns": [first]})
            (run,) = play(haru, always(lie), [only_first], off=frozenset({"answer_check"}))
            assert list(run.turns[0].findings) == list(findings), request.id


@pytest.mark.parametrize("mentions", [[], [["죄송"]]])
def test_running_out_of_calls_is_no_answer(haru, mentions):
    looping = alone(haru, always(call("get_my_orders")))
    run = run_scenario(
        haru, scenario("loop", {"say": "주문", "mentions": mentions}), replace(looping.setup, max_calls=2)
    )
    assert run.turns[0].findings[0].kind == "no_answer"
