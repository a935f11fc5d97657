import re

import pytest

from haru.ui.trace.diagram import diagram
from haru.ui.trace.route import route_of
from haru.ui.trace.steps import steps
from haru.wiring import Setup

COMPOUND = "Where are my earphones? And when do points expire?"
DEPENDENT = "What are my grade and points, and what points rate do I get at my grade?"


def played(haru, mode, said):
    return haru.chat(haru.new_chat().conversation, Setup(mode=mode)).say(said)


@pytest.mark.parametrize(
    ("mode", "said", "routes", "numbers"),
    [
        ("planner", COMPOUND, {"order + policy", "policy + order"}, ["1", "1"]),
        ("planner", DEPENDENT, {"order → policy"}, ["1", "2"]),
        ("course", COMPOUND, {"order → policy"}, ["1", "2"]),
        ("handoff", COMPOUND, {"order → policy"}, ["1", "2"]),
        ("solo", COMPOUND, {""}, []),
    ],
)
def test_requests_that_went_out_together_are_not_shown_as_a_sequence(haru, mode, said, routes, numbers):
    turn = played(haru, mode, said)
    assert route_of(turn, str, most=5) in routes
    assert re.findall(r'class="turn">(\d)', diagram(turn, "en")) == numbers


@pytest.mark.parametrize(
    ("mode", "tool"),
    [("router", "choose_specialist"), ("planner", "submit_plan"), ("handoff", "transfer_to_order")],
)
def test_a_tool_that_only_says_who_is_next_is_not_said_to_read(haru, mode, tool):
    drawn = steps(played(haru, mode, "Where are my earphones?"), "en")
    effects = dict(re.findall(r"<code>(\w+)</code> <span[^>]*>([^<]*)", drawn))
    assert (effects[tool], effects["get_my_orders"]) == ("sets the route", "reads")
