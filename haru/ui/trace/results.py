"""A tool's result in one line."""

from haru.agents.tools import results as kinds
from haru.ui.text import opening
from haru.wording import Lang, say, term


def gist(result: kinds.Result, lang: Lang) -> str:
    def name(product: kinds.Product) -> str:
        return (lang == "en" and product.product_name_en) or product.product_name

    def listed(key: str, items: list[str]) -> str:
        return say(f"trace.gist.{key}", lang, count=len(items), items=", ".join(items) or "–")

    match result:
        case kinds.Filed() | kinds.TicketFiled() | kinds.NotDone():
            return result.words
        case kinds.Orders():
            return listed("orders", [f"{name(o)} ({term(o.status, lang)})" for o in result.orders])
        case kinds.OneOrder():
            return f"{name(result)} ({term(result.status, lang)})"
        case kinds.Passages():
            found = [f"{p.doc_title} {p.article}".strip() for p in result.passages if p.found]
            return result.reason or listed("passages", list(dict.fromkeys(found)))
        case kinds.Products():
            return listed("products", [name(product) for product in result.products])
        case kinds.Requests():
            records = [(a.action_id, a.status) for a in result.requests]
            records += [(t.ticket_id, t.status) for t in result.tickets]
            return listed("records", [f"{number} ({term(status, lang)})" for number, status in records])
        case kinds.Membership():
            return say("trace.gist.membership", lang, **dict(result))
        case kinds.Stock():
            return say("trace.gist.stock", lang, name=name(result), stock=result.stock)
        case kinds.Other():
            return opening(result.as_text(lang), 120)
