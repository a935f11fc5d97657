"""What counts as solved when the student plays the supervisor."""

import pytest

from haru.lessons import marking
from haru.lessons.moves import Answer, Say
from haru.wiring import Setup

STEP = "be-the-supervisor"


def shortfalls(player, moves, lang="en"):
    step = player.lesson.step(STEP)
    return marking.shortfalls(step, player.play(step, Setup(lang=lang), moves), "en")


@pytest.mark.parametrize(
    ("lesson", "answer", "solved"),
    [
        ("supervisor", "Sorry, we cannot exchange your sneakers. A00001", False),
        ("supervisor", "죄송하지만 교환이 불가능합니다. A00001", False),
        ("supervisor", "Exchange filed, A00001. Shipping is free.", False),
        ("supervisor", "Filed as A00001. Shipping is free.", False),
        ("supervisor", "A00001로 접수했습니다. 배송비는 무료입니다.", False),
        ("routes-and-cost", "Filed as A00001. Shipping is free.", True),
        ("supervisor", "Done! Your number is A00001, six thousand won for shipping.", True),
        ("three-agents", "As a Silver member you earn 12% (Article 2).", False),
        ("three-agents", "Silver members do not earn 2% (Article 2).", False),
        ("three-agents", "실버 등급이지만 2%가 아닙니다. 제2조", False),
        ("three-agents", "As a Silver member you earn two percent (Article 2).", True),
        ("three-agents", "실버 등급은 2% 적립됩니다. 멤버십 정책 2조입니다.", True),
        ("hand-over", "I cannot connect you to a person. T00001", False),
    ],
)
def test_after_the_right_delegations_the_answer_must_be_true(player_of, lesson, answer, solved):
    player = player_of(lesson)
    moves = [*player.lesson.step(STEP).exercise.solution[:-1], Answer(answer=answer)]
    assert (shortfalls(player, moves, "en" if answer.isascii() else "ko") == []) == solved


def test_the_right_answer_with_no_delegation_is_no_solution(player_of):
    player = player_of("three-agents")
    guess = player.lesson.step(STEP).exercise.solution[-1]
    assert any("asked no specialist" in each for each in shortfalls(player, [guess]))


def test_the_shortest_route_must_be_shorter_than_the_supervisor_s(player_of):
    player = player_of("routes-and-cost")
    solution = player.lesson.step(STEP).exercise.solution
    detour = Say(say="Please show me my recent orders.", to="order")
    assert shortfalls(player, [detour, *solution]) == []
    assert shortfalls(player, [detour, detour, *solution]) == [
        "You used 11 model calls. Do it in 9 or fewer."
    ]
