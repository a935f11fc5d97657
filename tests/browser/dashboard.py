"""A real Haru server and a real browser, for tests and benchmarks."""

import os
import shutil
import socket
import subprocess
import sys
import urllib.request
from contextlib import contextmanager, suppress
from pathlib import Path

from tests import crashes
from tests.processes import Command
from tests.waiting import wait_until

ROOT = Path(__file__).parents[2]
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--disable-background-networking",
    "--disable-component-update",
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE localhost, EXCLUDE 127.0.0.1",
]


def chromium():
    names = ("chromium-headless-shell", "chromium", "chromium-browser", "google-chrome", "chrome")
    return os.environ.get("HARU_TEST_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


@contextmanager
def serving(home, *arguments, port=None, forked=False, **settings):
    """`haru serve` on its own state folder. Gives the process, with `.url` and `.log` (a path).

    One that is `forked` starts sooner, with the libraries loaded.
    """
    home = Path(home)
    home.mkdir(parents=True, exist_ok=True)
    port = port or free_port()
    env = {k: v for k, v in os.environ.items() if not k.startswith(("HARU_", "GOOGLE_", "GEMINI_"))}
    env |= {"HARU_HOME": str(home), "PYTHONPATH": str(ROOT), "PYTHONUNBUFFERED": "1", **settings}
    command = ["-m", "haru", "serve", "--no-browser", "--port", str(port), *arguments]
    if forked:
        server = Command(command, home / "server.log", home / "server.log", home, env)
    else:
        with (home / "server.log").open("wb") as log:
            server = subprocess.Popen([sys.executable, *command], cwd=home, env=env, stdout=log, stderr=log)
    server.url, server.log = f"http://localhost:{port}", home / "server.log"
    crashes.watch(server.log)
    try:
        wait_until_up(server)
        yield server
    finally:
        server.kill()
        server.wait()


def wait_until_up(server):
    wait_until(lambda: _is_up(server))


def _is_up(server):
    assert server.poll() is None, server.log.read_text(encoding="utf-8", errors="replace")
    direct = urllib.request.build_opener(urllib.request.ProxyHandler({}))
    with suppress(OSError), direct.open(f"{server.url}/_stcore/health", timeout=5):
        return True
    return False


def say(page, text):
    """Send a message on the chat page and wait for its answer."""
    answered = page.locator("[class*='st-key-inspect-']")
    box = page.get_by_test_id("stChatInputTextArea")
    box.fill(text)
    before = answered.count()
    box.press("Enter")
    answered.nth(before).wait_for()
