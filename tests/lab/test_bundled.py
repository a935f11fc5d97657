"""The bundled scenarios, played by the offline model."""

import pytest

from haru.agents.patterns import PATTERNS
from haru.lab.batch import Batch, Config, Plan
from haru.lab.routes import most_varied_turn, routes
from haru.lab.scenarios import bundled_scenarios
from haru.lab.scores import score
from haru.wiring import Setup


def play(haru, scenarios, designs, **options):
    batch = Batch(haru, Plan(scenarios, [Config.of(haru, Setup(), design) for design in designs], **options))
    batch.play()
    assert batch.done == batch.plan.total
    return [batch.results(place) for place in range(len(designs))]


def failed(results):
    return {id_ for id_, runs in results.items() if not all(run.passed for run in runs)}


def test_no_scenario_that_passes_in_course_mode_fails_in_lean(haru):
    scenarios = bundled_scenarios()
    (course,), (lean,) = (play(haru, scenarios, [design]) for design in ("course", "lean"))
    assert failed(lean) <= failed(course)
    assert score(course).rate >= 0.95
    assert score(course).wrong_writes == score(lean).wrong_writes == 0

    turns = sum(len(scenario.turns) for scenario in scenarios)
    for design, results in (("course", course), ("lean", lean)):  # the estimate has not drifted
        assert PATTERNS[design].usual_calls == pytest.approx(score(results).calls / turns, rel=0.25)


def test_with_a_seed_the_demonstrations_take_other_routes_to_the_same_records(haru):
    demonstrations = [each for each in bundled_scenarios() if each.kind == "demonstration"]
    (results,) = play(haru, demonstrations, ["course"], runs=4, seed=1)
    assert failed(results) == set()
    id_, turn = most_varied_turn(results)
    taken = routes(results[id_], turn)
    assert len(taken) > 1
    assert len({outcome for _, outcome in taken}) == 1
