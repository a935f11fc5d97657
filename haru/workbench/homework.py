"""Judges files of homework. Each has a process of its own, so one that crashes or hangs fails alone."""

import multiprocessing
import shutil
import tempfile
from collections.abc import Generator, Iterator, Sequence
from contextlib import closing, suppress
from dataclasses import dataclass, field
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from pathlib import Path
from typing import cast

import psutil

from haru.lab.scenarios import Scenario
from haru.settings import Settings
from haru.wording import Lang, say
from haru.workbench.copies import copy_folder
from haru.workbench.runs import Part, Runs, SavedRun
from haru.workbench.stage import root_of
from haru.workbench.worker import Marked, work

_SETTING_UP = 600  # seconds, for loading the libraries and building an index


@dataclass
class Homework:
    name: str
    total: int
    saved: SavedRun
    marks: list[Marked] = field(default_factory=list)
    failure: str | None = None  # why the other scenarios were not played

    @property
    def passed(self) -> int:
        return sum(marked.passed for marked in self.marks)

    @property
    def rate(self) -> float:
        return self.passed / self.total

    @property
    def wrong_writes(self) -> int:
        return sum(marked.wrong_writes for marked in self.marks)

    @property
    def calls(self) -> int:
        return sum(marked.calls for marked in self.marks)


def judge_file(
    file: Path,
    name: str,
    scenarios: Sequence[Scenario],
    settings: Settings,
    patience: float,
) -> Homework:
    """`patience` is the seconds allowed for each turn of a scenario."""
    runs = Runs(settings.home)
    homework = Homework(name, len(scenarios), runs.new(name))
    with tempfile.TemporaryDirectory(prefix="haru-homework-", ignore_cleanup_errors=True) as scratch:
        try:
            root, home = Path(scratch).resolve() / "folder", Path(scratch) / "home"
            copy = copy_folder(file, root_of(file), root)
        except OSError as error:
            homework.failure = say("files.unreadable", "en", path=name, cause=error.strerror)
            return homework
        with suppress(OSError):  # the edited policies and their index
            shutil.copytree(settings.home / "policy" / "shared", home / "policy" / "shared")
        apart = settings.model_copy(update={"home": home, "database_url": None, "chroma_url": None})
        with closing(_played(copy, root, apart, scenarios, patience)) as news:
            for heard in news:
                if isinstance(heard, str):
                    homework.failure = heard
                    break
                part = Part(
                    name=heard.scenario.id,
                    turns=len(heard.turns),
                    passed=heard.passed,
                    problems=problems(heard),
                )
                runs.add(homework.saved, part, heard.turns, heard.scenario.customer or "")
                heard.turns = []
                homework.marks.append(heard)
    return homework


def problems(marked: Marked) -> dict[Lang, list[str]]:
    def of(lang: Lang) -> Iterator[str]:
        for place, findings in enumerate(marked.findings, start=1):
            yield from (
                say("workbench.eval.in_turn", lang, turn=place, what=f.message(lang)) for f in findings
            )
        if marked.failure:
            yield say("workbench.eval.in_turn", lang, turn=len(marked.findings) + 1, what=marked.failure)

    return {"ko": list(of("ko")), "en": list(of("en"))}


def _played(
    file: Path, root: Path, settings: Settings, scenarios: Sequence[Scenario], patience: float
) -> Generator[Marked | str, None, None]:
    """Each scenario's mark, until a string says why there will be no more."""
    context = multiprocessing.get_context("spawn")
    ours, theirs = context.Pipe(duplex=False)
    worker = context.Process(target=work, args=(theirs, file, root, settings, scenarios))
    worker.start()
    theirs.close()
    try:
        seconds: float = _SETTING_UP
        for scenario in scenarios:
            heard = None
            while heard is None:
                heard, seconds = _next_news(ours, worker, seconds, scenario.id), patience
            yield heard
    finally:
        with suppress(psutil.Error):
            for child in psutil.Process(worker.pid).children(recursive=True) if worker.is_alive() else ():
                child.kill()
        worker.kill()
        worker.join()
        ours.close()


def _next_news(pipe: Connection, worker: BaseProcess, seconds: float, scenario: str) -> Marked | str | None:
    try:
        if not pipe.poll(seconds):
            return say("workbench.eval.hung", "en", id=scenario, seconds=seconds)
        return cast(Marked | str | None, pipe.recv())
    except (EOFError, OSError):
        worker.join(5)
        return say("workbench.eval.died", "en", id=scenario, code=worker.exitcode)
