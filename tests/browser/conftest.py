import os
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


@pytest.fixture(scope="module")
def server(tmp_path_factory):
    """One server for a test file, with no key and empty records. Its address is `server.url`."""
    with serving(tmp_path_factory.mktemp("server")) as process:
        yield process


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
