"""What people wait for: Home's first paint, an offline turn, a full desk, and the server's memory."""

import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from statistics import median, quantiles
from typing import Any

import psutil
from playwright.sync_api import Browser, sync_playwright
from streamlit.testing.v1 import AppTest

from haru.lab.scenarios import bundled_scenarios
from haru.settings import Settings, bundled
from haru.shop.records import Action
from haru.ui.navigation import PAGES
from haru.wiring import Haru
from haru.wording.catalogue import catalogue
from tests.browser.dashboard import QUIET, chromium, free_port, say, serving, wait_until_up

REPEATS = 7


@contextmanager
def empty_streamlit(folder: Path) -> Iterator[Any]:
    (folder / "empty.py").write_text("import streamlit as st\nst.title('Empty')\n", encoding="utf-8")
    port = free_port()
    options = [f"--server.port={port}", "--server.address=localhost", "--server.headless=true"]
    command = [sys.executable, "-m", "streamlit", "run", "empty.py", "--browser.gatherUsageStats=false"]
    with (folder / "server.log").open("wb") as log:
        server: Any = subprocess.Popen([*command, *options], cwd=folder, stdout=log, stderr=log)
    server.url, server.log = f"http://localhost:{port}", folder / "server.log"
    try:
        wait_until_up(server)
        yield server
    finally:
        server.kill()
        server.wait()


def paint(browser: Browser, url: str, selector: str) -> float:
    """Seconds until a browser with an empty cache shows the element."""
    with browser.new_context() as context:
        page = context.new_page()
        began = time.perf_counter()
        page.goto(url, wait_until="commit")
        page.wait_for_function("selector => document.querySelector(selector)", arg=selector)
        return time.perf_counter() - began


def first_paints(browser: Browser, folder: Path) -> tuple[float, float]:
    """The first request to a server that has just started: the empty page's, then Home's with its diagram."""
    empty, home = [], []
    for repeat in range(REPEATS):
        with empty_streamlit(folder) as server:
            empty.append(paint(browser, server.url, "h1"))
        with serving(folder / f"paint-{repeat}") as server:
            home.append(paint(browser, server.url, ".haru-diagram"))
    return median(empty), median(home)


def offline_turns(folder: Path) -> list[float]:
    """Seconds for each turn of the bundled scenarios, stored in the ledger as in the chat."""
    haru = Haru(Settings(home=folder / "turns"))
    haru.warm_up()
    seconds = []
    for scenario in bundled_scenarios():
        chat = haru.new_chat(haru.ledger.scratch(), scenario.customer)
        for turn in scenario.turns:
            began = time.perf_counter()
            chat.say(turn.say)
            seconds.append(time.perf_counter() - began)
    return seconds


def desk_seconds(folder: Path, count: int) -> float:
    """The server's time to draw the desk, with every tenth record waiting for approval."""
    home = folder / f"desk-{count}"
    haru = Haru(Settings(home=home))
    orders = list(haru.shop.orders.values())
    with haru.ledger.workspace().writing() as records:
        for number in range(count):
            order = orders[number % len(orders)]
            action = Action(
                type="환불요청",
                status="승인완료" if number % 10 else "승인대기",
                customer_id=order.customer_id,
                order_id=order.order_id,
                refund_amount=order.amount,
            )
            records.actions.add(action)
    os.environ["HARU_HOME"] = str(home)
    app = AppTest.from_file(str(bundled("Home.py")), default_timeout=60).run().switch_page(PAGES["desk"][0])
    seconds = []
    for _ in range(3 * REPEATS):
        began = time.perf_counter()
        app.run()
        seconds.append(time.perf_counter() - began)
    assert app.metric and not app.error
    return median(seconds)


def server_megabytes(browser: Browser, folder: Path) -> float:
    """Resident memory after the five-turn conversation and a visit to every page."""
    with serving(folder / "memory") as server, browser.new_context(locale="ko-KR") as context:
        page = context.new_page()
        page.goto(f"{server.url}/Chat")
        for message in catalogue("chat", "ko")["example.course.five_turns"].splitlines()[1:]:
            say(page, message)
        links = page.get_by_test_id("stSidebarNavLink").all()
        assert len(links) == len(PAGES)
        for link in links:
            link.click()
            page.wait_for_timeout(3000)
        return float(psutil.Process(server.pid).memory_info().rss / 1e6)


def main() -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        with sync_playwright() as playwright:
            browser = playwright.chromium.launch(executable_path=chromium(), args=QUIET)
            empty, home = first_paints(browser, folder)
            megabytes = server_megabytes(browser, folder)
        turns = offline_turns(folder)
        small, large = desk_seconds(folder, 1_000), desk_seconds(folder, 10_000)
    p95, middle = 1000 * quantiles(turns, n=20)[-1], 1000 * median(turns)
    rows = [
        ("Home against an empty page", f"{home / empty:.2f}× ({home:.2f} s, {empty:.2f} s)", "at most 2×"),
        (f"offline turn, {len(turns)} turns", f"p95 {p95:.0f} ms, median {middle:.0f} ms", "150 ms"),
        ("desk, 10,000 against 1,000", f"{large / small:.2f}× ({large:.3f} s, {small:.3f} s)", "at most 2×"),
        ("server memory", f"{megabytes:,.0f} MB", "under 1,200 MB"),
    ]
    for row in [("measure", "result", "aim"), ("---",) * 3, *rows]:
        print("|", " | ".join(row), "|")


if __name__ == "__main__":
    main()
