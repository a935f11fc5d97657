"""Haru as pip installs it, far from the checkout. It downloads a great deal, so only `.ci/run` runs it."""

import json
import os
import shutil
import subprocess
import sys
import tomllib
from pathlib import Path

import pytest
from playwright.sync_api import expect

from haru.lessons.library import load_library
from haru.wording import say as wording
from tests.browser.dashboard import ROOT, free_port, say, wait_until_up

pytest_plugins = ["tests.browser.conftest"]

CLEAN = {
    name: value
    for name, value in os.environ.items()
    if not name.startswith(("HARU_", "GOOGLE_", "GEMINI_", "PYTHON"))
}


def pip(environment, *arguments):
    subprocess.run(
        [environment / "bin" / "python", "-m", "pip", "--quiet", *arguments], env=CLEAN, check=True
    )


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file() and "__pycache__" not in path.parts)
    return {path.relative_to(folder): path.read_bytes() for path in files}


@pytest.fixture(scope="module")
def environment(tmp_path_factory):
    folder = tmp_path_factory.mktemp("installed") / "하루 설치 폴더"
    subprocess.run([sys.executable, "-m", "venv", folder], check=True)
    return folder


@pytest.fixture(scope="module", params=["wheel", "git"])
def package(request, environment):
    """The installed package's folder. Only the dependencies stay from one way of installing to the next."""
    source = f"git+{ROOT.as_uri()}"
    if request.param == "wheel":
        pip(environment, "wheel", "--no-deps", "--wheel-dir", environment.parent, ROOT)
        [source] = environment.parent.glob("haru-*.whl")
    pip(environment, "install", "--constraint", ROOT / "requirements.txt", source)
    [folder] = environment.glob("lib/*/site-packages/haru")
    yield folder
    pip(environment, "uninstall", "--yes", "haru")
    assert not folder.exists()


@pytest.fixture
def command(environment, package, tmp_path, monkeypatch):
    """The `haru` command, in an empty working folder. Whatever it does, it leaves the package as it was."""
    (tmp_path / "수업 자료").mkdir()
    monkeypatch.chdir(tmp_path / "수업 자료")
    before = contents(package)
    yield environment / "bin" / "haru"
    assert contents(package) == before


def test_the_package_carries_the_pages_the_data_and_the_theme(package):
    for folder in ("pages", "data", "examples", "starter"):
        assert contents(package / "bundle" / folder) == contents(ROOT / folder)
    assert (package / "bundle" / "Home.py").read_bytes() == (ROOT / "Home.py").read_bytes()
    assert list(contents(package / "bundle" / ".streamlit")) == [Path("config.toml")]


def test_ask_answers_and_keeps_its_state_in_haru_home(command, tmp_path):
    def ask(encoding, *arguments):
        env = CLEAN | {"HARU_HOME": str(tmp_path / "내 기록"), "PYTHONIOENCODING": encoding}
        return subprocess.check_output([command, "ask", *arguments], env=env, encoding=encoding)

    assert "6,000원" in ask("cp949", "교환 배송비는 얼마인가요? 😀")
    turn = json.loads(ask("utf-8", "--json", "운동화가 불량이에요. 환불해 주세요."))
    assert [record["status"] for record in turn["records"]] == ["승인대기"]
    assert (tmp_path / "내 기록" / "ledger.sqlite3").exists() and list(Path().iterdir()) == []


def test_a_students_script_runs_and_is_judged_in_a_folder_from_init(command):
    def haru(*arguments):
        return subprocess.check_output(
            [command, *arguments], env=CLEAN | {"PYTHONUTF8": "1"}, encoding="utf-8"
        )

    haru("init", ".")
    shutil.copy(ROOT / "tests" / "workbench" / "student.py", ".")
    assert "6,000원" in haru("run", "student.py", "단순 변심 교환 배송비는요?")
    assert "1/1" in haru("eval", "--agent", "examples/supervisor.py", "--id", "five-turns-ko")


@pytest.fixture
def url(command, tmp_path):
    port = free_port()
    with (tmp_path / "server.log").open("wb") as log:
        arguments = [command, "serve", "--no-browser", "--port", str(port)]
        server = subprocess.Popen(
            arguments, env=CLEAN | {"PYTHONIOENCODING": "cp949"}, stdout=log, stderr=log
        )
    server.url, server.log = f"http://localhost:{port}", tmp_path / "server.log"
    try:
        wait_until_up(server)
        yield server.url
    finally:
        server.kill()
        server.wait()
    assert b"Traceback" not in server.log.read_bytes()


def test_serve_opens_every_page_with_its_data_lessons_and_theme(url, visitor):
    page = visitor("ko-KR").new_page()
    main = page.get_by_test_id("stMain")

    def open_page(name):
        page.goto(f"{url}/{name}")
        expect(page.get_by_role("link", name=wording("ui.page.desk", "ko")).first).to_be_visible()
        expect(page.get_by_test_id("stApp")).to_have_attribute("data-test-script-state", "notRunning")
        assert main.inner_text().strip(), name
        assert main.locator("[data-testid=stException], [data-testid=stAlertContentError]").count() == 0, name

    for file in sorted(ROOT.glob("pages/*.py")):
        open_page(file.stem.partition("_")[2])

    open_page("")
    theme = tomllib.loads((ROOT / ".streamlit" / "config.toml").read_text(encoding="utf-8"))["theme"]
    primary = tuple(bytes.fromhex(theme["light"]["primaryColor"][1:]))
    expect(main.get_by_test_id("stBaseButton-primary").first).to_have_css("background-color", f"rgb{primary}")

    open_page("Lessons")
    expect(main).to_contain_text(load_library(ROOT / "data").lessons[0].title("ko"))

    open_page("Chat")
    say(page, "운동화가 불량이에요. 환불해 주세요.")
    open_page("Desk")
    expect(main).to_contain_text("쿠션 운동화")
    assert [path.name for path in Path().iterdir()] == ["memory_store"]
