"""Setting up that would give every test the same result is done once for each process."""

import gc
import shutil
import threading
from dataclasses import replace
from datetime import date
from functools import cache

import pytest
from sqlalchemy import event
from streamlit.components.v2 import manifest_scanner
from streamlit.testing.v1 import local_script_runner

from haru.files.shop import load_shop
from haru.jobs import collect_seldom
from haru.ledger.database import Database
from haru.settings import bundled
from tests.certificate import certificate


@pytest.hookimpl(wrapper=True)
def pytest_collection():
    """Collecting the tests imports every library, which makes many objects and little garbage."""
    gc.disable()
    try:
        return (yield)
    finally:
        collect_seldom()
        gc.enable()


def pytest_sessionfinish():
    gc.freeze()  # or pytest and then Python look through everything several times before they end


@pytest.fixture(scope="session", autouse=True)
def quick_app_test():
    """AppTest reads every installed package's metadata for each tab, and compiles the page for each run."""
    scripts, poll = local_script_runner.ScriptCache(), local_script_runner.require_widgets_deltas

    def wait_for_the_script(runner, timeout):
        runner._script_thread.join(timeout)  # it would interrupt the script a thousand times a second
        poll(runner, 1)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            manifest_scanner, "scan_component_manifests", cache(manifest_scanner.scan_component_manifests)
        )
        patch.setattr(local_script_runner, "ScriptCache", lambda: scripts)
        patch.setattr(local_script_runner, "require_widgets_deltas", wait_for_the_script)
        yield


@pytest.fixture(autouse=True)
def brief_slow_motion(monkeypatch):
    """Nobody watches an AppTest. A server that a browser visits keeps its pace."""
    monkeypatch.setattr("haru.ui.chat.state.SLOW_MOTION", 0.01)


@pytest.fixture(scope="session", autouse=True)
def bundled_shop_read_once():
    """Each Haru still has tables of its own, which a test may alter."""
    read = cache(load_shop)

    def load(folder, today=date.max):
        if folder.resolve() != bundled("data").resolve():
            return load_shop(folder, today)
        shop = read(folder.resolve(), today)
        return replace(
            shop, **{name: dict(getattr(shop, name)) for name in ("customers", "products", "orders")}
        )

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr("haru.wiring.load_shop", load)
        yield


@pytest.fixture(scope="session", autouse=True)
def passages_analysed_once():
    """Each index is still built, but most are of the same documents."""
    from haru.policy import offline  # not above: the process that only deals out the tests can do without

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(offline, "_read", cache(offline._read))
        yield


@pytest.fixture(scope="session", autouse=True)
def one_authority(tmp_path_factory):
    """Every HTTP client would read the system's certificates, though no test reaches a host that has one."""
    with pytest.MonkeyPatch.context() as patch:
        patch.setenv("SSL_CERT_FILE", str(certificate(tmp_path_factory.mktemp("authority"))[0]))
        patch.delenv("SSL_CERT_DIR", raising=False)
        yield


@pytest.fixture(scope="session")
def empty_ledger(tmp_path_factory):
    file = tmp_path_factory.mktemp("empty") / "ledger.sqlite3"
    Database(file).close()
    return file


@pytest.fixture(autouse=True)
def ledgers_from_a_template(monkeypatch, empty_ledger):
    """A new ledger is a copy of one that the migrations made, and a write does not wait for the disk.

    The ledger's own tests turn this off.
    """
    open_, copying = Database._open, threading.Lock()

    def open_a_copy(database):
        with copying:
            if (file := database._file) and not file.exists():
                file.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(empty_ledger, file)
        if file:
            event.listen(
                database.engine, "connect", lambda opened, _: opened.execute("PRAGMA synchronous = 0")
            )
        open_(database)

    monkeypatch.setattr(Database, "_open", open_a_copy)
