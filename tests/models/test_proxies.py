"""A proxy in the environment is for other machines."""

import importlib.util

import pytest

from haru.models.choice import choose_model
from haru.models.failures import ModelFailure
from haru.models.service import Service
from tests.models.conftest import settings_for
from tests.standin import GeminiStandIn, OpenAIStandIn


@pytest.fixture(autouse=True)
def no_exceptions(monkeypatch):
    for name in ("no_proxy", "http_proxy", "https_proxy", "all_proxy"):
        monkeypatch.delenv(name, raising=False)
        monkeypatch.delenv(name.upper(), raising=False)


@pytest.mark.parametrize("stand_in", [GeminiStandIn, OpenAIStandIn])
@pytest.mark.parametrize(
    ("name", "scheme"), [("HTTP_PROXY", "http"), ("OPENAI_PROXY", "http"), ("ALL_PROXY", "socks5")]
)
def test_a_server_on_this_machine_is_reached_directly(monkeypatch, stand_in, name, scheme):
    with stand_in() as server, stand_in() as proxy:
        monkeypatch.setenv(name, proxy.url.replace("http", scheme))
        model = choose_model(settings_for(server))
        assert model.chat.invoke("안녕하세요").text
        assert not model.embeddings or model.embeddings.embed_query("교환")
    assert not proxy.requests


@pytest.mark.parametrize("kind", ["gemini", "openai"])
@pytest.mark.parametrize("scheme", ["socks", "socks5"])
def test_a_proxy_that_cannot_be_used_is_named_before_any_request(monkeypatch, openai, kind, scheme):
    if scheme == "socks5" and importlib.util.find_spec("socksio"):
        pytest.skip("with socksio, this proxy can be used")
    monkeypatch.setenv("ALL_PROXY", openai.url.replace("http", scheme))
    settings = settings_for(openai, GOOGLE_API_KEY="unused", HARU_OPENAI_BASE_URL="http://models.invalid/v1")
    with pytest.raises(ModelFailure, match="ALL_PROXY"):
        choose_model(settings, kind)


def test_which_addresses_are_this_machines():
    local = ["localhost:11434", "LOCALHOST", "llm.localhost", "127.0.0.2", "[::1]:8080", "0.0.0.0:8000"]
    others = ["192.0.2.1", "localhost.invalid", "notlocalhost"]
    assert [h for h in local + others if Service(f"http://{h}/v1", "", "", "", "", 1, None).is_local] == local
