"""`haru run`, in a process of its own."""

import json
import shutil
import socket

import pytest

from haru.chat.texts import texts_for
from haru.settings import bundled
from haru.trace import ModelCall
from haru.trace.sent import seen_by
from haru.workbench.index import embedder_of
from haru.workbench.runs import Runs
from tests.standin.gemini import KEY, GeminiStandIn
from tests.workbench.conftest import command, fresh_command

FEE, MOVE = "단순 변심 교환 배송비가 얼마죠?", "콜드브루 배송지를 서울 중구 세종대로 110으로 바꿔 주세요."


def traced(tmp_path):
    runs = Runs(tmp_path / "home")
    return runs.open(runs.latest()[0], 0).turns


def stored(tmp_path):
    return "".join(path.read_text(encoding="utf-8") for path in (tmp_path / "home" / "runs").rglob("*.json"))


def test_with_no_key_stock_gemini_code_runs_and_opens_to_what_each_model_saw(folder, tmp_path):
    with socket.socket() as proxy:  # one that answers nobody
        proxy.bind(("127.0.0.1", 0))
        address = f"http://127.0.0.1:{proxy.getsockname()[1]}"
        done = fresh_command(
            "run", folder / "student.py", FEE, MOVE, "앱 로그인이 안 돼요.", http_proxy=address
        )
    assert done.returncode == 0, done.stderr
    assert "not an LLM" in done.stderr and "[haru]" not in done.stdout
    assert all(fact in done.stdout for fact in ("6,000원", "제4조", "A00001", "T00001"))
    [action] = json.loads((folder / "memory_store" / "actions.json").read_text(encoding="utf-8"))
    assert action["order_id"] == "HR20260726004"

    first, second, third = traced(tmp_path)
    assert (second.said, second.trace.route, second.model_kind) == (MOVE, ["order", "action"], "offline")
    assert [[made.number for made in turn.records] for turn in (first, second, third)] == [
        [],
        ["A00001"],
        ["T00001"],
    ]
    assert {member.key: member.tools for member in third.team}["policy"] == ["search_policy"]
    lead, specialist, *_ = (seen_by(call, texts_for(second, [first])) for call in second.trace.of(ModelCall))
    assert lead.prompt == "반장입니다. …" and lead.messages[0].text == FEE and len(lead.tools) == 3
    assert specialist.prompt == "order 담당입니다." and len(specialist.messages) == 1
    assert stored(tmp_path).count("order 담당입니다.") == 1 and second.trace.tokens is None


def test_with_a_key_the_calls_go_out_and_the_index_gets_that_embedders_vectors(folder, tmp_path):
    (folder / ".env").write_text(f"GOOGLE_API_KEY={KEY}\n", encoding="utf-8-sig")
    with (folder / "config.py").open("a", encoding="utf-8") as config:
        config.write('EMBEDDING_MODEL = "gemini-embedding-001"\n')
    (folder / "ask.py").write_text(
        "import os, student\n"
        "student.ChatGoogleGenerativeAI(model=student.MODEL).invoke('hi ' + os.environ['GOOGLE_API_KEY'])\n"
        "embedder = student.GoogleGenerativeAIEmbeddings(model=student.EMBEDDING_MODEL)\n"
        "store = student.Chroma('haru_policy', embedder, persist_directory=str(student.ROOT / 'chroma_db'))\n"
        "text = store.get(limit=9)['documents'][-1]\n"
        "print(store.similarity_search(text)[0].page_content == text)\n"
    )
    with GeminiStandIn(player=lambda prompt: "hi") as gemini:
        done = command("run", folder / "ask.py", HARU_GEMINI_BASE_URL=gemini.url)
    assert (done.stdout, gemini.calls) == ("True\n", 1), done.stderr
    assert embedder_of(folder / "chroma_db") == "gemini-embedding-001" and "not Google" in done.stderr
    assert traced(tmp_path)[0].answer == "hi" and KEY not in stored(tmp_path) + done.stderr


@pytest.mark.parametrize(("ending", "code"), [("sys.exit(7)", 7), ("1 / 0", 1)])
def test_output_traceback_and_exit_code_are_the_scripts_own(tmp_path, ending, code):
    (tmp_path / "mine").mkdir()
    (tmp_path / "mine" / "helper.py").write_text("WORD = 'beside'")
    (tmp_path / "mine" / "a.py").write_text(
        f"import os, sys, helper\nprint(__name__, helper.WORD, sys.argv[1:], os.listdir())\n{ending}"
    )
    done = command("run", "a.py", "--json", "-h", HARU_CALLED_FROM=str(tmp_path / "mine"))
    assert done.stdout.startswith("__main__ beside ['--json', '-h']") and "helper.py" in done.stdout
    assert done.returncode == code and done.stderr.count("File ") == (code == 1)
    assert ("ZeroDivisionError" in done.stderr) == (code == 1)


@pytest.mark.parametrize("example", sorted(bundled("examples").glob("*.py")), ids=lambda path: path.name)
def test_every_example_runs_with_no_key_and_is_traced(example, tmp_path, haru):
    haru.policies.shared().search("반품")
    shutil.copytree(haru.policies._folder, tmp_path / "home" / "policy")  # spares it the index's build
    done = command("run", example)
    assert done.returncode == 0 and done.stdout.strip(), done.stderr
    turns = traced(tmp_path)
    assert any(turn.answer and turn.answer in done.stdout for turn in turns)
    assert not any(turn.failure for turn in turns)
    with haru.ledger.workspace().reading() as records:
        filed = [action.action_id for action in records.actions.find()]
    assert [made.number for turn in turns for made in turn.records if made.number[0] == "A"] == filed
    assert filed or example.stem != "supervisor"
