"""The instructor says "press Run": python -m benchmarks.class_load --bursts

Every student clicks within two seconds: to open Lessons on a server that has just started, to send chat
messages, and to run each lesson step. An exercise is run twice: with the same words for all, and with each
student's own. Meanwhile a bystander redraws their chat page twice a second.
One student first does the same alone, on a server of their own, so that the class finds nothing made for it.
"""

import asyncio
import random
import re
import secrets
import time
from collections.abc import Awaitable, Callable, Sequence
from contextlib import AsyncExitStack
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from statistics import quantiles
from tempfile import TemporaryDirectory

import psutil

from benchmarks.class_records import messages_of
from benchmarks.tab import Tab, answered, open_tab
from haru.classroom.roster import Roster
from haru.lessons.lesson import Lesson, Step
from haru.lessons.library import load_library
from haru.lessons.moves import AddSpecialist, CallTool, Judge, Move, Resume, Say
from haru.lessons.player import Player
from haru.lessons.progress import load_progress, note_prediction
from haru.lessons.stage import lesson_shop
from haru.settings import Settings, bundled
from haru.wiring import Haru
from haru.wording import HaruError, say
from tests.browser.dashboard import serving

WINDOW = 2  # seconds, within which everyone clicks
STEP_AIM, TIMES_ALONE, CHAT_AIM, BYSTANDER_AIM = 5, 3, 3, 1
Click = Callable[[int, Tab], Awaitable[object]]


@dataclass
class Burst:
    waits: list[float]  # seconds
    redraws: list[float]  # the bystander's
    processor: float  # the server's seconds for each student


Show = Callable[[str, Burst], None]


@dataclass
class Room:
    haru: Haru
    url: str
    server: psutil.Process
    closing: AsyncExitStack
    show: Show
    students: list[Tab] = field(default_factory=list)
    bystanders: list[Tab] = field(default_factory=list)
    bursts: dict[str, Burst] = field(default_factory=dict)
    errors: list[str] = field(default_factory=list)
    files: int = 0  # the most that the server was seen to hold open

    async def arrive(self, nickname: str, page: str) -> Tab:
        """At the door, with the nickname typed."""
        tab = await self.closing.enter_async_context(open_tab(self.url, secrets.token_hex(24), page))
        tab.fill("nickname", string_value=nickname)
        return tab

    async def burst(self, name: str, click: Click) -> None:
        dice, redraws = random.Random(name), list[float]()

        async def timed(number: int, tab: Tab) -> float:
            await asyncio.sleep(dice.uniform(0, WINDOW) if len(self.students) > 1 else 0)
            start = time.perf_counter()
            await click(number, tab)
            return time.perf_counter() - start

        used = sum(self.server.cpu_times()[:2])
        clicks = asyncio.gather(*(timed(number, tab) for number, tab in enumerate(self.students)))
        while not (await asyncio.wait([clicks], timeout=0.5))[0]:
            self.files = max(self.files, self.server.num_fds() if psutil.POSIX else 0)
            for tab in self.bystanders:
                start = time.perf_counter()
                await tab.redraw()
                redraws.append(time.perf_counter() - start)
        used = sum(self.server.cpu_times()[:2]) - used
        self.bursts[name] = Burst(clicks.result(), redraws, used / len(self.students))
        self.show(name, self.bursts[name])

    async def everyone_to(self, page: str, query: str = "") -> None:
        await asyncio.gather(*(tab.go(page, query) for tab in self.students))

    async def start(self, students: int) -> None:
        self.students = await asyncio.gather(*(self.arrive(f"학생 {n}", "Lessons") for n in range(students)))
        await self.burst("start-up: join, and open Lessons", _join)
        await _join(0, bystander := await self.arrive("구경꾼", "Chat"))
        self.bystanders.append(bystander)

    async def chat(self) -> None:
        await self.everyone_to("Chat")
        first, second, *_ = messages_of(110)
        await self.burst("chat: the same message, after start-up", lambda _, tab: answered(tab, first))
        await self.burst("chat: the same message", lambda _, tab: answered(tab, second))
        await self.burst("chat: each their own message", lambda n, tab: answered(tab, messages_of(n + 1)[3]))

    async def run(self, name: str, lesson: Lesson, step: Step) -> None:
        ledger = self.haru.ledger
        students = [each for each in Roster(ledger.database).students() if each.nickname.startswith("학생")]
        personal = [ledger.workspace(student.id) for student in students]
        for workspace in personal if step.predict else ():
            note_prediction(workspace, lesson.id, step.id, 0)
        for own_words in (False, True) if step.exercise else (False,):
            if own_words:
                for workspace in personal:
                    Player(lesson_shop(self.haru, bundled("data")), workspace, lesson).clear(step)
            await self.everyone_to("Lessons", f"lesson={lesson.id}&step={step.id}")
            await self.burst(name + " (own words)" * own_words, partial(_run, step, own_words))
        if not step.exercise and not all(load_progress(w).of(lesson.id, step.id).done for w in personal):
            self.errors.append(f"{name} was not finished for everyone")


