import os
from types import SimpleNamespace
from urllib.parse import urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.dashboard import QUIET, chromium, serving

PATIENCE = 60_000  # milliseconds; nothing here measures speed
expect.set_options(timeout=PATIENCE)


@pytest.fixture(scope="module")
def browser():
    if not chromium():
        give_up = pytest.fail if os.environ.get("HARU_TEST_REQUIRE_BROWSER") else pytest.skip
        give_up("browser tests need Chromium or Chrome on PATH, or its path in HARU_TEST_CHROMIUM")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with serving(folder, HARU_HOME="") as process:  # its `.env` names the home
        yield process


@pytest.fixture(scope="module")
def server(shared_server, tmp_path_factory):
    """A server with no key, and an empty home for each test file: the folder of `server.log`."""
    home = tmp_path_factory.mktemp("home")
    (shared_server.log.parent / ".env").write_text(f"HARU_HOME={home.as_posix()}\n", encoding="utf-8")
    (home / "server.log").hardlink_to(shared_server.log)
    return SimpleNamespace(url=shared_server.url, log=home / "server.log")


@pytest.fixture
def visitor(browser):
    """Makes a browser profile with its own cookies: `page = visitor("ko-KR").new_page()`.

    A request to any other host is stopped, and fails the test.
    """
    contexts, outside = [], []

    def is_outside(url):
        return urlsplit(url).hostname not in ("localhost", "127.0.0.1", None)

    def make(locale="ko-KR", **options):
        context = browser.new_context(locale=locale, **{"viewport": {"width": 1280, "height": 720}} | options)
        context.set_default_timeout(PATIENCE)
        context.route(is_outside, lambda route: (outside.append(route.request.url), route.abort()))
        contexts.append(context)
        return context

    yield make
    for context in contexts:
        context.close()
    assert outside == []
