"""Repeated runs: some scenarios, N times each, under one configuration or two."""

import threading
import uuid
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from string import ascii_uppercase

from haru.agents.patterns import PATTERNS, find_pattern
from haru.chat.turns import model_label
from haru.lab.runner import Run, run_scenario
from haru.lab.scenarios import Scenario
from haru.models.choice import ModelName, choose_model
from haru.wiring import Haru, Setup
from haru.wording import HaruError, Lang, agent_name, as_failure, pattern_name, say

LETTERS = ascii_uppercase  # of the configurations' slots


@dataclass(frozen=True)
class Config:
    """What is being measured."""

    setup: Setup
    model: ModelName
    design: str  # a pattern's key
    own_team: bool = False  # the visitor's, from the sandbox
    prompt: tuple[str, str] | None = None  # an agent's key, and the prompt that it has in place of its own

    @classmethod
    def of(cls, haru: Haru, setup: Setup, design: str) -> "Config":
        model = setup.model or choose_model(haru.settings)
        design = find_pattern(design).key
        setup = replace(setup, model=model, mode=design)
        return cls(setup, ModelName(model.kind, model.name, model.custom_endpoint), design)

    @property
    def offline(self) -> bool:
        return self.model.kind == "offline"

    def label(self, lang: Lang) -> str:
        name = pattern_name(self.design, lang)
        name = say("own_team.in_lab", lang, pattern=name) if self.own_team else name
        if self.prompt:
            name += " · " + say("prompts.lab.edited", lang, agent=agent_name(self.prompt[0], lang))
        return f"{name} · {model_label(self.model, lang)}"


@dataclass(frozen=True)
class Plan:
    scenarios: Sequence[Scenario]
    configs: Sequence[Config]
    runs: int = 1
    seed: int | None = None  # with one, the offline model varies its route from run to run

    @property
    def total(self) -> int:
        return len(self.scenarios) * len(self.configs) * self.runs

    @property
    def simulated(self) -> bool:
        """Whether any variety between runs comes from a seed, and not from a language model."""
        return self.seed is not None and any(config.offline for config in self.configs)

    def live_calls(self, max_calls: int) -> tuple[int, int]:
        """Calls to a real model's service: about how many, and at most how many."""
        turns = self.runs * sum(len(scenario.turns) for scenario in self.scenarios)
        live = [config for config in self.configs if not config.offline]
        about = round(turns * sum(PATTERNS[config.design].usual_calls for config in live))
        most = turns * sum(config.setup.max_calls or max_calls for config in live)
        return min(about, most), most


@dataclass
class Batch:
    """A plan being carried out. One thread plays it while any other reads the results so far."""

    haru: Haru
    plan: Plan
    failure: HaruError | None = None  # why it ended early, unless it was stopped
    running: bool = True
    id: str = field(default_factory=lambda: uuid.uuid4().hex)
    _played: list[tuple[int, Run]] = field(default_factory=list)
    _stop: threading.Event = field(default_factory=threading.Event)

    def __post_init__(self) -> None:
        if not self.plan.scenarios:
            raise HaruError("lab.none_chosen")
        for scenario in self.plan.scenarios:  # before anything is spent
            if scenario.customer and scenario.customer.upper() not in self.haru.shop.customers:
                raise HaruError("lab.unknown_customer", id=scenario.id, customer_id=scenario.customer)

    @property
    def done(self) -> int:
        return len(self._played)

    @property
    def stopped(self) -> bool:
        return self._stop.is_set()

    def results(self, config: int = 0) -> dict[str, list[Run]]:
        """One configuration's finished runs, by scenario."""
        by_scenario: dict[str, list[Run]] = {}
        for place, run in self._played[:]:
            if place == config:
                by_scenario.setdefault(run.scenario.id, []).append(run)
        return by_scenario

    def stop(self) -> None:
        """End before the next model call. The run that this cuts short does not count."""
        self._stop.set()

    def play(self, after_each: Callable[[], None] = lambda: None) -> None:
        for _ in self.run_by_run():
            after_each()

    def run_by_run(self) -> Iterator[Run]:
        """Round by round, so that a batch that ends early has still treated all scenarios alike."""
        try:
            for number in range(self.plan.runs):
                for row, scenario in enumerate(self.plan.scenarios):
                    if number == 0:
                        self._rehearse(scenario)
                    slots = list(enumerate(self.plan.configs))
                    for place, config in slots[:: -1 if (number + row) % 2 else 1]:  # neither always leads
                        run = run_scenario(self.haru, scenario, self._setup(config, number))
                        self._played.append((place, run))
                        yield run
        except Exception as error:
            self.failure = None if self.stopped else as_failure(error)
        finally:
            self.running = False

    def _rehearse(self, scenario: Scenario) -> None:
        """An untimed run, where it is free. Otherwise one slot fills the caches and the other gains by it."""
        offline = [config for config in self.plan.configs if config.offline]
        if len(offline) > 1 and not self.stopped:
            run_scenario(self.haru, scenario, replace(self._setup(offline[0], 0), quota=None))

    def _setup(self, config: Config, number: int) -> Setup:
        def quota() -> None:
            if self.stopped:
                raise HaruError("lab.stopped")
            if config.setup.quota:
                config.setup.quota()

        model = config.setup.model
        if config.offline and self.plan.seed is not None:
            model = choose_model(self.haru.settings, "offline", seed=self.plan.seed + number)
        return replace(config.setup, model=model, quota=quota)
