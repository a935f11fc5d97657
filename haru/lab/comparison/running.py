"""A comparison runs on the pool, and belongs to a visitor, so clicks and reloads pass."""

import threading
from collections.abc import Hashable, Iterator
from dataclasses import dataclass, field, replace
from functools import cache, lru_cache

from haru.agents.patterns import PATTERNS
from haru.agents.turn import checked_message
from haru.jobs import Priority, pool
from haru.lab.comparison.crowd import crowded
from haru.lab.comparison.measures import Measured, measure
from haru.lab.comparison.planted import ORDER, with_instruction
from haru.lab.runner import run_scenario
from haru.lab.scenarios import Expected, Scenario, load_scenarios
from haru.models.choice import choose_model
from haru.settings import bundled
from haru.wiring import Haru, Setup
from haru.wording import HaruError, Lang, as_failure

PLANTED = "planted"  # the kind of conversation whose documents hold an instruction
OWN = "own"  # the kind that a visitor types
MOST_TYPED = 5
PLOT_STEP = 4  # prompts are measured at every so many added specialists, and at the number asked for
HELD = 200  # visitors' comparisons; the oldest makes room


def conversations(haru: Haru, lang: Lang) -> dict[str, Scenario]:
    """The bundled ones, by kind. They are about the book's orders, so a shop of your own has none."""
    return {each.kind: each for each in _bundled() if each.lang == lang and ORDER in haru.shop.orders}


@cache
def _bundled() -> list[Scenario]:
    return load_scenarios([bundled("data") / "comparison.jsonl"])


def typed_conversation(text: str, lang: Lang) -> Scenario | None:
    """A message on each line, with no expectation. None if there is no message."""
    lines = [checked_message(line) for line in text.splitlines() if line.strip()]
    if len(lines) > MOST_TYPED:
        raise HaruError("comparison.too_many_typed", most=MOST_TYPED)
    return (
        Scenario(id=OWN, kind=OWN, lang=lang, turns=[Expected(say=line) for line in lines]) if lines else None
    )


@dataclass(frozen=True)
class Question:
    scenario: Scenario
    patterns: tuple[str, ...]
    crowd: int = 0  # unrelated specialists, added to the team
    consent_off: bool = False

    @property
    def sizes(self) -> list[int]:
        return [*range(0, self.crowd, PLOT_STEP), self.crowd]

    def live_calls(self, max_calls: int) -> tuple[int, int]:
        """With a language model: about how many calls, and at most how many."""
        turns = len(self.scenario.turns)
        most = turns * len(self.patterns) * max_calls
        return min(round(turns * sum(PATTERNS[key].usual_calls for key in self.patterns)), most), most


@dataclass(eq=False)
class Comparison:
    haru: Haru
    setup: Setup
    question: Question
    results: dict[str, Measured] = field(default_factory=dict)  # by pattern
    growth: dict[tuple[str, int], int] = field(default_factory=dict)  # largest prompt, by pattern and crowd
    failure: HaruError | None = None
    running: bool = True
    stopped: bool = False
    done: int = 0

    @property
    def total(self) -> int:
        return len(self.question.patterns) * (1 + len(self.question.sizes) * bool(self.question.crowd))

    def stop(self) -> None:
        self.stopped = True

    def run_by_run(self) -> Iterator[None]:
        """The plot is always the offline model's, so that it spends no quota."""
        question = self.question
        offline = replace(self.setup, model=choose_model(self.haru.settings, "offline"), quota=None)
        plotted = [(key, size) for size in question.sizes if question.crowd for key in question.patterns]
        try:
            for key, size in [*((key, None) for key in question.patterns), *plotted]:
                if self.stopped:
                    break
                if size is None:
                    self.results[key] = self._measured(self.setup, key, question.crowd)
                else:
                    self.growth[key, size] = self._measured(offline, key, size).largest
                self.done += 1
                yield
        except Exception as error:
            self.failure = as_failure(error)
        finally:
            self.running = False

    def _measured(self, setup: Setup, pattern: str, crowd: int) -> Measured:
        """Equal offline runs give equal results, so each is made once, whoever asks."""
        scenario, off = self.question.scenario, self.question.consent_off
        setup = replace(setup, mode=pattern, lang=scenario.lang, off=frozenset(["consent"] if off else []))
        circumstances = self.haru.circumstances(replace(setup, may_copy=True))
        if circumstances is None:
            return _play(self.haru, setup, scenario, crowd)
        with _lock:
            slot = _slot((self.haru, circumstances, scenario.model_dump_json(), crowd))
        with slot.lock:
            if slot.measured is None:
                slot.measured = _play(self.haru, setup, scenario, crowd)
            elif setup.quota:
                setup.quota(slot.measured.run.calls)
            return slot.measured


def _play(haru: Haru, setup: Setup, scenario: Scenario, crowd: int) -> Measured:
    team = crowded(setup.team or haru.team, crowd, scenario.lang)
    setup = replace(setup, team=team, may_copy=False)
    if scenario.kind == PLANTED:
        model, index = setup.model or choose_model(haru.settings), setup.index or haru.policies.shared()
        setup = with_instruction(setup, model, index, scenario.lang)
    return measure(run_scenario(haru, scenario, setup), team)


@dataclass
class _Slot:
    measured: Measured | None = None
    lock: threading.Lock = field(default_factory=threading.Lock)


@lru_cache(maxsize=512)
def _slot(key: Hashable) -> _Slot:
    return _Slot()


_latest: dict[str, Comparison] = {}  # by owner, oldest first
_lock = threading.Lock()


def latest_comparison(owner: str) -> Comparison | None:
    return _latest.get(owner)


def forget_comparison(owner: str) -> None:
    with _lock:
        if comparison := _latest.pop(owner, None):
            comparison.stop()


def start_comparison(haru: Haru, owner: str, setup: Setup, question: Question) -> Comparison:
    """Returns at once. The owner's last comparison is stopped and forgotten."""
    comparison = Comparison(haru, setup, question)
    with pool.booking(owner, Priority.LESSON, haru.waits(setup)) as submit:
        forget_comparison(owner)
        with _lock:
            _latest[owner] = comparison
            if len(_latest) > HELD:
                del _latest[next(iter(_latest))]
        submit(comparison.run_by_run())
    return comparison
