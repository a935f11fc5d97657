"""Joins a message to what was left open: a yes to an offer, a missing detail, "and the tumbler?"."""

from dataclasses import asdict, replace

from haru.models.offline.decide.plan import Plan
from haru.models.offline.situation import Draft, Result, orders_in
from haru.models.offline.understand.meaning import CHANGES, MIND, Option, Pointer, Reading, Want

_TURNS_KEPT = 3  # how long a draft outlives other talk


def wait_for(plan: Plan, want: Want, what: str, order: Result | None = None) -> None:
    draft = Draft(
        intent=want.intent,
        waits_for=what,
        asked=want.mood == "request" and what != "yes",
        order_id=order["order_id"] if order else "",
        reason="" if want.supposed else want.reason,
        reason_words=want.reason_words,
        option=asdict(want.option),
        address=want.address,
        quantity=want.quantity,
        subject=want.subject,
        words=want.words,
    )
    plan.memory.drafts = [*(d for d in plan.memory.drafts if not d.age), draft]


def in_context(plan: Plan, reading: Reading) -> list[Want]:
    """The message's wants, completed from the drafts. Drafts that are not taken up grow older."""
    drafts = plan.situation.memory.drafts
    wants = list(reading.wants)
    plan.memory.drafts = [replace(d, age=d.age + 1) for d in drafts if d.age < _TURNS_KEPT]
    changes = [want for want in wants if want.intent in (*CHANGES, "either")]
    requested = any(want.mood == "request" for want in changes)
    withdrawn = any(want.intent == "withdraw" or want.mood == "refusal" for want in wants)
    if drafts and not requested and (withdrawn or _declines(reading, drafts[-1])):
        plan.memory.drafts = []
        plan.why = "declined"
        plan.say("talk.declined")
        return [want for want in wants if want.mood == "question" or want.intent == "ticket"]

    live = [want for want in changes if want.mood != "story" and want.mood != "refusal"]
    if drafts and not changes and not any(want.intent == "ticket" for want in wants):
        answered = [(d, want) for d in drafts if (want := _answered(plan, reading, d))]
        if answered:
            plan.memory.drafts = [d for d in drafts if all(d is not done for done, _ in answered)]
            questions = [
                want for want in wants if want.mood == "question" and reading.asks and not _vague(want)
            ]
            return [want for _, want in answered] + questions
    if requested:
        wants = [want for want in wants if not _vague(want)]
    if live or any(want.intent == "ticket" for want in wants):
        plan.memory.drafts = [
            d
            for d in plan.memory.drafts
            if d.asked and d.order_id and not any(_same_order(plan, w.pointer, d) for w in live)
        ]
    return [_completed(plan, reading, want, drafts) for want in wants or _follow_up(plan, reading)]


def _vague(want: Want) -> bool:
    """A question that is more likely rhetorical than meant: "how am I to wear these?"."""
    return want.intent == "unknown" or want.aspects in (("feature",), ("sold",))


def _declines(reading: Reading, draft: Draft) -> bool:
    """A no that goes on to give a reason, an option or an order is a correction, not a refusal."""
    found = reading.details
    corrects = (
        found.option.firm or found.address or (draft.asked and (found.reason or found.pointer.names_order))
    )
    return reading.reply == "no" and not draft.age and (reading.holds_back or not corrects)


def _answered(plan: Plan, reading: Reading, draft: Draft) -> Want | None:
    """The draft's want, if the message takes it up."""
    found = reading.details
    agrees = reading.reply == "go" or (reading.reply == "yes" and not draft.age)
    if draft.intent == "ticket":
        return Want("ticket", "request", subject=draft.subject, words=draft.words) if agrees else None
    elsewhere = not _same_order(plan, found.pointer, draft)
    only_asks = reading.asks and not agrees and not all(map(_vague, reading.wants))
    if (
        (elsewhere and not reading.terse)
        or reading.holds_back
        or (only_asks and not (draft.asked and found.reason and not found.supposed))
    ):
        return None
    pointer = found.pointer
    picks = (elsewhere or not draft.order_id) and bool(
        pointer.names_order
        or pointer.ordinal
        or pointer.when
        or (draft.waits_for == "order" and (found.option.named or pointer.option or pointer.every))
    )
    gives = (draft.intent in ("exchange", "either") and found.option.named) or (
        draft.intent == "address" and bool(found.address)
    )
    if draft.waits_for == "defect" and not found.reason and not elsewhere:
        return None  # a bare yes names no defect, so it is asked for
    counts = draft.waits_for in ("quantity", "reason") and found.quantity is not None
    if not (agrees or picks or gives or counts or (found.reason and draft.intent != "address")):
        return None
    if picks and draft.waits_for == "order":
        owned = (*pointer.option, *filter(None, (found.option.color, found.option.size)))
        when = pointer.when and replace(pointer.when, anchored=True)
        found = replace(
            found,
            pointer=replace(pointer, when=when, option=owned),
            option=found.option if pointer.words and found.option.firm else Option(),
        )
    # Naming the new option or address right after an offer accepts it; giving a reason does not.
    accepts = (
        gives
        and reading.terse
        and not draft.age
        and not picks
        and not (reading.asks or reading.holds_back)
        and bool(draft.order_id)
    )
    goes = (draft.asked and not found.supposed) or agrees or accepts
    want = _merged(
        replace(found, mood="request" if goes else "musing"),
        replace(draft, order_id="", reason="") if elsewhere else draft,
    )
    intent = "exchange" if draft.intent == "either" and gives else draft.intent
    return replace(want, intent=intent, quantity=None if draft.waits_for == "whole" else want.quantity)


