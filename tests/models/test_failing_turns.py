"""The service fails in the middle of a conversation."""

import json
import logging

import pytest

from haru.models.choice import choose_model
from haru.models.failures import ModelFailure
from haru.trace import ToolCall, Wait
from haru.wiring import Haru, Setup, embedder_of
from tests.models.conftest import settings_for
from tests.standin import FIVE_TURNS, ONE_SENTENCE
from tests.standin import gemini as wire
from tests.standin.script import follows_script
from tests.standin.server import HANG, is_embedding

DELIVERY, FEE, _, NEW_ADDRESS, _ = FIVE_TURNS

FAULTS = {
    "bad_key": wire.BAD_KEY,
    "unknown_model": wire.UNKNOWN_MODEL,
    "per_minute": wire.per_minute(3),
    "per_day": wire.PER_DAY,
    "unavailable": wire.OVERLOADED,
    "empty": wire.EMPTY,
    "malformed": wire.MALFORMED,
    "blocked": wire.UNSAFE,
}


@pytest.fixture
def talk(haru, gemini):
    def new_chat(mode="course", **variables):
        return haru.new_chat(setup=Setup(model=choose_model(settings_for(gemini, **variables)), mode=mode))

    return new_chat


def numbers(workspace):
    with workspace.reading() as records:
        return [a.action_id for a in records.actions.find()] + [t.ticket_id for t in records.tickets.find()]


def writes(turn):
    return [call.name for call in turn.trace.of(ToolCall) if call.writes]


def after_the_write(request):
    return request.prompt and (
        request.prompt.has("request_exchange") or request.prompt.has("ask_action_agent")
    )


@pytest.mark.parametrize("cause", FAULTS)
@pytest.mark.parametrize("good_calls", [0, 4], ids=["supervisor", "action agent"])
def test_a_failure_before_the_write_leaves_nothing_and_the_retry_works(
    talk, gemini, workspace, cause, good_calls
):
    chat = talk()
    gemini.fail(FAULTS[cause], skip=good_calls)
    failed = chat.say(NEW_ADDRESS)
    assert failed.failure_key == f"models.failure.{cause}"
    assert failed.failure in failed.answer
    assert numbers(workspace) == []

    gemini.reset()
    assert "A00001" in chat.say(NEW_ADDRESS).answer
    assert numbers(workspace) == ["A00001"]


@pytest.mark.parametrize("cause", FAULTS)
@pytest.mark.parametrize("mode", ["course", "lean"])
def test_a_failure_after_the_write_still_gives_the_receipt(talk, gemini, workspace, cause, mode):
    chat = talk(mode)
    gemini.fail(FAULTS[cause], when=after_the_write)
    failed = chat.say(ONE_SENTENCE)
    assert failed.failure_key == f"models.failure.{cause}"
    assert "A00001" in failed.answer
    assert "시스템 확인" not in failed.answer
    assert writes(failed) == ["request_exchange"]

    gemini.reset()
    assert "A00001" in chat.say(ONE_SENTENCE).answer
    assert "A00002" in chat.say(NEW_ADDRESS).answer
    assert numbers(workspace) == ["A00001", "A00002"]


def test_a_time_out_after_the_write_still_gives_the_receipt(talk, gemini, workspace):
    chat = talk(HARU_TIMEOUT="2")
    gemini.fail(HANG, times=1, when=after_the_write)
    failed = chat.say(ONE_SENTENCE)
    assert failed.failure_key == "models.failure.timeout"
    assert "A00001" in failed.answer
    assert follows_script(DELIVERY, chat.say(DELIVERY).answer)
    assert numbers(workspace) == ["A00001"]


def test_a_wait_after_the_write_is_shown_and_repeats_nothing(talk, gemini):
    gemini.fail(wire.per_minute(20), times=1, when=after_the_write)
    turn = talk().say(ONE_SENTENCE)
    assert [(wait.actor, wait.seconds) for wait in turn.trace.of(Wait)] == [("action", 21)]
    assert (turn.failure, writes(turn)) == (None, ["request_exchange"])


def test_a_spent_quota_is_not_asked_again_by_any_agent(talk, gemini):
    gemini.fail(wire.PER_DAY, skip=1)
    talk().say(ONE_SENTENCE)
    assert gemini.calls == 2


