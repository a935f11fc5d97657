"""A tool's result, from its text: Haru's JSON, the book's plainer JSON, or anything else."""

import ast
import json
import re
from contextlib import suppress
from datetime import date
from functools import lru_cache
from typing import Any

from haru.models.offline.understand.meaning import Product

Result = dict[str, Any]

NO_CHOICE = "단일"
_PRODUCT: Result = {"colors": [], "sizes": [], "returnable": True, "description": ""}
_ORDER = _PRODUCT | {"option": "", "quantity": 1, "delivered_at": "", "payment_method": "", "requests": []}
_RECORDS = ("requests", {"action_id", "type", "status"}, _PRODUCT)
_ORDERS = ("orders", {"order_id", "product_name", "order_amount", "ordered_at", "status"}, _ORDER)
_PRODUCTS = ("products", {"product_name", "price", "stock"}, _PRODUCT)
# For each tool that lists things: the list's name, the fields that an entry needs, and those it may lack.
LISTS = {"get_my_orders": _ORDERS, "get_order_status": _ORDERS, "get_my_requests": _RECORDS}
LISTS |= {"search_products": _PRODUCTS, "check_stock": _PRODUCTS}


def value_of(text: str) -> Any:
    """What a tool returned. LangChain sends JSON if it can, and else Python's own notation."""
    with suppress(ValueError, RecursionError):
        return json.loads(text)
    with suppress(ValueError, SyntaxError, RecursionError):
        return ast.literal_eval(re.sub(r"np\.\w+\((.*?)\)", r"\1", text)) if text[:1] in "[{" else text
    return text


@lru_cache(maxsize=512)
def read_result(tool: str, text: str) -> Result:
    """In the shape of Haru's own results. What does not fit it is a failure, with the value as it came."""
    value = value_of(text)
    if tool == "search_policy" and isinstance(value, str) and not text.startswith("Error"):
        found = (re.match(r"(.*)\n((?s:.*))", part) for part in re.split(r"(?m)^(?=\[.+ · .+\]$)", text))
        labelled = [(match[1].strip("[]").partition(" · "), match[2]) for match in found if match]
        value = {"passages": [{"doc_title": d, "article": a, "text": body} for (d, _, a), body in labelled]}
    if isinstance(value, list) and tool in LISTS:
        value = {LISTS[tool][0]: [e for e in value if not (isinstance(e, dict) and set(e) == {"message"})]}
    result = completed(tool, value) if isinstance(value, dict) else None
    return result or {"ok": False, "value": value}


def completed(tool: str, result: Result) -> Result | None:
    """With defaults for the fields that are left out. None if it lacks one that has no default."""
    if not result.get("ok", True):
        return result if "reason" in result else None
    if tool not in LISTS:
        known = {"grade", "points"} <= set(result) or {"passages", "action_id", "ticket_id"} & set(result)
        return {"ok": True} | result if known else None
    name, needed, defaults = LISTS[tool]
    given = [entry if isinstance(entry, dict) else {} for entry in result.get(name, [result])]
    entries = [defaults | dict(_field(k, v) for k, v in e.items() if v is not None) for e in given]
    for entry in entries:
        with suppress(KeyError, TypeError, ValueError):  # the book's tools give the dates alone
            age = date.fromisoformat(result["today"]) - date.fromisoformat(entry["delivered_at"][:10])
            entry.setdefault("days_since_delivery", age.days)
    return {"ok": True} | result | {name: entries} if all(needed <= set(e) for e in entries) else None


def product_of(entry: Result) -> Product:
    options = tuple(option for option in (*entry["colors"], *entry["sizes"]) if option != NO_CHOICE)
    names = entry["product_name"], entry.get("product_name_en", "")
    return Product(*names, tuple(entry.get("keywords", ())), options)


def _field(name: str, value: Any) -> tuple[str, Any]:
    """The book's tables call the status by another name, and give their numbers as text."""
    number = name in ("quantity", "order_amount", "price", "stock") and str(value).isdigit()
    return "status" if name == "order_status" else name, int(value) if number else value
