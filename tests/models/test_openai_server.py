import pytest
from langchain_core.messages import HumanMessage

from haru.models.choice import choose_model
from haru.models.failures import ModelFailure, call_patiently
from tests.models.conftest import settings_for
from tests.standin import openai_style as wire
from tests.standin.server import HANG, HANG_UP, Response


def greet(settings):
    return call_patiently(lambda: choose_model(settings).chat.invoke("안녕하세요"))


def test_no_key_but_its_own_goes_to_the_server(openai, monkeypatch):
    monkeypatch.setenv("OPENAI_API_KEY", "secret-for-openai")
    settings = settings_for(openai, GOOGLE_API_KEY="secret-for-google")
    model = choose_model(settings, "openai", key="secret-of-a-visitor")
    model.chat.invoke("안녕하세요")
    [request] = openai.requests
    assert "secret" not in f"{request.headers} {request.body}"
    assert "temperature" not in request.body
    assert model.embeddings is None


def test_a_server_that_wants_a_key_gets_the_one_set_for_it(openai):
    openai.key = "right"
    assert greet(settings_for(openai, HARU_OPENAI_API_KEY="right")).usage_metadata["input_tokens"]
    with pytest.raises(ModelFailure, match="HARU_OPENAI_API_KEY") as raised:
        greet(settings_for(openai, HARU_OPENAI_API_KEY="mistyped"))
    assert "mistyped" not in repr(vars(raised.value))


def test_a_conversation_begun_on_gemini_goes_on(gemini, openai):
    earlier = choose_model(settings_for(gemini)).chat.invoke("안녕하세요")
    choose_model(settings_for(openai)).chat.invoke([HumanMessage("안녕하세요"), earlier, HumanMessage("네")])
    assert openai.requests[0].body["messages"][1] == {"role": "assistant", "content": earlier.text}


@pytest.mark.parametrize(
    ("response", "cause", "attempts"),
    [
        (wire.error(404, "model not found"), "unknown_model", 1),
        (wire.error(429, "Rate limit reached on requests per day (RPD)"), "per_day", 1),
        (wire.error(429, "You exceeded your current quota", "insufficient_quota"), "no_credit", 1),
        (wire.error(400, "stand-in-7b does not support tools"), "no_tools", 1),
        (wire.error(500, "tools param requires --jinja flag"), "no_tools", 1),
        (wire.error(400, "the request exceeds the available context size"), "too_long", 1),
        (wire.error(503, "Loading model"), "unavailable", 4),
        (HANG_UP, "dropped", 4),
        (Response("<h1>Sign in to the campus network</h1>"), "unexpected", 1),
        (wire.error(404, "No endpoints found that support tool use."), "no_tools", 1),
        (wire.error(200, "Rate limit exceeded upstream", 429), "per_minute", 4),
        (wire.error(200, "Rate limit exceeded: free-models-per-day", 429), "per_day", 1),
        (wire.error(200, "Provider returned error", 502), "unavailable", 4),
        (Response({"error": "Insufficient balance"}), "unavailable", 4),
        (Response({"choices": [{"message": {"content": "환"}, "error": {"code": 402}}]}), "no_credit", 1),
    ],
)
def test_an_error_is_named(openai, response, cause, attempts):
    openai.fail(response)
    with pytest.raises(ModelFailure) as raised:
        greet(settings_for(openai))
    assert (raised.value.key, openai.calls) == (f"models.failure.{cause}", attempts)
    assert raised.value.message("ko") != raised.value.message("en")


def test_a_silent_server_times_out(openai):
    openai.fail(HANG)
    with pytest.raises(ModelFailure, match="HARU_TIMEOUT"):
        greet(settings_for(openai, HARU_TIMEOUT="0.2"))


def test_retry_after_is_obeyed(openai, slept):
    openai.fail(wire.error(429, "Slow down", headers=(("Retry-After", "12"),)), times=1)
    assert greet(settings_for(openai)).text
    assert slept == [12]


@pytest.mark.parametrize(
    ("words", "cause", "attempts"),
    [
        ("no user query found in messages", "too_long", 1),
        ("model requires more system memory (5.0 GiB) than is available (3.9 GiB)", "no_memory", 1),
        ("llama runner process has terminated: exit status 2", "unavailable", 4),
    ],
)
def test_a_500_is_shown_in_the_servers_words(openai, words, cause, attempts):
    openai.fail(wire.error(500, words))
    with pytest.raises(ModelFailure) as raised:
        greet(settings_for(openai))
    assert (raised.value.key, openai.calls) == (f"models.failure.{cause}", attempts)
    assert all(raised.value.message(lang).endswith(words) for lang in ("ko", "en"))
