"""`haru init`, the folder's index, and the server that answers for Gemini."""

import csv
import runpy
import sys

import pytest
from langchain.agents import create_agent
from langchain_chroma import Chroma
from langchain_google_genai import ChatGoogleGenerativeAI, GoogleGenerativeAIEmbeddings

from haru.cli import main
from haru.settings import Settings, bundled
from haru.workbench import index
from haru.workbench.embeddings import FolderEmbeddings
from haru.workbench.loopback import Loopback
from tests.scripted import Scripted, call


def contents(folder):
    return {path: path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def test_init_fills_the_gaps_and_overwrites_nothing(folder, capsys, monkeypatch):
    (folder / "config.py").write_text("mine")
    before = contents(folder)
    (folder / "haru_tools.py").unlink()
    monkeypatch.setenv("HARU_CALLED_FROM", str(folder))  # as run.py does
    assert main(["init", "."]) == 0
    assert contents(folder) == before and capsys.readouterr().out.count("wrote") == 1
    assert main(["init", str(folder / "config.py")]) == 2 and "Cannot write" in capsys.readouterr().err


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "cp949", "utf-16"])
def test_the_starters_tools_keep_to_the_customer_however_the_tables_are_saved(folder, monkeypatch, encoding):
    for table in folder.glob("data/*.csv"):
        table.write_text(table.read_text(encoding="utf-8-sig"), encoding=encoding, errors="replace")
    monkeypatch.syspath_prepend(folder)
    starter = runpy.run_path(str(folder / "haru_tools.py"))
    del sys.modules["config"]
    tools = starter["make_tools"](starter["CustomerSession"]("C003"))
    assert tools["get_my_orders"]()["orders"][0]["product_name"] == "콜드브루 원액 500ml 2병"
    assert not tools["get_order_status"]("HR20260720005")["ok"] and not tools["check_stock"]("우주선")["ok"]
    assert tools["check_stock"]("P001")["stock"] == tools["search_products"]("운동화")["products"][0]["stock"]
    assert [tools["create_ticket"]("기타", "도와줘요")["ticket_id"] for _ in "ab"] == ["T00001", "T00002"]


@pytest.fixture(scope="module")
def embeddings(tmp_path_factory):
    chunks = index.policy_chunks(Settings(home=tmp_path_factory.mktemp("home")))
    return FolderEmbeddings([index.passage(chunk) for chunk in chunks])


def test_the_offline_index_finds_the_article(folder, embeddings):
    store = Chroma(index.COLLECTION, embeddings, persist_directory=str(folder / "chroma_db"))
    with (bundled("data") / "retrieval_questions.csv").open(encoding="utf-8-sig") as file:
        rows = [row for row in csv.DictReader(file) if row["article"]]
    found = [
        any(
            (hit.metadata["doc_title"], hit.metadata["article"]) == (row["doc_title"], row["article"])
            for hit in store.similarity_search(row["question"], k=5)
        )
        for row in rows
    ]
    assert sum(found) >= 0.9 * len(found)


def test_embedding_again_keeps_what_a_student_added_and_leaves_their_own_collection(folder, embeddings):
    place, more = folder / "chroma_db", "이니셜 각인은 무료입니다"

    def fails():
        raise ConnectionError

    with index._client(place) as client:
        collection = client.get_collection(index.COLLECTION)
        collection.add(ids=["mine"], documents=[more], embeddings=embeddings.embed_documents([more]))
        [nearest] = collection.query([embeddings.embed_query("각인 되나요?")], n_results=1)["ids"][0]
        count = collection.count()
    assert nearest == "mine"
    with pytest.raises(ConnectionError):
        index.embed_again(place, "other", fails)
    assert index.embedder_of(place) == FolderEmbeddings.name()
    assert index.embed_again(place, "other", lambda: embeddings) == count
    with index._client(place) as client:
        client.delete_collection(index.COLLECTION)
        client.create_collection(index.COLLECTION)
    assert index.embed_again(place, "third", fails) == 0 and index.embedder_of(place) is None


class Relay(Scripted):
    def bind_tools(self, tools, **_):
        return self.bind(tools=tools)


def test_the_loopback_server_carries_calls_results_streams_and_vectors(embeddings):
    def double(number: int) -> list[int]:
        """Twice."""
        return [number * 2]

    model = Relay(steps=[[call("double", number=1), call("double", number=2)], "둘과 넷", "흐름"], seen=[])
    server = Loopback("haru-offline-model", lambda: model, lambda: embeddings)
    reach = {"base_url": server.url, "api_key": server.key, "client_args": {"trust_env": False}}
    gemini = ChatGoogleGenerativeAI(model="gemini-3.8-flash", **reach)
    answer = create_agent(gemini, [double], system_prompt="셈").invoke({"messages": "배로"})["messages"][-1]
    messages, [tool] = model.seen[1]
    assert [message.text for message in messages] == ["셈", "배로", "", "[2]", "[4]"]
    assert tool["function"]["parameters"]["properties"]["number"]["type"] == "integer"
    assert (answer.text, answer.response_metadata["model_name"]) == ("둘과 넷", "haru-offline-model")
    assert "".join(chunk.text for chunk in gemini.stream("안녕")) == "흐름"
    stock = GoogleGenerativeAIEmbeddings(model="gemini-embedding-2", **reach)
    assert stock.embed_query("환불") == embeddings.embed_query("환불") != stock.embed_documents(["환불"])[0]

    with pytest.raises(Exception, match="needs a real Gemini key"):
        gemini.with_structured_output({"title": "A", "type": "object", "properties": {}}).invoke("안녕")
    with pytest.raises(Exception, match="a key of its own"):
        ChatGoogleGenerativeAI(model="gemini-3.8-flash", **reach | {"api_key": "other"}).invoke("안녕")
    assert server.server_address[0] == "127.0.0.1"
    server.shutdown()
    server.server_close()
