import pytest

from haru.models import pacing
from haru.settings import Settings
from tests.standin import GeminiStandIn, OpenAIStandIn


@pytest.fixture(scope="package")
def _gemini_server():
    with GeminiStandIn() as server:
        yield server


@pytest.fixture
def gemini(_gemini_server):
    """One address for all the tests, so that its clients are built once."""
    player, keys = _gemini_server.player, set(_gemini_server.keys)
    yield _gemini_server
    _gemini_server.reset()
    _gemini_server.player, _gemini_server.keys = player, keys


@pytest.fixture
def openai():
    with OpenAIStandIn() as server:
        yield server


@pytest.fixture(autouse=True)
def slept(monkeypatch):
    """The waits that were asked for. None of them takes any time."""
    seconds = []
    monkeypatch.setattr(pacing, "sleep", seconds.append)
    monkeypatch.setattr(pacing, "_limiters", {})
    return seconds


def settings_for(server, **variables):
    return Settings.model_validate(server.environment | variables)


def point_at(server, monkeypatch, **variables):
    for name, value in (server.environment | variables).items():
        monkeypatch.setenv(name, value)
