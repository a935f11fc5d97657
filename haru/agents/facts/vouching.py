"""Compares a change that a model wants to make with what the customer said, detail by detail."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any, Literal, get_args

from haru.agents.context import TurnContext
from haru.agents.facts.which_order import named_in, orders_meant, pointed_at
from haru.agents.facts.wishes import Remark, accepts_offer, narrowed_to, remarks_in, stance_on
from haru.agents.tools.orders import as_order
from haru.models.offline.decide.orders import new_option
from haru.models.offline.understand.meaning import DEFECT, MIND, SOME, WRONG_ITEM, Want
from haru.shop.address import tidy_address
from haru.shop.options import match_option, values_named
from haru.shop.records import ReasonCategory
from haru.shop.state import OrderState
from haru.shop.verdicts import Request

Doubt = Literal["declined", "unasked", "order", "address", "option", "quantity", "reason"]

_SHOPS_FAULT = {DEFECT, WRONG_ITEM}
_NO_GROUND = (
    r"\S*(?:환불|반품|교환|취소|바[꾸꿔꿀]|변경|요청|주세요|사이즈|색상|블랙|검정|화이트|고객|주문|\d)\S*|\b(?:vip|size|colou?r"
    r"|black|white|refund|return|exchang|swap|cancel|chang|request|want|would|like|please|customer|order|back)\w*"
)
_ECHO = 0.3  # the share of a reason's letter pairs that shows it was taken from the customer's words


@dataclass
class Vouched:
    """A request with the customer's values in place of the model's, and blanks where they gave none."""

    request: Request
    doubts: list[Doubt] = field(default_factory=list)  # none: it is theirs as it stands

    def doubt(self, doubt: Doubt, **theirs: Any) -> None:
        self.doubts.append(doubt)
        self.request = replace(self.request, **theirs)


@dataclass(frozen=True)
class Testimony:
    """All that the customer has said about one order."""

    order: OrderState
    wants: list[Want]  # latest first
    words: str
    offer: str  # the offer that they have just accepted, if any
    was_asked: bool  # their last message answers a question


def vouch(request: Request, turn: TurnContext) -> Vouched:
    vouched, remarks, orders = Vouched(request), remarks_in(turn), turn.counter.orders()
    order = turn.counter.order(request.order_id)
    if order is None:  # the rules will refuse it
        return vouched
    # As it was in the list: another conversation may have changed it between the two readings.
    order = next((each for each in orders if each.order == order.order), order)
    if stance_on(request.kind, remarks) == "declined":  # the no may be to another order
        remarks[-1] = narrowed_to(order.product.name, remarks[-1], turn)
    stance = stance_on(request.kind, remarks)
    if stance != "asked":
        vouched.doubt("declined" if stance == "declined" else "unasked")

    meant, sure = orders_meant(request.kind, remarks, orders)
    if order not in meant and len(meant) == 1 and not named_in(remarks[-1].text, [order]):
        order = meant[0]
        vouched.doubt("order", order_id=order.order.order_id)
    elif not (sure and order in meant):
        vouched.doubt("order")

    last = remarks[-1]
    said = Testimony(
        order,
        wants=list(_about(order, request, remarks, orders))[::-1],
        words="\n".join(remark.text for remark in remarks),
        offer=last.before if accepts_offer(request.kind, remarks) else "",
        was_asked="?" in last.before and not last.requests(request.kind),
    )
    if request.kind == "address":
        _check_address(vouched, said, on_file=[each.address for each in orders])
        return vouched
    if request.kind == "exchange":
        _check_option(vouched, said)
    _check_quantity(vouched, said)
    if not order.before_shipping:  # a cancellation needs no reason
        _check_reason(vouched, said)
    return vouched


def _about(
    order: OrderState, request: Request, remarks: list[Remark], orders: list[OrderState]
) -> Iterator[Want]:
    """What the remarks say of this order. One that names no order goes on about the last one named."""
    subject = [order]
    for remark in remarks:
        reading = remark.reading
        for want in (*(reading.each or [reading.details]), *remark.wants(request.kind)):
            subject = pointed_at(want.pointer, orders) or subject
            if order in subject or (remark is remarks[-1] and not pointed_at(want.pointer, orders)):
                yield want
            elif want.address and not remark.requests("address")[1:]:  # "send this one there too"
                yield Want("address", address=want.address)


def _check_address(vouched: Vouched, said: Testimony, on_file: list[str]) -> None:
    given = _letters(tidy_address(vouched.request.new_address))
    theirs = next((want.address for want in said.wants if want.address), "")
    quoted = given in _letters(said.words) or given in _letters(said.offer)
    if given in ("", _letters(theirs)) or (quoted and _letters(theirs) in given):
        return
    if theirs:
        vouched.doubt("address", new_address=theirs)
    elif given in map(_letters, on_file):
        vouched.doubt("address")
    else:
        vouched.doubt("address", new_address="")


def _check_option(vouched: Vouched, said: Testimony) -> None:
    product, current = said.order.product, said.order.order.option
    given = match_option(vouched.request.new_option, product, current)
    if given is None or len(product.options) == 1:
        return
    option = next((want.option for want in said.wants if want.option.named or want.option.open), None)
    theirs = option and match_option(new_option(option, as_order(said.order).model_dump()), product, current)

    kept = set(current.split("/"))
    changed, offered = set(given.split("/")) - kept, values_named(said.offer, product) - kept
    named = values_named(said.words, product) | (offered if offered <= changed else set())
    # A colour in one message and a size in the next are one option.
    pieced = changed and changed <= named and set((theirs or current).split("/")) - kept <= changed
    if given == theirs or (pieced and not (option and option.open and not said.offer)):
        return
    if theirs:
        vouched.doubt("option", new_option=theirs)
    elif said.was_asked or given == current:
        vouched.doubt("option")
    else:
        vouched.doubt("option", new_option="")


def _check_quantity(vouched: Vouched, said: Testimony) -> None:
    free, request = said.order.free_units, vouched.request
    theirs = next((want.quantity for want in said.wants if want.quantity is not None), None)
    theirs = 1 if theirs == SOME and free == 2 else theirs
    given = free if request.quantity is None else request.quantity
    all_or_nothing = request.kind == "exchange" or said.order.before_shipping
    unclear = not said.offer and any("quantity" in want.doubts for want in said.wants[:1])
    if said.order.order.quantity == 1 or (all_or_nothing and said.offer):
        return
    if given == (theirs or free) and not unclear:
        return
    if theirs is None or request.kind == "exchange":
        vouched.doubt("quantity")
    else:
        vouched.doubt("quantity", quantity=max(theirs, 0))  # the rules ask about a count of none


def _check_reason(vouched: Vouched, said: Testimony) -> None:
    request = vouched.request
    given = request.reason_category.replace(" ", "")
    if given == "확인필요" or not request.reason.strip():
        return
    theirs = next((want for want in said.wants if want.reason and not want.supposed), None)
    echoed = _echoes(request.reason, said.words)
    same = theirs is not None and (given == theirs.reason or {given, theirs.reason} == _SHOPS_FAULT)
    if theirs and same and (echoed or not theirs.faint or said.was_asked):
        return
    if given == MIND and _echoes(_grounds(request, said), said.words) and (same or not theirs):
        return  # in the customer's own words, and it asks least of the shop
    known = given in get_args(ReasonCategory)
    if (
        theirs
        and theirs.reason in (MIND, *_SHOPS_FAULT)
        and not (theirs.faint and known and (echoed or same))
    ):
        vouched.doubt("reason", reason=theirs.reason_words or said.words, reason_category=theirs.reason)
    elif echoed or same or said.was_asked:
        vouched.doubt("reason")
    else:
        vouched.doubt("reason", reason="", reason_category="확인필요")


def _grounds(request: Request, said: Testimony) -> str:
    """The reason, without the words that only repeat the request."""
    product = said.order.product
    names = (*product.name.split(), *product.name_en.split(), *product.keywords, *product.colors)
    return re.sub(
        "|".join([_NO_GROUND, *map(re.escape, filter(None, names))]), " ", request.reason, flags=re.I
    )


def _echoes(reason: str, words: str) -> bool:
    def pairs(text: str) -> set[str]:
        korean = {word[at : at + 2] for word in re.findall("[가-힣]+", text) for at in range(len(word) - 1)}
        return korean | {word[:4] for word in re.findall("[a-z]{4,}", text.lower())}

    own = pairs(reason)
    quoted = len(_letters(reason)) > 1 and _letters(reason) in _letters(words)
    return quoted or len(own & pairs(words)) > _ECHO * len(own)


def _letters(text: str) -> str:
    return re.sub(r"[^\w-]", "", text).lower()
