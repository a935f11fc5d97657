"""What the real client puts on the wire."""

import json

import pytest
from langchain_core.messages import AIMessage, HumanMessage, ToolMessage, messages_from_dict, messages_to_dict
from langchain_google_genai import ChatGoogleGenerativeAI

from haru.models.choice import choose_model
from haru.models.failures import ModelFailure
from tests.models.conftest import settings_for
from tests.standin import GeminiStandIn
from tests.standin.gemini import KEY, THOUGHT_TOKENS

TOOL = {"name": "count_stock", "description": "재고", "parameters": {"type": "object", "properties": {}}}


def parallel_round(chat):
    question = HumanMessage("재고 알려 주세요")
    asked = chat.bind_tools([TOOL]).invoke([question])
    results = [ToolMessage(str(n), tool_call_id=call["id"]) for n, call in enumerate(asked.tool_calls, 5)]
    return [question, asked, *results]


def test_ids_and_signatures_go_back_even_from_stored_history(gemini):
    chat = choose_model(settings_for(gemini)).chat
    messages = parallel_round(chat)
    stored = messages_from_dict(json.loads(json.dumps(messages_to_dict(messages))))
    answer = chat.bind_tools([TOOL]).invoke(stored)

    _, calls, results = gemini.requests[-1].body["contents"]
    ids = [call["id"] for call in messages[1].tool_calls]
    assert len(ids) == 2
    assert [part["functionCall"]["id"] for part in calls["parts"]] == ids
    assert [part["functionResponse"]["id"] for part in results["parts"]] == ids
    assert "skip" not in calls["parts"][0]["thoughtSignature"]
    assert isinstance(answer.content, list)
    assert answer.text == "재고: 5개, 6개"
    assert answer.usage_metadata["output_token_details"]["reasoning"] == THOUGHT_TOKENS


def test_the_librarys_own_class_still_leaves_ids_out(gemini):
    """When this fails, `_restore_call_ids` can go."""
    chat = ChatGoogleGenerativeAI(model="gemini-3.8-flash", api_key=KEY, base_url=gemini.url, max_retries=1)
    with pytest.raises(Exception, match="with its id"):
        chat.invoke(parallel_round(chat))


def test_the_stand_in_refuses_another_calls_signature(gemini):
    chat = choose_model(settings_for(gemini)).chat
    question, asked, *results = parallel_round(chat)
    forged = messages_to_dict([asked, *results])
    forged = json.loads(json.dumps(forged).replace(asked.tool_calls[0]["id"], "another"))
    with pytest.raises(ModelFailure, match="thought_signature"):
        chat.invoke([question, *messages_from_dict(forged)])


@pytest.mark.parametrize("name", ["gemini-3.8-flash", "gemini-flash-latest"])
def test_a_call_that_code_made_is_accepted(gemini, name):
    by_code = AIMessage("", tool_calls=[{"name": "count_stock", "args": {}, "id": "by-code"}])
    chat = choose_model(settings_for(gemini, GEMINI_MODEL=name)).chat.bind_tools([TOOL])
    answer = chat.invoke([HumanMessage("재고?"), by_code, ToolMessage("3", tool_call_id="by-code")])
    assert answer.text == "재고: 3개"
    assert "temperature" not in gemini.requests[0].body["generationConfig"]


def test_the_environment_reroutes_nothing(monkeypatch):
    with GeminiStandIn() as ours, GeminiStandIn() as elsewhere:
        for name in ("GOOGLE_GENAI_USE_VERTEXAI", "LANGCHAIN_GOOGLE_USE_INTERACTIONS_API"):
            monkeypatch.setenv(name, "true")
        for name in ("GOOGLE_GEMINI_BASE_URL", "GOOGLE_VERTEX_BASE_URL", "LANGSMITH_GATEWAY"):
            monkeypatch.setenv(name, elsewhere.url)
        monkeypatch.setenv("GOOGLE_GENAI_API_VERSION", "v1")
        monkeypatch.setenv("GOOGLE_API_KEY", "someone-elses")
        model = choose_model(settings_for(ours))
        model.chat.invoke("안녕하세요")
        model.embeddings.embed_query("교환")
    assert not elsewhere.requests
    assert [request.path for request in ours.requests] == [
        "/v1beta/models/gemini-3.8-flash:generateContent",
        "/v1beta/models/gemini-embedding-2:batchEmbedContents",
    ]


@pytest.mark.parametrize(
    ("name", "texts"),
    [
        ("gemini-embedding-2", ["title: none | text: 제4조", "task: search result | query: 배송비"]),
        ("gemini-embedding-001", ["제4조", "배송비"]),
    ],
)
def test_each_embedding_model_is_told_its_task_its_own_way(gemini, name, texts):
    embeddings = choose_model(settings_for(gemini, EMBEDDING_MODEL=name)).embeddings
    vectors = [*embeddings.embed_documents(["제4조"]), embeddings.embed_query("배송비")]
    sent = [request.body["requests"][0] for request in gemini.requests]
    assert [one["content"]["parts"][0]["text"] for one in sent] == texts
    assert [one["taskType"] for one in sent] == ["RETRIEVAL_DOCUMENT", "RETRIEVAL_QUERY"]
    assert [len(vector) for vector in vectors] == [768, 768]
