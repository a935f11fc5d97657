"""Every test runs with clean settings, in its own folder, and can reach no host but this one."""

import ipaddress
import os
import socket
import sys

import pytest

from haru.policy import PolicyStore
from haru.settings import Settings, bundled
from haru.wiring import Haru
from tests.crashes import pytest_configure, pytest_runtest_call  # noqa: F401

pytest_plugins = ["tests.savings", "tests.sharing"]

SETTINGS = ("HARU_", "GOOGLE_", "GEMINI_", "EMBEDDING_", "OPENAI_")


@pytest.fixture(autouse=True)
def clean_settings(monkeypatch, tmp_path):
    for name in list(os.environ):
        if name.startswith(SETTINGS) and not name.startswith("HARU_TEST_"):
            monkeypatch.delenv(name)
    monkeypatch.setenv("HARU_HOME", str(tmp_path / "home"))
    monkeypatch.chdir(tmp_path)  # away from the developer's own .env


@pytest.fixture(autouse=True)
def own_main_module(monkeypatch):
    """AppTest leaves a page as `__main__`, which any process spawned later would run."""
    monkeypatch.setitem(sys.modules, "__main__", sys.modules["__main__"])


@pytest.fixture(autouse=True)
def loopback_only(monkeypatch):
    look_up = socket.getaddrinfo

    def refuse_others(host, *args, **kwargs):
        name = host.decode() if isinstance(host, bytes) else host
        if name not in (None, "", "localhost") and not is_loopback(name):
            pytest.fail(f"a test tried to reach {name}")
        return look_up(host, *args, **kwargs)

    monkeypatch.setattr(socket, "getaddrinfo", refuse_others)


def is_loopback(name):
    try:
        return ipaddress.ip_address(name).is_loopback
    except ValueError:
        return False


@pytest.fixture(scope="session")
def bundled_policies(tmp_path_factory):
    """Built now, or it would have the embedder of whichever test happened to search first."""
    store = PolicyStore(bundled("data"), tmp_path_factory.mktemp("policies"))
    store.shared().rebuild()
    return store


@pytest.fixture
def haru(tmp_path, bundled_policies):
    """Haru with an empty ledger. The index is shared by all tests: to change it, make your own Haru."""
    app = Haru(Settings(home=tmp_path / "home"))
    app._parts["policies"] = bundled_policies
    return app


@pytest.fixture
def workspace(haru):
    return haru.ledger.workspace()
