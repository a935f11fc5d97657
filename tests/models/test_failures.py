"""Each way in which Gemini's service can fail, for chat and for embeddings."""

import logging
import socket
import traceback

import pytest

from haru.models.choice import choose_model
from haru.models.failures import RETRIES, ModelFailure, call_patiently
from haru.models.replies import fault_in
from haru.trace import ModelCall, Trace, Wait
from tests.models.conftest import settings_for
from tests.standin import gemini as wire
from tests.standin.server import HANG, HANG_UP, Response, is_embedding


def always(request):
    return True


@pytest.fixture(params=["chat", "query", "documents"])
def use(request):
    """One use of a model, as the agents or the index would make it."""
    return {
        "chat": lambda model: call_patiently(lambda: model.chat.invoke("안녕하세요")),
        "query": lambda model: model.embeddings.embed_query("교환"),
        "documents": lambda model: model.embeddings.embed_documents(["교환", "환불"]),
    }[request.param]


def failure_of(use, settings):
    with pytest.raises(ModelFailure) as raised:
        use(choose_model(settings))
    assert raised.value.message("ko") != raised.value.message("en")
    return raised.value


@pytest.mark.parametrize(
    ("response", "cause", "attempts"),
    [
        (wire.BAD_KEY, "bad_key", 1),
        (wire.SUSPENDED, "forbidden", 1),
        (wire.UNKNOWN_MODEL, "unknown_model", 1),
        (wire.PER_DAY, "per_day", 1),
        (wire.SPENDING_CAP, "no_credit", 1),
        (wire.NO_CREDIT, "no_credit", 1),
        (wire.per_minute(3), "per_minute", 1 + RETRIES),
        (wire.per_minute(600), "per_minute", 1),
        (wire.OVERLOADED, "unavailable", 1 + RETRIES),
        (Response("<h1>Bad Gateway</h1>", 502), "unavailable", 1 + RETRIES),
        (wire.error(504, "DEADLINE_EXCEEDED", "Deadline expired."), "timeout", 1),
        (wire.error(400, "INVALID_ARGUMENT", "exceeds the maximum number of tokens allowed"), "too_long", 1),
        (wire.error(400, "FAILED_PRECONDITION", "User location is not supported."), "refused", 1),
        (HANG_UP, "dropped", 1 + RETRIES),
        (Response("<h1>Sign in to the campus network</h1>"), "unexpected", 1),
    ],
)
def test_an_error_is_named_and_retried_only_where_that_helps(gemini, use, response, cause, attempts):
    gemini.fail(response, when=always)
    assert failure_of(use, settings_for(gemini)).key == f"models.failure.{cause}"
    assert len(gemini.requests) == attempts


def test_a_per_minute_limit_is_waited_out_as_told_and_shown(gemini, use, slept, caplog):
    gemini.fail(wire.per_minute(16), times=1, when=always)
    trace = Trace()
    with trace.span(ModelCall(actor="policy")) as call:
        assert use(choose_model(settings_for(gemini)))
    [wait] = trace.of(Wait)
    assert (wait.seconds, wait.cause, wait.parent, wait.actor) == (17, "rate_limit", call.id, "policy")
    assert slept == [17]
    assert "Trying again in 17 s" in caplog.text


def test_a_delay_rounded_down_to_nothing_is_still_waited_out(gemini, use, slept):
    gemini.fail(wire.per_minute(0), times=1, when=always)
    assert use(choose_model(settings_for(gemini)))
    assert slept == [1]


def test_an_overloaded_service_gets_longer_and_longer_pauses(gemini, use, slept):
    gemini.fail(wire.OVERLOADED, times=3, when=always)
    assert use(choose_model(settings_for(gemini)))
    assert slept == [1, 2, 4]


def test_a_retry_embeds_only_the_batch_that_failed(gemini):
    embeddings = choose_model(settings_for(gemini)).embeddings
    texts = [f"제{n}조" for n in range(70)]
    gemini.fail(wire.OVERLOADED, times=1, skip=1, when=is_embedding)
    vectors = embeddings.embed_documents(texts)
    assert [len(request.body["requests"]) for request in gemini.requests] == [50, 20, 20]
    assert vectors == embeddings.embed_documents(texts)


def test_a_silent_service_times_out(gemini, use):
    gemini.fail(HANG, when=always)
    assert "HARU_TIMEOUT" in str(failure_of(use, settings_for(gemini, HARU_TIMEOUT="0.2")))


def test_a_closed_port_is_named_without_the_password_in_its_address(gemini, use):
    with socket.socket() as unlistening:
        unlistening.bind(("127.0.0.1", 0))
        host = f"127.0.0.1:{unlistening.getsockname()[1]}"
        failure = failure_of(use, settings_for(gemini, HARU_GEMINI_BASE_URL=f"http://me:hush@{host}"))
    assert f"Could not connect to {host}." in str(failure)


@pytest.mark.parametrize("key", ["여기에_키를_입력하세요", "your key here"])
def test_a_placeholder_key_is_named_and_not_sent(gemini, use, key):
    failure = failure_of(use, settings_for(gemini, GOOGLE_API_KEY=key))
    assert failure.key == "models.failure.placeholder_key"
    assert not gemini.requests


def test_an_unknown_model_names_the_setting_at_fault(gemini):
    model = choose_model(settings_for(gemini, GEMINI_MODEL="gemini-9", EMBEDDING_MODEL="embed-9"))
    with pytest.raises(ModelFailure, match=r"gemini-9.*GEMINI_MODEL"):
        model.chat.invoke("안녕하세요")
    with pytest.raises(ModelFailure, match=r"embed-9.*EMBEDDING_MODEL"):
        model.embeddings.embed_query("교환")


def test_a_key_that_the_service_quotes_goes_no_further(gemini, use, caplog):
    caplog.set_level(logging.DEBUG)
    gemini.fail(wire.SUSPENDED, when=always)
    failure = failure_of(use, settings_for(gemini))
    assert "has been suspended" in failure.message("ko")
    assert failure.__context__ is None
    assert wire.KEY not in repr([vars(failure), traceback.format_exception(failure), caplog.text])


@pytest.mark.parametrize(
    ("response", "cause"),
    [
        (wire.EMPTY, "empty"),
        (wire.MALFORMED, "malformed"),
        (wire.UNSAFE, "blocked"),
        (wire.PROMPT_BLOCKED, "blocked"),
        (wire.CUT_OFF, "cut_off"),
        (wire.reply([{"text": "교환 배송비는 6,"}], "MAX_TOKENS"), "cut_off"),
        (wire.reply([{"text": "접수하겠습니다."}], "MALFORMED_FUNCTION_CALL"), "malformed"),
        (wire.reply([{"text": "그 방법은"}], "SAFETY"), "blocked"),
        (wire.reply([{"text": "```tool_code\nprint(default_api.get_my_orders())\n```"}]), "malformed"),
        (wire.reply([{"text": "<thought>주문을 찾자.</thought>"}]), "empty"),
    ],
)
def test_a_failure_that_looks_like_success_is_named(gemini, response, cause):
    gemini.fail(response)
    reply = choose_model(settings_for(gemini)).chat.invoke("안녕하세요")
    assert fault_in(reply).key == f"models.failure.{cause}"
