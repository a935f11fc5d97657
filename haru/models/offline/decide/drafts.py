"""Drafts: requests that wait for a yes or for a missing detail, and the replies that take them up."""

from dataclasses import replace

from haru.models.offline.decide.plan import Draft, Plan, Situation
from haru.models.offline.seen.results import Result, product_of
from haru.models.offline.understand import understand
from haru.models.offline.understand.meaning import Option, Pointer, Reading, Want

_SWAPS = ("exchange", "either")


def as_draft(want: Want, waits_for: str = "", order: Result | None = None) -> Draft:
    asked = want.mood == "request" and waits_for not in ("yes", "confirm")
    said = vars(replace(want, reason="" if want.supposed else want.reason))
    return Draft(**said, waits_for=waits_for, asked=asked, order_id=order["order_id"] if order else "")


def wait_for(plan: Plan, want: Want, what: str, order: Result | None = None) -> None:
    plan.memory.drafts = [*(d for d in plan.memory.drafts if not d.age), as_draft(want, what, order)]


def offer_a_person(plan: Plan, category: str = "상담원연결", aloud: bool = True) -> None:
    wait_for(plan, Want("ticket", "musing", subject=category, words=plan.situation.message), "yes")
    if aloud:
        plan.ask("offer.person")


def merged(want: Want, draft: Draft) -> Want:
    """The want, with whatever it leaves unsaid taken from the draft."""
    option, earlier = want.option if want.option.named else draft.option, draft.option
    if not option.same:
        color = "" if option.kept == "color" or option.other_color else earlier.color
        size = "" if option.kept == "size" or option.step else earlier.size
        option = replace(option, color=option.color or color, size=option.size or size)
    reason = want if want.reason and not (want.faint and draft.reason) else draft
    return replace(
        want,
        pointer=replace(want.pointer, order_id=draft.order_id or want.pointer.order_id),
        reason=reason.reason,
        reason_words=reason.reason_words,
        option=option,
        address=want.address or draft.address,
        quantity=want.quantity or (None if want.pointer.every else draft.quantity),
    )


def is_about(situation: Situation, pointer: Pointer, draft: Draft) -> bool:
    """Whether the pointer fits the draft's order."""
    if not draft.order_id:
        return True
    if pointer.order_id:
        return pointer.order_id == draft.order_id
    if not pointer.names_order:
        memory = situation.memory
        return draft.asked or len(memory.drafts) > 1 or memory.focus in (draft.order_id, "")
    if not pointer.words:  # a time alone may be part of a reason: "it came broken on Saturday"
        return draft.waits_for in ("reason", "defect") and not (pointer.when and not pointer.when.delivered)
    fitting = [number for number, o in situation.orders.items() if o["product_name"] in pointer.products]
    tells_apart = len(fitting) > 1 and bool(pointer.when or pointer.option or pointer.state)
    return draft.order_id in fitting and not tells_apart


def declines(reading: Reading, draft: Draft) -> bool:
    """A no that goes on to give a reason, an option or an order is a correction, not a refusal."""
    found = reading.details
    reasoned = found.reason and not (found.faint and reading.wavers)
    answers = draft.asked and (reasoned or found.pointer.names_order)
    gives_more = found.option.firm or found.address or answers
    return reading.reply == "no" and not draft.age and (reading.holds_back or not gives_more)


def agrees(reading: Reading, draft: Draft) -> bool:
    """A bare yes counts only in the very next turn, and "yes, change it" is none to a refund."""
    if draft.intent in ("refund", "cancel") and reading.details.says("reply.change_it"):
        return False
    return reading.reply == "go" or (reading.reply == "yes" and not draft.age)


def taken_up(situation: Situation, reading: Reading, draft: Draft) -> Want | None:
    """The draft as a want, if the message says yes to it or adds to it."""
    found, yes = reading.details, agrees(reading, draft)
    if found.supposed:
        found = replace(found, reason="", reason_words="")
    if draft.waits_for == "argument" and not (reading.asks or reading.talk or draft.age):
        return Want("tool", subject=draft.subject, words=f"{draft.words}\n{found.words}")
    if draft.intent in ("ticket", "tool"):
        yes = yes and draft.waits_for != "nothing"
        return Want(draft.intent, "request", subject=draft.subject, words=draft.words) if yes else None
    if draft.waits_for in ("reason", "defect") and found.reason and not _is_own(situation, found.pointer):
        found = replace(found, pointer=Pointer())  # the slippers that came instead, or the bag that got wet
    elsewhere = not is_about(situation, found.pointer, draft)
    redirects = reading.terse and len(situation.memory.drafts) == 1 and (reading.corrects or not found.reason)
    no_defect = draft.waits_for == "defect" and not (found.reason or elsewhere)  # a bare yes names none
    if reading.holds_back or no_defect or (elsewhere and not redirects) or draft.waits_for == "nothing":
        return None

    pointer, option = found.pointer, found.option
    by_look = draft.waits_for == "order" and (option.named or pointer.option or pointer.every)
    points = pointer.names_order or pointer.ordinal or pointer.when or by_look
    picks = points and (elsewhere or not draft.order_id or draft.waits_for == "confirm")
    gives = found.address if draft.intent == "address" else draft.intent in _SWAPS and option.named
    counts = draft.waits_for in ("quantity", "reason") and found.quantity is not None
    if not (yes or picks or gives or counts or (found.reason and draft.intent != "address")):
        return None
    if picks and draft.waits_for == "order" and not (pointer.words and option.firm):
        # Asked which order, a colour or a month describes an order, not a new option.
        owned = (*pointer.option, *filter(None, (option.color, option.size)))
        when = pointer.when and replace(pointer.when, anchored=True)
        found = replace(found, pointer=replace(pointer, when=when, option=owned), option=Option())
    # Naming the new option or address right after an offer accepts it; giving a reason does not.
    accepts = gives and reading.terse and bool(draft.order_id) and not (picks or draft.age or reading.asks)
    completes = bool(found.reason) and not draft.reason and not (draft.age or reading.asks)
    confirms = draft.waits_for == "confirm" and ((picks and reading.terse) or completes)
    doubts = ("afterword",) * (reading.wavers and not yes) + found.doubts
    meant = draft.asked or confirms or yes or accepts
    found = replace(found, mood="request" if meant else "musing", aspects=(), doubts=doubts)
    want = merged(found, replace(draft, order_id="", reason="") if elsewhere else draft)
    intent = "exchange" if draft.intent == "either" and gives else draft.intent
    return replace(want, intent=intent, quantity=None if draft.waits_for == "whole" else want.quantity)


def _is_own(situation: Situation, pointer: Pointer) -> bool:
    """Whether it may be one of the customer's orders."""
    known = tuple(map(product_of, situation.orders.values()))
    unnamed = not pointer.words or bool(pointer.order_id)
    return unnamed or bool(understand(pointer.words, known).details.pointer.products)
