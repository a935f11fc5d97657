"""A class on one server, over loopback: python -m benchmarks.class_load

Every student joins, keeps a desk open in a second tab, and plays the five-turn conversation with the offline
model. Meanwhile the instructor watches the Class page and rebuilds the shared index again and again.
A turn is timed from sending the message until the page that holds its answer has been drawn.
With --bursts, everyone clicks at once instead.
"""

import argparse
import asyncio
import random
import re
import secrets
import sys
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

import psutil

from benchmarks import bursts
from benchmarks.class_records import add_absent_students, address_of, check_records, messages_of
from benchmarks.tab import Tab, answered, open_tab
from haru.settings import Settings
from haru.wiring import Haru
from haru.wording import say
from tests.browser.dashboard import serving

REBUILD_EVERY = 15  # seconds
LONGEST_RUN = 900


@dataclass
class Outcome:
    turns: list[float] = field(default_factory=list)  # seconds
    tabs: list[Tab] = field(default_factory=list)
    errors: list[str] = field(default_factory=list)
    wrong_records: list[str] = field(default_factory=list)
    rebuilds: int = 0
    memory: int = 0  # the server's peak, in bytes
    cores: float = 0  # that the server kept busy, on average


@dataclass
class Class:
    url: str
    pace: float
    tabs: AsyncExitStack
    outcome: Outcome

    async def open(self, token: str, page: str) -> Tab:
        """It stays open, and polling, until the class ends."""
        self.outcome.tabs.append(tab := await self.tabs.enter_async_context(open_tab(self.url, token, page)))
        return tab

    async def prepare(self, passcode: str) -> Tab:
        """The instructor signs in and tries one turn, as before any class. Returns their Policy index tab."""
        overview = await self.open(token := secrets.token_hex(24), "Class")
        overview.fill("passcode", string_value=passcode)
        await overview.click("sign-in")
        await overview.until(lambda: overview.widgets("class-view"))
        await answered(await self.open(token, "Chat"), messages_of(0)[1])
        index = await self.open(token, "Policy_index")
        index.fill("index-view", string_array_value={"data": [say("index_page.view.chunks", "ko")]})
        await index.rerun()
        await index.until(lambda: index.widgets("rebuild"))
        return index

    async def keep_rebuilding(self, index: Tab) -> None:
        while True:
            await index.click("rebuild")
            await index.until(lambda: say("index_page.rebuilt", "ko") in index.text)
            self.outcome.rebuilds += 1
            await asyncio.sleep(REBUILD_EVERY)
            await index.rerun()  # the notice of the last rebuild goes
            await index.until(lambda: say("index_page.rebuilt", "ko") not in index.text)

    async def attend(self, number: int) -> None:
        dice = random.Random(number)
        await asyncio.sleep(dice.uniform(0, self.pace))
        chat = await self.open(token := secrets.token_hex(24), "Chat")
        chat.fill("nickname", string_value=f"학생 {number}")
        await chat.click("join")
        await chat.until(lambda: chat.widgets("message"))
        desk = await self.open(token, "Desk")
        for message in messages_of(number):
            await asyncio.sleep(self.pace * dice.uniform(2 / 3, 4 / 3))
            self.outcome.turns.append(await answered(chat, message))
        await desk.until(lambda: "T00001" in desk.text)  # by its own refreshing
        for tab in (chat, desk):
            if set(re.findall(r"서울 중구 세종대로 \d+", tab.text)) != {address_of(number)}:
                self.outcome.wrong_records.append(f"student {number} does not see their own address alone")


async def watch_memory(server: psutil.Process, outcome: Outcome) -> None:
    while True:
        outcome.memory = max(outcome.memory, server.memory_info().rss)
        await asyncio.sleep(0.1)


async def hold_class(url: str, passcode: str, server: psutil.Process, students: int, pace: float) -> Outcome:
    outcome = Outcome()
    async with asyncio.timeout(LONGEST_RUN), AsyncExitStack() as tabs:
        room = Class(url, pace, tabs, outcome)
        chores = [asyncio.create_task(watch_memory(server, outcome))]
        chores.append(asyncio.create_task(room.keep_rebuilding(await room.prepare(passcode))))
        server.cpu_percent()
        ends = await asyncio.gather(*map(room.attend, range(1, students + 1)), return_exceptions=True)
        outcome.cores = server.cpu_percent() / 100
        for chore in chores:
            chore.cancel()
        ends += await asyncio.gather(*chores, return_exceptions=True)
    outcome.errors += [repr(end) for end in ends if isinstance(end, Exception)]
    outcome.errors += [error for tab in outcome.tabs for error in tab.errors]
    return outcome


def measure(students: int, workspaces: int, pace: float) -> Outcome:
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        haru = Haru(Settings(home=Path(home)))
        add_absent_students(haru, range(students + 1, workspaces + 1))
        with serving(home, "--class", "--address", "127.0.0.1") as server:
            passcode = re.findall(r"\d{4}-\d{4}-\d{4}", server.log.read_text(encoding="utf-8"))[0]
            outcome = asyncio.run(
                hold_class(server.url, passcode, psutil.Process(server.pid), students, pace)
            )
        outcome.errors += re.findall(
            r"^\S*(?:Error|Exception)\b.*", server.log.read_text("utf-8"), re.MULTILINE
        )
        outcome.wrong_records += check_records(haru, workspaces)
        haru.ledger.database.close()
    return outcome


def report(students: int, counts: list[int], pace: float) -> list[str]:
    columns = "Students|Workspaces|Turns|Median turn|p95 turn|Slowest|Peak memory|Cores busy|Index rebuilds"
    print(f"| {columns.replace('|', ' | ')} | Errors | Lost or foreign records |\n" + "|---:" * 11 + "|")
    problems = []
    for workspaces in (max(count, students) for count in counts):
        got = measure(students, workspaces, pace)
        turns = got.turns if len(got.turns) > 1 else [float("nan")] * 2
        seconds = (median(turns), quantiles(turns, n=20, method="inclusive")[-1], max(turns))
        cells = [students, workspaces, len(got.turns), *(f"{each:.2f} s" for each in seconds)]
        cells += [f"{got.memory / 1e9:.2f} GB", f"{got.cores:.2f}", got.rebuilds]
        print("|", " | ".join(map(str, [*cells, len(got.errors), len(got.wrong_records)])), "|", flush=True)
        problems += got.errors + got.wrong_records
    return problems


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--students", type=int, default=40)
    parser.add_argument("--workspaces", type=int, nargs="+", default=[40, 400], help="a run for each number")
    parser.add_argument(
        "--pace", type=float, default=15, help="mean seconds between an answer and the next turn"
    )
    parser.add_argument(
        "--bursts", nargs="*", metavar="WHICH", help="such as: chat 4 10/eleven-runs; all, if none is named"
    )
    args = parser.parse_args()
    if args.bursts is None:
        problems = report(args.students, args.workspaces, args.pace)
    else:
        problems = bursts.report(args.students, args.bursts)
    print(*problems[:20], sep="\n", end="", file=sys.stderr)
    return 1 if problems else 0


if __name__ == "__main__":
    sys.exit(main())
