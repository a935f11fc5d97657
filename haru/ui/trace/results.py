"""A tool's result in one line."""

from typing import Any

from haru.wording import Lang, say, term


def gist(result: dict[str, Any], lang: Lang) -> str:
    try:
        return _gist(result, lang)
    except (KeyError, TypeError, ValueError, AttributeError):  # a recording may hold any shape
        return say("trace.gist.unknown", lang)


def _gist(result: dict[str, Any], lang: Lang) -> str:
    def name(item: dict[str, Any]) -> str:
        return str((lang == "en" and item.get("product_name_en")) or item["product_name"])

    def listed(key: str, items: list[str]) -> str:
        return say(f"trace.gist.{key}", lang, count=len(items), items=", ".join(items) or "–")

    if not result["ok"] or "message" in result:
        return str(result.get("message") or result["reason"])
    if "orders" in result:
        return listed("orders", [f"{name(o)} ({term(o['status'], lang)})" for o in result["orders"]])
    if "passages" in result:
        found = [f"{p['doc_title']} {p['article']}".strip() for p in result["passages"] if p["found"]]
        return listed("passages", list(dict.fromkeys(found)))
    if "products" in result:
        return listed("products", [name(product) for product in result["products"]])
    if "tickets" in result:
        records = [*result["requests"], *result["tickets"]]
        return listed(
            "records",
            [f"{r.get('action_id') or r['ticket_id']} ({term(r['status'], lang)})" for r in records],
        )
    if "grade" in result:
        return say("trace.gist.membership", lang, **result)
    if "stock" in result:
        return say("trace.gist.stock", lang, name=name(result), stock=result["stock"])
    return f"{name(result)} ({term(result['status'], lang)})"
