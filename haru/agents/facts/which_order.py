"""Which of the customer's orders their words point at."""

from haru.agents.facts.wishes import Kind, Remark
from haru.agents.tools.orders import as_order
from haru.models.offline.decide.orders import orders_at
from haru.models.offline.understand.meaning import Pointer, Want
from haru.shop.state import OrderState

Orders = list[OrderState]


def orders_meant(kind: Kind, remarks: list[Remark], orders: Orders) -> tuple[Orders, bool]:
    """The orders that a change of this kind may be for, and whether the customer meant each one of them."""
    last = remarks[-1]
    wants = last.requests(kind) or last.wants(kind) or [*last.reading.each] or [last.reading.details]
    meant: Orders = []
    sure = True
    for want in wants:
        pointer = want.pointer
        offered = named_in(last.before, orders) if last.answers_an_open_question else []  # "which of these?"
        found = pointed_at(pointer, offered) or pointed_at(pointer, orders)
        # "Refund the laptop" names something that they never bought; "its lid cracked" does not.
        stray = bool(last.requests(kind) and pointer.words and not (found or pointer.pronoun))
        in_focus = _in_focus(remarks, orders)
        if not pointer.every:
            found = _narrowed(found, kind, want, in_focus)
        if not found:
            found = _narrowed(in_focus, kind, want, []) or _evident(kind, want, orders)
        sure = (
            sure
            and not (stray or (pointer.unsure and not pointer.products))
            and (len(found) == 1 or pointer.every)
        )
        meant += found
    return meant, sure


def pointed_at(pointer: Pointer, orders: Orders) -> Orders:
    if pointer.order_id:
        return [each for each in orders if each.order.order_id.endswith(pointer.order_id.upper())]
    found = [each for each in orders if each.product.name in pointer.products]
    if pointer.when and orders and (found or (pointer.when.anchored and not pointer.words)):
        listed = [as_order(each).model_dump() for each in found or orders]
        timed = {order["order_id"] for order in orders_at(pointer.when, listed, orders[0].today)}
        found = [each for each in orders if each.order.order_id in timed] or found
    if pointer.state and not pointer.words:
        found = [each for each in found or orders if _is_in_state(each, pointer.state)]
    return [each for each in found if set(pointer.option) & set(each.order.option.split("/"))] or found


def _in_focus(remarks: list[Remark], orders: Orders) -> Orders:
    """What "it" means: the orders that were last spoken of, by either side."""
    for back, remark in enumerate(reversed(remarks)):
        wants = (*remark.reading.wants, remark.reading.details) if back else ()
        theirs = [each for want in wants for each in pointed_at(want.pointer, orders)]
        if found := theirs or named_in(remark.before, orders):
            return [each for each in orders if each in found]
    return []


def named_in(answer: str, orders: Orders) -> Orders:
    text = answer.lower()
    return (
        [each for each in orders if each.order.order_id.lower() in text]
        or [each for each in orders if _holds(text, each.product.name, each.product.name_en)]
        or [each for each in orders if _holds(text, *each.product.keywords)]
    )


def _holds(text: str, *names: str) -> bool:
    return any(name and name.lower() in text for name in names)


def _narrowed(found: Orders, kind: Kind, want: Want, in_focus: Orders) -> Orders:
    """Of several orders, those that the change could be made to, and then the one just spoken of."""
    found = [each for each in found if _could_be(each, kind, want)] or found
    return [each for each in found if each in in_focus] or found


def _evident(kind: Kind, want: Want, orders: Orders) -> Orders:
    """With nothing named, a new address or a new size may still fit one order alone."""
    possible = [each for each in orders if _could_be(each, kind, want)]
    if kind == "address":
        return possible
    size = want.option.size
    sized = [each for each in possible if size in each.product.sizes or not size]
    return [each for each in sized if len(each.product.sizes) > 1] if size or want.option.sized else []


def _could_be(order: OrderState, kind: Kind, want: Want) -> bool:
    if kind == "address" or want.intent == "cancel":
        return order.before_shipping
    return order.status == "배송완료" or (kind == "refund" and order.before_shipping and not want.reason)


def _is_in_state(order: OrderState, state: str) -> bool:
    moving, delivered = order.status == "배송중", order.status == "배송완료"
    states = {"unshipped": order.before_shipping, "moving": moving, "delivered": delivered}
    return states.get(state, order.before_shipping or moving)
