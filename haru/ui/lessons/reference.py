"""What a student may need in order to predict: the orders, the agents' tools, the chunks."""

from haru.agents.tools.calling import is_writing
from haru.policy import Splitting
from haru.shop.state import OrderState
from haru.ui.lessons.place import OpenStep
from haru.ui.text import Html, table, tag
from haru.ui.trace.diagram import agent_chip, at_rest
from haru.wording import pattern_name, term


def _orders(place: OpenStep) -> Html:
    haru, lang = place.player.shop, place.visit.lang
    customer = haru.customer(place.step.customer or haru.default_customer)
    today = place.lesson.today or haru.settings.today
    rows = []
    for order in haru.shop.orders_of(customer.customer_id):
        product = haru.shop.products[order.product_id]
        state = OrderState(order, product, [], today)
        days = state.days_since_delivery
        status = term(state.status, lang) + ("" if days is None else place.say("orders.days", n=days))
        rows.append((order.order_id, (lang == "en" and product.name_en) or product.name, status))
    who = place.say(
        "orders.who", id=customer.customer_id, name=customer.name, grade=customer.grade, today=today
    )
    header = [place.say(f"orders.{column}") for column in ("id", "product", "status")]
    return tag("div", "", tag("div", "haru-muted", who), table(header, rows))


def _tools(place: OpenStep) -> Html:
    writes = tag("span", "haru-chip action", place.visit.say("trace.writes"))
    groups = []
    for member in place.player.shop.team:
        lines = [
            tag(
                "div",
                "",
                writes if is_writing(tool) else None,
                tag("code", "", f"{tool.name}({', '.join(tool.args)})"),
            )
            for tool in member.tools
        ]
        groups.append(
            tag("div", f"haru-group {member.key}", agent_chip(member.key, place.visit.lang), *lines)
        )
    return tag("div", "haru-steps", *groups)


def _chunks(place: OpenStep) -> Html:
    chunks = place.player.shop.policies.shared().preview(Splitting())
    in_their_language = [chunk for chunk in chunks if chunk.lang == place.visit.lang] or chunks
    rows = [(chunk.doc_title, chunk.article, chunk.heading) for chunk in in_their_language]
    return tag("div", "haru-scroll", table(["doc_title", "article", "heading"], rows))


def _patterns(place: OpenStep) -> Html:
    """The graph of each pattern that the lesson compares."""
    lang, drawn = place.visit.lang, []
    for key in dict.fromkeys(key for step in place.lesson.steps for key in step.compare):
        name = tag("div", "haru-section", pattern_name(key, lang))
        drawn.append(tag("div", "haru-pattern", name, at_rest(key, place.player.shop.roster, lang)))
    return tag("div", "haru-steps", *drawn)


TABLES = {"orders": _orders, "tools": _tools, "chunks": _chunks, "patterns": _patterns}
