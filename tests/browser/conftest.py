import os
from types import SimpleNamespace

import pytest
from playwright.sync_api import expect, sync_playwright

from tests.browser.dashboard import QUIET, chromium, serving
from tests.browser.profiles import PATIENCE, PROJECTOR, Profile

expect.set_options(timeout=PATIENCE)

# Together these halve the browser's work: no emulated graphics card, fewer frames, and no tuning of scripts.
THRIFTY = [
    "--disable-gpu-compositing",
    "--disable-software-rasterizer",
    "--disable-smooth-scrolling",
    "--num-raster-threads=1",
    "--fake-vsync-rate=20",
    "--js-flags=--no-turbofan --no-maglev --no-flush-bytecode --single-threaded-gc"
    " --min-semi-space-size=32 --initial-old-space-size=512",
]


@pytest.fixture(scope="package")  # no longer, since Playwright occupies the thread's event loop
def browser():
    if not chromium():
        give_up = pytest.fail if os.environ.get("HARU_TEST_REQUIRE_BROWSER") else pytest.skip
        give_up("browser tests need Chromium or Chrome on PATH, or its path in HARU_TEST_CHROMIUM")
    with sync_playwright() as playwright:
        launched = playwright.chromium.launch(executable_path=chromium(), args=QUIET + THRIFTY)
        yield launched
        launched.close()


@pytest.fixture(scope="session")
def shared_server(tmp_path_factory):
    folder = tmp_path_factory.mktemp("server")
    with serving(folder, HARU_HOME="") as process:  # its `.env` names the home
        yield process


@pytest.fixture(scope="module")
def server(shared_server, tmp_path_factory):
    """A server with no key, and an empty home for each test file: the folder of `server.log`.

    It follows what is added to the file `server.env`, until the test file ends.
    """
    home, env = tmp_path_factory.mktemp("home"), shared_server.log.parent / ".env"
    env.write_text(f"HARU_HOME={home.as_posix()}\n", encoding="utf-8")
    (home / "server.log").hardlink_to(shared_server.log)
    return SimpleNamespace(url=shared_server.url, log=home / "server.log", env=env)


@pytest.fixture(scope="package")
def idle_profiles(browser):
    return []


@pytest.fixture
def visitor(browser, idle_profiles):
    """Gives a browser profile with no cookies: `page = visitor("ko-KR").new_page()`.

    The browser can reach no other host, and a request for one fails the test.
    """
    taken = []

    def take(locale="ko-KR", viewport=PROJECTOR):
        idle = next((each for each in idle_profiles if each.locale == locale), None)
        if idle:
            idle_profiles.remove(idle)
        taken.append(profile := idle or Profile(browser, locale))
        profile.viewport = viewport
        return profile

    yield take
    outside = [url for profile in taken for url in profile.forget()]
    idle_profiles[:0] = taken
    assert outside == []
