"""Plays scenarios on one file of homework, in a process of its own and on a copy of its folder."""

import importlib.util
import os
import shutil
import sys
import traceback
import uuid
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from importlib import import_module
from multiprocessing.connection import Connection
from pathlib import Path
from types import ModuleType
from typing import Any

from langchain_core.messages import HumanMessage, convert_to_messages

from haru.chat.turns import Turn
from haru.lab.judge import Finding, judge_turn
from haru.lab.scenarios import Expected, Fields, Scenario
from haru.settings import Settings, load_settings
from haru.trace.callbacks import Watcher
from haru.wiring import Haru
from haru.wording import HaruError, Lang
from haru.workbench.copies import complete
from haru.workbench.runs import without_keys
from haru.workbench.stage import set_stage
from haru.workbench.stores import KINDS, Glance, read_records
from haru.workbench.turns import turns_from

_ALWAYS_JUDGED = ("type", "order_id")


@dataclass
class Marked:
    """What came of one scenario."""

    scenario: Scenario
    answers: list[str] = field(default_factory=list)
    findings: list[list[Finding]] = field(default_factory=list)  # for each turn that was answered
    unjudged: set[str] = field(default_factory=set)  # fields that the student's records do not have
    failure: str | None = None  # why the next turn got no answer
    calls: int = 0
    turns: list[Turn] = field(default_factory=list)

    @property
    def passed(self) -> bool:
        return not self.failure and not any(self.findings)

    @property
    def wrong_writes(self) -> int:
        return sum(finding.kind == "wrong_write" for turn in self.findings for finding in turn)


def work(pipe: Connection, file: Path, root: Path, settings: Settings, scenarios: Sequence[Scenario]) -> None:
    """Sends a `Marked` for each scenario, or why the file is of no use. None says that it has got further."""
    with Path(os.devnull).open("wb") as nowhere:
        for stream in (1, 2):
            os.dup2(nowhere.fileno(), stream)
    try:
        homework = _Homework(file, root, settings)
        pipe.send(None)
        homework.load()
    except BaseException as error:
        pipe.send(_explained(error, root))
        return
    for scenario in scenarios:
        pipe.send(homework.play(scenario, lambda: pipe.send(None)))


class _Homework:
    def __init__(self, file: Path, root: Path, settings: Settings) -> None:
        self.file, self.root, self.haru = file, root, Haru(settings)
        os.chdir(root)
        for name in ("HARU_DATABASE_URL", "HARU_CHROMA_URL"):
            os.environ.pop(name, None)
        if (
            left := load_settings()
        ).database_url or left.chroma_url:  # from Streamlit's secrets in the home folder
            os.environ.update(HOME=str(root), USERPROFILE=str(root))
        complete(root, settings)
        self.model = set_stage(settings, root, _refuse_failure)
        self.watcher = Watcher(Glance(root))
        self.watcher.install()
        sys.path[:0] = [str(file.parent), str(root)]

    def load(self) -> ModuleType:
        """Afresh each time, with empty records: a module may keep some in a variable."""
        shutil.rmtree(self.root / "memory_store", ignore_errors=True)
        (self.root / "memory_store").mkdir(exist_ok=True)
        self.haru.ledger.workspace().reset()
        for name, loaded in list(sys.modules.items()):
            if str(getattr(loaded, "__dict__", {}).get("__file__")).startswith(str(self.root)):
                del sys.modules[name]
        name = "homework" if self.file.stem in sys.modules else self.file.stem
        spec = importlib.util.spec_from_file_location(name, self.file)
        assert spec and spec.loader
        module = sys.modules[name] = importlib.util.module_from_spec(spec)
        spec.loader.exec_module(module)
        if not callable(getattr(module, "build_supervisor", None)):
            raise HaruError("workbench.eval.no_builder")
        return module

    def play(self, scenario: Scenario, got_further: Callable[[], None]) -> Marked:
        marked, history = Marked(scenario), list[Any]()
        config = {"configurable": {"thread_id": uuid.uuid4().hex}}  # for a graph with a checkpointer
        try:
            module = self.load()
            customer = self.haru.customer(scenario.customer or self.haru.default_customer)
            graph = module.build_supervisor(_session(module, customer.customer_id, scenario.lang))
            self.watcher.take()  # what the file ran as it was loaded
            for expected in scenario.turns:
                got_further()
                before = self._records()
                state = graph.invoke({"messages": [*history, HumanMessage(expected.say)]}, config)
                history = convert_to_messages(state["messages"])
                answer = str(history[-1].text) if history and history[-1].type == "ai" else ""
                marked.findings.append(self._judge(expected, answer, before, marked.unjudged))
                marked.answers.append(without_keys(answer))
        except BaseException as error:  # `sys.exit` too
            marked.failure = _explained(error, self.root)
        traced = turns_from(self.watcher.take(), self.model)
        marked.turns = [Turn.model_validate_json(without_keys(turn.model_dump_json())) for turn in traced]
        marked.calls = sum(turn.trace.model_calls for turn in traced)
        return marked

    def _records(self) -> dict[tuple[str, bool], list[dict[str, Any]]]:
        """By kind, and whether they are from the student's files."""
        with self.haru.ledger.workspace().reading() as ledger:
            found = {(kind, False): [r.as_dict() for r in getattr(ledger, kind).find()] for kind in KINDS}
        return found | {(kind, True): read_records(self.root, kind) for kind in KINDS}

    def _judge(
        self, expected: Expected, answer: str, before: dict[Any, Any], unjudged: set[str]
    ) -> list[Finding]:
        added = {store: _added(before[store], now) for store, now in self._records().items()}
        wanted: dict[str, list[Fields]] = {}
        for kind in KINDS:
            names = {name for fields in getattr(expected, kind) for name in fields}
            known = {name for record in added[kind, True] for name in record}
            lacking = names - known - set(_ALWAYS_JUDGED) if known else set()
            unjudged |= lacking
            wanted[kind] = [
                {k: v for k, v in each.items() if k not in lacking} for each in getattr(expected, kind)
            ]
        actions, tickets = (added[kind, False] + added[kind, True] for kind in KINDS)
        return judge_turn(expected.model_copy(update=wanted), answer, actions, tickets)


def _added(before: list[dict[str, Any]], now: list[dict[str, Any]]) -> list[dict[str, Any]]:
    """The same record twice is two records."""
    added = list(now)
    for record in before:
        if record in added:
            added.remove(record)
    return added


def _session(module: ModuleType, customer_id: str, lang: Lang) -> Any:
    """Of the class that the file's own tools expect: the book's, or else that of `haru.course`."""
    for holder in (module, sys.modules.get("haru_tools")):
        own = getattr(holder, "CustomerSession", None)
        if own and not own.__module__.startswith("haru."):
            return own(customer_id)
        if own:
            break
    return import_module("haru.course").CustomerSession(customer_id, lang)


def _refuse_failure(note: HaruError) -> None:
    if note.key == "workbench.index.failed":
        raise note


def _explained(error: BaseException, root: Path) -> str:
    """The error, and the last line of the student's own that led to it."""
    own = [
        frame for frame in traceback.extract_tb(error.__traceback__) if frame.filename.startswith(str(root))
    ]
    where = f" ({Path(own[-1].filename).name}:{own[-1].lineno})" if own else ""
    what = str(error) if isinstance(error, HaruError) else f"{type(error).__name__}: {error}"
    return without_keys(what.replace(f"{root}{os.sep}", ""))[:500] + where
