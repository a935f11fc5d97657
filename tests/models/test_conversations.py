"""Whole conversations through the real clients."""

import json
from concurrent.futures import ThreadPoolExecutor
from itertools import cycle, islice

import pytest

from haru import course
from haru.agents.turn import REMEMBERED_TURNS
from haru.cli import main
from haru.models.choice import choose_model
from haru.wiring import Setup
from tests.models.conftest import point_at, settings_for
from tests.standin import FIVE_TURNS, ONE_SENTENCE
from tests.standin import gemini as wire
from tests.standin.script import ADDRESS, follows_script


def assert_five_turn_records(records):
    exchange, address, ticket = records
    assert (exchange["action_id"], exchange["new_option"], exchange["fee"]) == ("A00001", "블랙/270", 6000)
    assert (address["action_id"], address["new_address"]) == ("A00002", ADDRESS)
    assert (ticket["ticket_id"], ticket["category"]) == ("T00001", "계정결제")


@pytest.mark.parametrize("service", ["gemini", "openai"])
@pytest.mark.parametrize(("mode", "calls"), [("course", [4, 7, 7, 7, 4]), ("lean", [1, 3, 2, 2, 2])])
def test_five_turns(haru, request, service, mode, calls):
    server = request.getfixturevalue(service)
    chat = haru.new_chat(setup=Setup(model=choose_model(settings_for(server)), mode=mode))
    turns = [chat.say(text) for text in FIVE_TURNS]

    assert [turn.answer for turn in turns if turn.failure or not follows_script(turn.said, turn.answer)] == []
    assert_five_turn_records([made.record for turn in turns for made in turn.records])
    assert [turn.trace.model_calls for turn in turns] == calls
    assert server.calls == sum(calls)
    assert sum(turn.trace.tokens[0] for turn in turns) == sum(sent.characters // 3 for sent in server.chats)


@pytest.mark.parametrize(
    ("mode", "route", "calls"),
    [("course", ["order", "policy", "action"], 10), ("lean", ["policy", "action"], 5)],
)
def test_one_sentence(haru, gemini, mode, route, calls):
    turn = haru.new_chat(setup=Setup(model=choose_model(settings_for(gemini)), mode=mode)).say(ONE_SENTENCE)
    [made] = turn.records
    assert (made.number, made.record["reason_category"], made.record["fee"]) == ("A00001", "상품하자", 0)
    assert follows_script(ONE_SENTENCE, turn.answer)
    assert (turn.trace.route, gemini.calls) == (route, calls)


def test_five_turns_through_the_books_names(gemini, monkeypatch):
    point_at(gemini, monkeypatch)
    supervisor, history = course.build_supervisor(course.CustomerSession("C003"), verbose=False), None
    for text in FIVE_TURNS:
        answer, history = course.run_supervisor(supervisor, text, history)
        assert follows_script(text, answer), answer
    assert_five_turn_records(course.load_actions() + course.load_tickets())
    assert course.extract_text(history[-1]) == answer
    assert gemini.calls == 29


def test_five_turns_through_haru_ask(gemini, monkeypatch, capsys):
    point_at(gemini, monkeypatch)
    assert main(["ask", "--json", *FIVE_TURNS]) == 0
    turns = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
    assert_five_turn_records([record for turn in turns for record in turn["records"]])
    assert all(turn["model_kind"] == "gemini" and turn["custom_endpoint"] for turn in turns)
    assert len(gemini.requests) > gemini.calls == 29  # the rest built and searched the index


def test_haru_ask_fails_with_the_cause(gemini, monkeypatch, capsys):
    point_at(gemini, monkeypatch)
    gemini.fail(wire.PER_DAY)
    assert main(["ask", "Where is my order?"]) == 1
    assert "Today's quota" in capsys.readouterr().err


def test_visitors_at_once_each_use_their_own_key(haru, gemini):
    keys = [f"key-of-visitor-{n}" for n in range(3)]
    gemini.keys = set(keys)

    def visit(key):
        setup = Setup(model=choose_model(settings_for(gemini), key=key))
        return haru.new_chat(haru.ledger.scratch(), setup=setup).say(ONE_SENTENCE)

    with ThreadPoolExecutor(6) as pool:
        turns = list(pool.map(visit, keys * 2))
    assert [[made.number for made in turn.records] for turn in turns] == [["A00001"]] * 6
    assert sorted(sent.headers["x-goog-api-key"] for sent in gemini.chats) == sorted(keys * 20)


def test_a_long_conversation_stops_growing(haru, gemini):
    chat = haru.new_chat(setup=Setup(model=choose_model(settings_for(gemini)), mode="lean"))
    for text in islice(cycle(FIVE_TURNS), REMEMBERED_TURNS + 8):
        gemini.reset()
        assert follows_script(text, chat.say(text).answer)
    said = [content for content in gemini.chats[0].body["contents"] if content["role"] == "user"]
    assert sum("text" in content["parts"][0] for content in said) == REMEMBERED_TURNS + 1
