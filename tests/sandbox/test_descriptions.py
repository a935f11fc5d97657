import pytest

from haru.agents.team import BUILT_IN
from haru.chat.sight import sights_of
from haru.sandbox.descriptions import own_descriptions
from haru.sandbox.trials import Variant
from haru.wiring import Setup
from haru.wording import HaruError


def ask(haru, variant, request):
    return haru.new_chat(setup=variant.applied_to(Setup(), BUILT_IN)).say(request)


@pytest.mark.parametrize("request_", ["제 포인트가 얼마예요?", "How many points do I have?"])
@pytest.mark.parametrize(("agent", "tool"), [("supervisor", "ask_policy_agent"), ("order", "check_stock")])
def test_an_edited_description_is_what_the_model_is_sent_in_either_language(haru, agent, tool, request_):
    turn = ask(haru, Variant(agent, descriptions=((tool, "고친 설명"),)), request_)
    sent = {each.name: each.description for each in sights_of(turn)[0].seen.tools}
    assert sent == own_descriptions(agent, BUILT_IN, turn.lang) | {tool: "고친 설명"}
    assert "고친 설명" not in own_descriptions(agent, BUILT_IN, turn.lang).values()


def test_with_two_descriptions_swapped_the_supervisor_asks_the_wrong_specialist(haru):
    own = own_descriptions("supervisor", BUILT_IN, "ko")
    swapped = (("ask_order_agent", own["ask_policy_agent"]), ("ask_policy_agent", own["ask_order_agent"]))
    assert (
        ask(haru, Variant("supervisor", descriptions=swapped), "제 포인트가 얼마예요?").trace.route[0]
        == "policy"
    )


def test_an_empty_description_is_refused_by_name():
    with pytest.raises(HaruError, match="check_stock"):
        Variant("order", descriptions=(("check_stock", " "),)).applied_to(Setup(), BUILT_IN)
