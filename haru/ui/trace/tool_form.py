"""A tool call as a form, made from the definitions that the model was given."""

import json
from collections.abc import Callable
from typing import Any

import streamlit as st

from haru.chat.turns import Turn
from haru.trace.sent import Choice, Seen
from haru.ui.text import plain
from haru.ui.visit import Visit
from haru.wording import HaruError, term

_ACROSS = 2


def tool_form(visit: Visit, turn: Turn, seen: Seen, key: str) -> Callable[[], Choice]:
    """It starts from the model's own choice. Returns a function that reads it."""
    tools, own = {tool.name: tool for tool in seen.tools}, seen.reply.calls if seen.reply else []
    first = next((list(tools).index(call.name) for call in own if call.name in tools), 0)
    name = st.selectbox(visit.say("forks.tool"), tools, first, key=f"{key}-tool", persist_state="page")
    st.caption(plain(tools[name].description))
    given = next((call.args for call in sorted(own, key=lambda call: call.name != name)), {})
    schemas = tools[name].parameters.get("properties", {})
    required = tools[name].parameters.get("required", ())
    keys = {argument: f"{key}-{name}-{argument}" for argument in schemas}
    for place, (argument, schema) in enumerate(schemas.items()):
        if place % _ACROSS == 0:
            columns = st.columns(min(_ACROSS, len(schemas)))
        with columns[place % _ACROSS]:
            value = given.get(argument, schema.get("default")) if isinstance(given, dict) else None
            _field(visit, turn, argument, schema, value, keys[argument])

    def read() -> Choice:
        args = {name: _value(name, schemas[name], st.session_state[key]) for name, key in keys.items()}
        return Choice(name=name, args={k: v for k, v in args.items() if v not in (None, "") or k in required})

    return read


def _type(schema: dict[str, Any]) -> str:
    """Of `int | None`, the first."""
    return str(next(iter(schema.get("anyOf", ())), schema).get("type"))


def _field(visit: Visit, turn: Turn, name: str, schema: dict[str, Any], value: Any, key: str) -> None:
    label, kind = f"`{name}` {plain(' '.join(schema.get('description', '').split()))}", _type(schema)
    shared: dict[str, Any] = {"key": key, "persist_state": "page"}
    if choices := _orders(visit, turn) if name == "order_id" else _choices(visit, schema):
        choices |= {value: str(value)} if isinstance(value, str) and value and value not in choices else {}
        place = next((place for place, choice in enumerate(choices) if choice == value), 0)
        st.selectbox(
            label, choices, place, lambda each: choices.get(each, each), accept_new_options=True, **shared
        )
    elif kind == "boolean":
        st.checkbox(label, bool(value), **shared)
    elif kind == "string":
        text = "" if value is None else str(value)
        (st.text_area if "\n" in text or len(text) > 50 else st.text_input)(label, text, **shared)
    else:
        text = "" if value is None else json.dumps(value, ensure_ascii=False)
        (st.text_input if kind in ("integer", "number") else st.text_area)(label, text, **shared)


def _choices(visit: Visit, schema: dict[str, Any]) -> dict[Any, str]:
    meanings = {each: term(str(each), visit.lang) for each in schema.get("enum", ())}
    return {
        each: meaning if meaning == str(each) else f"{each} ({meaning})" for each, meaning in meanings.items()
    }


def _orders(visit: Visit, turn: Turn) -> dict[Any, str]:
    """The customer's own. Any other number can be typed."""
    shop = visit.haru.shop
    orders = shop.orders_of(turn.conversation.customer_id) if turn.conversation else []
    products = {order.order_id: shop.products[order.product_id] for order in orders}
    return {
        number: f"{number} · {(visit.lang == 'en' and product.name_en) or product.name}"
        for number, product in products.items()
    }


def _value(name: str, schema: dict[str, Any], typed: Any) -> Any:
    if _type(schema) == "string" or not isinstance(typed, str) or typed in schema.get("enum", ()):
        return typed
    try:
        return json.loads(typed, parse_constant=str) if typed.strip() else None
    except (ValueError, RecursionError):
        raise HaruError("forks.bad_value", name=name) from None
