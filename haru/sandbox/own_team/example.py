"""The coupon specialist that one click adds."""

from collections.abc import Sequence

from haru.sandbox.own_team.design import Design
from haru.sandbox.own_team.form import Form
from haru.wording import Lang, say

EXAMPLE = "coupon"


def coupon_form(customer_id: str, customers: Sequence[str], lang: Lang) -> Form:
    """Its table has two coupons of this customer's, one of somebody else's, and one for everyone."""
    other = next((each for each in customers if each != customer_id), customer_id)
    fields = ("name", "description", "prompt", "table", "table_description")
    words = {field: say(f"own_team.example.{field}", lang, me=customer_id, other=other) for field in fields}
    return Form(key=EXAMPLE, tools=(), **words)


def badly_described(design: Design, lang: Lang) -> Design:
    """The same team, but for a description that does not say what the example is for."""
    vague = {"description": say("own_team.example.bad_description", lang)}
    roles = (role.model_copy(update=vague) if role.key == EXAMPLE else role for role in design.roles)
    return design.model_copy(update={"roles": tuple(roles)})
