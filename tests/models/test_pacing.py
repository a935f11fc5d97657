from concurrent.futures import ThreadPoolExecutor

import pytest

from haru.models import pacing
from haru.models.choice import choose_model
from haru.models.failures import ModelFailure
from haru.trace import ModelCall, Trace, Wait
from tests.models.conftest import settings_for


@pytest.fixture(autouse=True)
def clock(monkeypatch):
    now = [1000.0]
    monkeypatch.setattr(pacing, "monotonic", lambda: now[0])
    return now


def test_a_request_waits_until_an_earlier_one_is_a_minute_old(clock):
    limiter = pacing.Limiter(per_minute=2)
    waits = []
    for _ in range(4):
        waits.append(limiter.reserve())
        clock[0] += 10
    assert waits == [0, 0, 40, 40]


def test_less_than_one_a_minute_spaces_requests_further():
    limiter = pacing.Limiter(per_minute=0.5)
    assert [limiter.reserve() for _ in range(3)] == [0, 120, None]


def test_a_crowd_shares_one_allowance():
    with ThreadPoolExecutor(30) as pool:
        waits = list(pool.map(lambda _: pacing.limiter_for("here", "key", 10).reserve(), range(30)))
    assert [waits.count(seconds) for seconds in (0, 60, None)] == [10, 10, 10]


def test_chat_and_embeddings_on_one_key_queue_together_and_another_key_does_not(gemini):
    gemini.keys.add("visitors-key")
    settings = settings_for(gemini, HARU_REQUESTS_PER_MINUTE="1")
    trace = Trace()
    with trace.span(ModelCall()):
        choose_model(settings).chat.invoke("안녕하세요")
        choose_model(settings, key="visitors-key").chat.invoke("안녕하세요")
        assert not trace.of(Wait)
        choose_model(settings).embeddings.embed_query("교환")
    assert [(wait.cause, wait.seconds) for wait in trace.of(Wait)] == [("pacing", 60)]
    with pytest.raises(ModelFailure, match="Too many requests are waiting"):
        choose_model(settings).chat.invoke("안녕하세요")
    assert len(gemini.requests) == 3