def _completed(plan: Plan, reading: Reading, want: Want, drafts: list[Draft]) -> Want:
    if want.intent not in (*CHANGES, "either") or want.mood in ("story", "refusal"):
        return want
    last = plan.situation.memory.question
    if reading.elliptic and not want.aspects and last[:1] and last[0] in CHANGES:
        want = replace(want, mood="question", aspects=tuple(last[1:]))
    draft = next(
        (d for d in reversed(drafts) if d.intent != "ticket" and _same_order(plan, want.pointer, d)), None
    )
    if draft is None:
        return want
    settles = (
        want.mood == "musing"
        and not (reading.asks or reading.holds_back)
        and not draft.age
        and (reading.reply in ("yes", "go") or (draft.asked and reading.resolved))
    )
    return _merged(replace(want, mood="request") if settles else want, draft)


def _merged(want: Want, draft: Draft) -> Want:
    earlier = Option(**draft.option)
    option = want.option if want.option.named else earlier
    if want.option.named and not (want.option.other or want.option.same) and draft.waits_for != "option":
        option = replace(
            option,
            color=option.color or earlier.color,
            size=option.size or ("" if option.step else earlier.size),
        )
    pointer = replace(want.pointer, order_id=draft.order_id) if draft.order_id else want.pointer
    reason = want if want.reason else draft
    return replace(
        want,
        pointer=pointer,
        reason=reason.reason,
        reason_words=reason.reason_words,
        option=option,
        address=want.address or draft.address,
        quantity=want.quantity or (None if want.pointer.every else draft.quantity),
    )


def _same_order(plan: Plan, pointer: Pointer, draft: Draft) -> bool:
    if not draft.order_id:
        return True
    if not pointer.names_order:
        return (
            plan.situation.memory.focus in (draft.order_id, "")
            or len(plan.situation.memory.drafts) > 1
            or draft.asked
        )
    if pointer.order_id:
        return pointer.order_id == draft.order_id
    calls = plan.situation.earlier_calls + plan.situation.calls
    orders = {order["order_id"]: order["product_name"] for call in calls for order in orders_in(call.result)}
    twins = sum(name in pointer.products for name in orders.values()) > 1 and bool(
        pointer.when or pointer.option or pointer.state
    )
    if not pointer.words:  # a time alone, as in "the one that came on Saturday", while telling the reason
        return draft.waits_for in ("reason", "defect") and not (pointer.when and not pointer.when.delivered)
    return orders.get(draft.order_id) in pointer.products and not twins


def _follow_up(plan: Plan, reading: Reading) -> list[Want]:
    """A message with no want of its own: the last question again, a complaint, or just an order's name."""
    found, last = reading.details, plan.situation.memory.question
    if reading.elliptic and last and (found.pointer.names_order or (found.reason and last[0] in CHANGES)):
        return [replace(found, intent=last[0], mood="question", aspects=tuple(last[1:]))]
    if reading.talk == "elsewhere":
        return []
    if found.reason and (found.reason != MIND or reading.talk != "thanks"):
        return [replace(found, intent="exchange" if found.option.firm else "either", mood="musing")]
    if found.address:  # an address with a product and nothing else can mean only one thing
        if found.pointer.names_order and reading.terse and not (reading.asks or reading.holds_back):
            return [replace(found, intent="address", mood="request")]
        return [replace(found, intent="address", mood="musing")]
    if (found.pointer.names_order and reading.talk != "thanks") or reading.waiting:
        return [replace(found, intent="orders", mood="question", aspects=("status",))]
    return []