async def _join(_: int, tab: Tab) -> None:
    await tab.click("join")
    await tab.until(lambda: not tab.widgets("nickname"))


async def _run(step: Step, own_words: bool, number: int, tab: Tab) -> None:
    if step.exercise:
        _type(step.exercise.solution[step.to_change], "." * (number + 1) * own_words, tab)
    draws, running = tab.draws, say("lessons.running", "ko")
    await tab.click("run")
    await tab.until(lambda: tab.draws > draws and all(run.label != running for run in tab.widgets("run")))


def _type(move: Move, own: str, tab: Tab) -> None:
    """The solution. With something of the student's `own` in its free text, no run can be a copy."""
    match move:
        case Say():
            tab.fill("words", string_value=move.say("ko") + own)
            if tab.widgets("to-"):
                tab.fill("to-", string_value=say(f"agents.name.{move.to}", "ko"))
        case CallTool():
            tab.fill("arg-reason-", string_value=move.args["reason"]("ko") + own)
        case AddSpecialist():
            tab.fill("description", string_value=move.description("ko") + own)
        case Judge():
            tab.fill("mentions", string_value=move.mentions[0]("ko") + own)
        case Resume():  # a category and a count, with no free text
            for name, value in move.args.items():
                tab.fill(f"arg-{name}", string_value=value("ko"))


def chosen_steps(names: Sequence[str]) -> dict[str, tuple[Lesson, Step]]:
    """`10` is a lesson and `10/eleven-runs` a step. With no names, every step."""
    library = load_library(bundled("data"))
    steps = {
        f"{library.number(each)}/{step.id}": (each, step)
        for each in library.lessons
        for step in each.steps
        if not step.only_explains
    }
    chosen = {
        name: step for name, step in steps.items() if not names or {name, name.split("/")[0]} & {*names}
    }
    if unknown := {*names} - {"chat", *chosen, *(name.split("/")[0] for name in chosen)}:
        raise HaruError("lessons.unknown", name=min(unknown), names=", ".join(["chat", *steps]))
    return chosen


def hold_class(students: int, names: Sequence[str], show: Show = lambda *_: None) -> Room:
    async def hold(haru: Haru, url: str, pid: int) -> Room:
        async with AsyncExitStack() as closing:
            room = Room(haru, url, psutil.Process(pid), closing, show)
            await room.start(students)
            if "chat" in names or not names:
                await room.chat()
            for name, (lesson, step) in steps.items():
                await room.run(name, lesson, step)
            room.errors += [error for tab in (*room.students, *room.bystanders) for error in tab.errors]
            return room

    steps = chosen_steps(names)
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        with serving(home, "--class", "--address", "127.0.0.1") as server:
            room = asyncio.run(hold(Haru(Settings(home=Path(home))), server.url, server.pid))
        room.errors += re.findall(r"^\S*(?:Error|Exception)\b.*", server.log.read_text("utf-8"), re.MULTILINE)
        room.haru.ledger.database.close()
    return room


def p95(seconds: list[float]) -> float:
    return quantiles(seconds, n=20, method="inclusive")[-1] if len(seconds) > 1 else max(seconds, default=0)


def report(students: int, names: Sequence[str]) -> list[str]:
    """Prints the table, and returns the errors. A missed aim is marked in the table."""

    def show(name: str, burst: Burst) -> None:
        one, redraw = alone.bursts[name].waits[0], max(burst.redraws, default=0)
        aim = CHAT_AIM if name.startswith("chat") else max(STEP_AIM, TIMES_ALONE * one)
        met = p95(burst.waits) <= aim and redraw <= BYSTANDER_AIM
        seconds = (one, p95(burst.waits), aim, redraw, burst.processor)
        cells = [name, *(f"{each:.2f} s" if each else "" for each in seconds), "yes" if met else "NO"]
        print("|", " | ".join(cells), "|", flush=True)

    alone = hold_class(1, names)
    columns = "Burst|One student|p95 of the class|Aim|Bystander's slowest redraw|Processor per student|Met"
    print(f"| {columns.replace('|', ' | ')} |\n|---" + "|--:" * 6 + "|")
    together = hold_class(students, names, show)
    errors = alone.errors + together.errors
    print(f"\n{students} students, {len(errors)} errors, at most {together.files} open files seen.")
    return errors
