import subprocess
import sys
from pathlib import Path

import pytest

from haru.models.choice import ModelName, choose_model, name_model
from haru.models.cost import cost
from haru.models.failures import ModelFailure
from haru.settings import Settings
from tests.models.conftest import settings_for
from tests.standin.gemini import KEY

SERVER = {"HARU_OPENAI_BASE_URL": "http://127.0.0.1:9/v1", "HARU_OPENAI_MODEL": "local"}


@pytest.mark.parametrize(
    ("variables", "kind", "key", "named"),
    [
        ({}, None, None, ModelName("offline", "offline")),
        ({}, None, "  ", ModelName("offline", "offline")),
        ({}, None, "pasted", ModelName("gemini", "gemini-3.8-flash")),
        ({}, "offline", "pasted", ModelName("offline", "offline")),
        ({"GOOGLE_API_KEY": "k", "GEMINI_MODEL": "other"}, None, None, ModelName("gemini", "other")),
        ({"GOOGLE_API_KEY": "k", "HARU_MODEL": "offline"}, None, None, ModelName("offline", "offline")),
        (SERVER, None, None, ModelName("openai", "local", custom_endpoint=True)),
        (SERVER, None, "pasted", ModelName("gemini", "gemini-3.8-flash")),
    ],
)
def test_which_model_is_named(variables, kind, key, named):
    assert name_model(Settings.model_validate(variables), kind, key) == named


def test_naming_a_model_loads_no_client():
    code = (
        "import sys; from haru.models.choice import name_model; from haru.settings import Settings;"
        "name_model(Settings(), 'gemini');"
        "print([m for m in sys.modules if m.startswith(('langchain', 'google.genai', 'openai'))])"
    )
    root = Path(__file__).parents[2]
    assert subprocess.check_output([sys.executable, "-c", code], cwd=root, text=True).strip() == "[]"


def test_the_same_choice_is_built_once(gemini):
    model = choose_model(settings_for(gemini))
    assert choose_model(settings_for(gemini)) is model
    assert (model.kind, model.embedding_name, model.custom_endpoint) == ("gemini", "gemini-embedding-2", True)


def test_a_pasted_key_serves_its_visitor_alone(gemini):
    gemini.keys.add("visitors-key")
    choose_model(settings_for(gemini), key=" visitors-key\n").chat.invoke("안녕하세요")
    choose_model(settings_for(gemini)).chat.invoke("안녕하세요")
    assert [request.headers["x-goog-api-key"] for request in gemini.requests] == ["visitors-key", KEY]


def test_no_repr_or_dump_shows_a_key(gemini, openai):
    settings = settings_for(gemini, **openai.environment, HARU_OPENAI_API_KEY=KEY)
    for kind in ("gemini", "openai"):
        model = choose_model(settings, kind)
        chat = model.chat
        assert KEY not in repr([model, chat, chat.service, chat.to_json(), chat.model_dump()])


@pytest.mark.parametrize(
    ("kind", "setting"), [("gemini", "GOOGLE_API_KEY"), ("openai", "HARU_OPENAI_BASE_URL")]
)
def test_a_model_that_is_not_set_up_names_the_setting(kind, setting):
    with pytest.raises(ModelFailure, match=setting):
        choose_model(Settings(), kind)


def test_cost_needs_both_prices_and_counted_tokens():
    priced = Settings(price_input=0.5, price_output=3)
    assert cost(priced, (10_000, 1_000)) == pytest.approx(0.008)
    assert cost(priced, None) is None
    assert cost(Settings(price_input=0.5), (10_000, 1_000)) is None
