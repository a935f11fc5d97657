"""Verdicts and records as sentences."""

from typing import Any

from haru.shop.catalogue import NO_CHOICE, Product, Rules
from haru.shop.records import PAYS_OUT, Action
from haru.shop.state import OrderState
from haru.shop.verdicts import Verdict
from haru.wording.catalogue import Lang, say


def product_name(product: Product, lang: Lang) -> str:
    return product.name_en if lang == "en" and product.name_en else product.name


def option_name(option: str, product: Product, lang: Lang) -> str:
    if lang == "ko":
        return option
    parts = [product.options_en.get(part, part) for part in option.split("/") if part != NO_CHOICE]
    return "/".join(parts) or say("verdicts.single_option", lang)


def explain(verdict: Verdict, state: OrderState | None, lang: Lang) -> str:
    """What to tell the customer about their request."""
    if state is None:
        return say(f"verdicts.{verdict.code}", lang)
    facts = _facts(state, verdict.action, lang) | dict(verdict.figures)
    if verdict.outcome == "allowed" and verdict.action:
        return " ".join(say(f"verdicts.made.{key}", lang, **facts) for key in _news_of(verdict.action))
    return say(f"verdicts.{verdict.code}", lang, **facts)


def proposal(action: Action, state: OrderState, lang: Lang) -> str:
    """A question that names exactly what a yes would file."""
    return say(f"guards.propose.{action.type}", lang, **_facts(state, action, lang))


def _news_of(action: Action) -> list[str]:
    if action.type == "배송지변경":
        return [action.type]
    if action.type == "주문취소요청":
        return [action.type, "approval"]
    fee = "fee_waived" if action.fee_waived else "fee" if action.fee else "free"
    return [action.type, fee, "approval"] if action.type in PAYS_OUT else [action.type, fee]


def detail(action: Action, state: OrderState, rules: Rules, lang: Lang) -> str:
    """One line that a person can decide from. `state` is the order as it was before the action."""
    limit = rules.change_of_mind_days if action.reason_category == "단순변심" else rules.defect_days
    line = say(f"verdicts.detail.{action.type}", lang, **_facts(state, action, lang) | {"limit": limit})
    return " ".join(line.split())


def _facts(state: OrderState, action: Action | None, lang: Lang) -> dict[str, Any]:
    order, product = state.order, state.product
    choices = (product.colors, product.sizes)
    facts = {
        "product": product_name(product, lang),
        "option": option_name(order.option, product, lang),
        "choices": " × ".join(
            ", ".join(option_name(value, product, lang) for value in values)
            for values in choices
            if values != (NO_CHOICE,)
        )
        or option_name(order.option, product, lang),
        "order_status": state.status,
        "ordered": order.quantity,
        "paid": order.amount,
        "address": state.address,
        "days": state.days_since_delivery,
    }
    if action is None:
        return facts
    # An imported record may lack any of these.
    blank = dict.fromkeys(
        ("reason", "reason_category", "note", "new_address"), say("verdicts.not_given", lang)
    )
    return (
        blank
        | {"fee": 0}
        | action.as_dict()
        | facts
        | {"to": option_name(action.new_option or "", product, lang)}
    )
