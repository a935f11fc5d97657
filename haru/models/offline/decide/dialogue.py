"""Reads a message in the light of the conversation: what was offered, asked for and asked about."""

from dataclasses import replace

from haru.models.offline.decide.drafts import agrees, declines, is_about, merged, taken_up
from haru.models.offline.decide.follow_ups import (
    implied,
    question_continued,
    request_asked_after,
    request_repeated,
)
from haru.models.offline.decide.hunches import reconsidered
from haru.models.offline.decide.plan import Plan
from haru.models.offline.decide.situation import Situation
from haru.models.offline.understand.meaning import ABOUT_AN_ORDER, DEFECT, WRONG_ITEM, Reading, Want, is_vague

_TURNS_KEPT = 3  # how long a draft outlives other talk


def in_context(plan: Plan, reading: Reading) -> list[Want]:
    """The message's wants, completed from earlier turns. Drafts that are not taken up grow older."""
    situation = plan.situation
    drafts = situation.memory.drafts
    plan.memory.drafts = [replace(d, age=d.age + 1) for d in drafts if d.age < _TURNS_KEPT]
    if reading.talk in ("buy", "not_understood", "too_long"):
        return []
    if drafts and drafts[-1].waits_for != "nothing" and _turns_down(reading, situation):
        plan.memory.drafts = [replace(d, waits_for="nothing", asked=False, age=1) for d in drafts[-1:]]
        plan.why = "declined"
        plan.say("talk.declined")
        return [want for want in reading.wants if want.mood == "question" or want.intent == "ticket"]

    if replies := _replies(plan, reading):
        return replies
    wants = [_completed(situation, reading, want) for want in _own_or_implied(situation, reading)]
    moves_on = [want for want in wants if want.intent in (*ABOUT_AN_ORDER, "ticket")]
    if moves_on:
        untouched = [
            d for d in plan.memory.drafts if not any(is_about(situation, w.pointer, d) for w in moves_on)
        ]
        plan.memory.drafts = [draft for draft in untouched if draft.asked]
    return _also_agreed(situation, reading, moves_on) + wants


def _turns_down(reading: Reading, situation: Situation) -> bool:
    if any(want.mood == "request" and want.intent in ABOUT_AN_ORDER for want in reading.wants):
        return False
    withdrawn = any(want.intent == "withdraw" or want.mood == "refusal" for want in reading.wants)
    return withdrawn or declines(reading, situation.memory.drafts[-1])


def _replies(plan: Plan, reading: Reading) -> list[Want]:
    """The drafts that the message takes up, if it brings no new matter, and any question beside them."""
    situation = plan.situation
    if any(want.intent in (*ABOUT_AN_ORDER, "ticket") for want in reading.wants):
        return []
    questions = [want for want in reading.wants if reading.asks and not is_vague(want)]
    replies = []
    for draft in situation.memory.drafts:
        own = [each for each in reading.each if draft.order_id and is_about(situation, each.pointer, draft)]
        found = own[0] if own and not reading.corrects else reading.details
        supplies = found.reason or (found.address and draft.waits_for == "address" and "?" not in found.words)
        answers = draft.asked and not found.supposed and (supplies or not questions)
        if (not reading.asks or answers or agrees(reading, draft)) and (
            want := taken_up(situation, replace(reading, details=found), draft)
        ):
            replies.append(want)
            plan.memory.drafts = [
                d for d in plan.memory.drafts if (d.intent, d.order_id) != (draft.intent, draft.order_id)
            ]
    return replies and replies + [
        want for want in questions if not reading.details.address or want.intent != "orders"
    ]


def _own_or_implied(situation: Situation, reading: Reading) -> list[Want]:
    wants = list(reading.wants)
    requests = any(want.mood == "request" for want in wants)
    if requests or any(want.intent in ABOUT_AN_ORDER and want.aspects for want in wants):
        wants = [want for want in wants if not is_vague(want)]
    if requests or reading.talk == "identity" or any(want.intent == "sums" for want in wants):
        return wants
    if repeated := request_repeated(situation.memory, reading):
        return [repeated]
    if asked := request_asked_after(situation.memory, reading):
        return asked
    if continued := question_continued(situation.memory, reading):
        return [continued]
    complains = reading.details.reason in (DEFECT, WRONG_ITEM) and not reading.asks
    if complains and all(want.intent in ("orders", "product", "policy", "unknown") for want in wants):
        return implied(reading) or wants
    leans = all(is_vague(want) or want.intent == "orders" for want in wants)
    if leans and (
        reading.same_address
        or reading.details.address
        or (reading.details.option.firm and not reading.asks)
        or (reading.elliptic and all(map(is_vague, wants)))
    ):
        return implied(reading) or wants
    if not wants and not reading.asks and any(not draft.age for draft in situation.memory.drafts):
        return implied(reading)  # an answer that was not understood, rather than a new topic
    return reconsidered(reading, wants or implied(reading))


def _completed(situation: Situation, reading: Reading, want: Want) -> Want:
    if want.intent not in ABOUT_AN_ORDER or want.mood == "refusal":
        return want
    memory = situation.memory
    if reading.same_address and not want.address:
        want = replace(want, address=memory.address)
    fitting = [d for d in memory.drafts if d.intent != "ticket" and is_about(situation, want.pointer, d)]
    fitting = [d for d in fitting if d.waits_for != "nothing" or reading.as_before]
    if want.loose and want.intent == "exchange" and memory.question and memory.question.intent == "address":
        want = replace(want, intent="address", address=want.address or memory.question.address)
    if not fitting:
        return want
    draft = fitting[-1]
    if want.loose and draft.intent == "address":
        want = replace(want, intent="address")
    if want.mood == "musing" and not (reading.wavers or reading.asks or reading.holds_back or draft.age):
        settled = agrees(reading, draft) or (draft.asked and reading.resolved)
        want = replace(want, mood="request") if settled else want
    if draft.asked and not draft.age and want.mood == "story" and want.reason and not draft.reason:
        want = replace(want, mood="request", doubts=("afterword",) * reading.wavers)  # it tells the reason
    return merged(want, draft)


def _also_agreed(situation: Situation, reading: Reading, wants: list[Want]) -> list[Want]:
    """ "Yes, and cancel the coffee too": a yes to the offer, before a request about something else."""
    if not (reading.opens_with_yes and reading.also and any(want.mood == "request" for want in wants)):
        return []
    offers = [d for d in situation.memory.drafts if d.waits_for == "yes" and d.order_id and not d.age]
    others = [
        d
        for d in offers
        if not any(w.intent != "ticket" and is_about(situation, w.pointer, d) for w in wants)
    ]
    return [merged(Want(draft.intent, "request"), draft) for draft in others]