def test_one_empty_reply_is_retried_without_tools(talk, gemini):
    gemini.fail(wire.EMPTY, times=1, skip=3)
    turn = talk().say(DELIVERY)
    assert follows_script(DELIVERY, turn.answer)
    assert [bool(sent.prompt.tools) for sent in gemini.chats] == [True] * 4 + [False]


@pytest.mark.parametrize("good_calls", [0, 4], ids=["supervisor", "action agent"])
def test_one_malformed_call_is_retried_with_tools(talk, gemini, workspace, good_calls):
    gemini.fail(wire.MALFORMED, times=1, skip=good_calls)
    assert talk().say(NEW_ADDRESS).failure is None
    assert numbers(workspace) == ["A00001"]


def test_a_blocked_message_does_not_block_the_turns_after_it(talk, gemini):
    chat, words = talk(), "필터에 걸리는 말"
    gemini.fail(
        wire.PROMPT_BLOCKED, when=lambda request: words in json.dumps(request.body, ensure_ascii=False)
    )
    assert chat.say(words).failure_key == "models.failure.blocked"
    assert "A00001" in chat.say(NEW_ADDRESS).answer
    assert chat.turns()[0].said == words


@pytest.mark.parametrize("mode", ["course", "lean"])
def test_going_on_with_the_offline_model_and_back(haru, talk, gemini, workspace, mode):
    chat = talk(mode)
    gemini.fail(wire.PER_DAY, when=after_the_write)
    assert chat.say(ONE_SENTENCE).model_kind == "gemini"

    gemini.reset()
    offline = haru.chat(chat.conversation, Setup(model=choose_model(haru.settings, "offline"), mode=mode))
    turn = offline.say(NEW_ADDRESS)
    assert (turn.model_kind, turn.failure, gemini.requests) == ("offline", None, [])
    assert numbers(workspace) == ["A00001", "A00002"]
    assert follows_script(DELIVERY, chat.say(DELIVERY).answer)


@pytest.mark.parametrize("cause", ["bad_key", "unknown_model", "per_minute", "per_day", "unavailable"])
def test_embeddings_failing_in_mid_rebuild_leave_the_old_index(gemini, cause):
    app = Haru(settings_for(gemini, HARU_HOME="home"))
    index, remote = app.policies.shared(), embedder_of(choose_model(app.settings))
    before = index.search("교환 배송비", remote), index.status(remote.name)

    gemini.fail(FAULTS[cause], skip=1, when=is_embedding)
    with pytest.raises(ModelFailure) as raised:
        index.rebuild(remote=remote)
    assert raised.value.key == f"models.failure.{cause}"

    gemini.reset()
    assert (index.search("교환 배송비", remote), index.status(remote.name)) == before


@pytest.mark.parametrize("mode", ["course", "lean"])
def test_embeddings_failing_in_a_turn_end_it_and_the_next_one_works(gemini, mode):
    chat = Haru(settings_for(gemini, HARU_HOME="home", HARU_MODE=mode)).new_chat()
    gemini.fail(wire.PER_DAY, when=is_embedding)
    failed = chat.say(FEE)
    assert failed.failure_key == "models.failure.per_day"
    assert "gemini-embedding-2" in failed.answer

    gemini.reset()
    assert follows_script(FEE, chat.say(FEE).answer)


def test_a_pasted_key_reaches_no_file_log_or_trace(gemini, tmp_path, caplog, capsys):
    caplog.set_level(logging.DEBUG)
    app = Haru(settings_for(gemini, HARU_HOME="home", GOOGLE_API_KEY="the-instructors"))
    chat = app.new_chat(setup=Setup(model=choose_model(app.settings, key=wire.KEY)))
    turns = [chat.say(ONE_SENTENCE)]
    gemini.fail(wire.SUSPENDED, when=is_embedding)
    turns.append(chat.say(FEE))
    gemini.fail(wire.SUSPENDED)
    turns.append(chat.say(DELIVERY))

    assert [turn.failure_key for turn in turns] == [None, *["models.failure.forbidden"] * 2]
    assert wire.KEY not in repr([turns, chat, caplog.text, capsys.readouterr()])
    stored = b"".join(path.read_bytes() for path in tmp_path.rglob("*") if path.is_file())
    assert b"has been suspended" in stored
    assert wire.KEY.encode() not in stored
