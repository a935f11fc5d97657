"""Reads a message in the light of the conversation: what was offered, asked for and asked about."""

from dataclasses import replace

from haru.models.offline.decide.drafts import agrees, declines, is_about, merged, taken_up
from haru.models.offline.decide.follow_ups import followed_up, implied, reconsidered
from haru.models.offline.decide.plan import Plan, Situation
from haru.models.offline.understand.meaning import ABOUT_AN_ORDER, SHOPS_FAULT, Reading, Want

_TURNS_KEPT = 3  # how long a draft outlives other talk
_SURE = 0.9


def in_context(plan: Plan, reading: Reading) -> list[Want]:
    """The message's wants, completed from earlier turns. Drafts that are not taken up grow older."""
    situation = plan.situation
    drafts = situation.memory.drafts
    plan.memory.drafts = [replace(d, age=d.age + 1) for d in drafts if d.age < _TURNS_KEPT]
    if reading.talk in ("buy", "beyond", "too_long"):
        return []
    last = [d for d in drafts[-1:] if d.waits_for != "nothing"]
    withdrawn = any(want.intent == "withdraw" or want.mood == "refusal" for want in reading.wants)
    asks_anew = any(want.asks_for_a_change for want in reading.wants)
    if last and not asks_anew and (withdrawn or declines(reading, last[0])):
        plan.memory.drafts = [replace(d, waits_for="nothing", asked=False, age=1) for d in last]
        plan.why = "declined"
        plan.say("talk.declined")
        return [want for want in reading.wants if want.mood == "question" or want.intent == "ticket"]

    if replies := _replies(plan, reading):
        return replies
    wants = [_completed(situation, reading, want) for want in _own_or_implied(situation, reading)]
    moves_on = [want for want in wants if want.intent in (*ABOUT_AN_ORDER, "ticket")]
    others = [d for d in plan.memory.drafts if not any(is_about(situation, w.pointer, d) for w in moves_on)]
    plan.memory.drafts = [draft for draft in others if draft.asked or not moves_on]
    return wants


def _replies(plan: Plan, reading: Reading) -> list[Want]:
    """The drafts that the message takes up, if it brings no new matter, and any question beside them."""
    situation = plan.situation
    of_goods = reading.asks and reading.odds["product"] > _SURE and not reading.reply  # "will it break if…?"
    if of_goods or any(want.intent in (*ABOUT_AN_ORDER, "ticket") for want in reading.wants):
        return []
    questions = [want for want in reading.wants if reading.asks and not want.is_vague]
    replies = []
    for draft in situation.memory.drafts:
        own = [each for each in reading.each if draft.order_id and is_about(situation, each.pointer, draft)]
        found = own[0] if own and not reading.corrects else reading.details
        supplies = found.reason or (found.address and "?" not in found.words)
        answers = draft.asked and not found.supposed and (supplies or not questions)
        meant = not reading.asks or answers or agrees(reading, draft)
        if meant and (want := taken_up(situation, replace(reading, details=found), draft)):
            replies.append(want)
            plan.memory.drafts = [d for d in plan.memory.drafts if replace(d, age=draft.age) != draft]
    return replies and replies + [w for w in questions if w.intent != "orders" or not reading.details.address]


def _own_or_implied(situation: Situation, reading: Reading) -> list[Want]:
    wants = list(reading.wants)
    requests = any(want.mood == "request" for want in wants)
    if requests or any(want.intent in ABOUT_AN_ORDER and want.aspects for want in wants):
        wants = [want for want in wants if not want.is_vague]
    if requests or reading.talk in ("identity", "limits") or any(want.intent == "sums" for want in wants):
        return wants
    if following := followed_up(situation.memory, reading):
        return following
    found, intents = reading.details, {want.intent for want in wants if not want.is_vague}
    complains = found.reason in SHOPS_FAULT and not reading.asks
    gives = reading.same_address or found.address or (found.option.firm and not reading.asks)
    # An answer that was not understood is no new topic.
    answers = not (wants or reading.asks) and any(not draft.age for draft in situation.memory.drafts)
    leans = (gives and intents <= {"orders"}) or (reading.elliptic and not intents) or answers
    if leans or (complains and intents <= {"orders", "product", "policy"}):
        return implied(reading) or wants
    return reconsidered(reading, wants or implied(reading))


def _completed(situation: Situation, reading: Reading, want: Want) -> Want:
    if want.intent not in ABOUT_AN_ORDER or want.mood == "refusal":
        return want
    memory = situation.memory
    if reading.same_address and not want.address:
        want = replace(want, address=memory.address)
    fitting = [d for d in memory.drafts if d.intent != "ticket" and is_about(situation, want.pointer, d)]
    fitting = [draft for draft in fitting if draft.waits_for != "nothing"]
    last = fitting[-1] if fitting else memory.question
    if want.loose and last and last.intent == "address":  # "change it" means what was last spoken of
        want = replace(want, intent="address", address=want.address or last.address)
    if not fitting:
        return want
    draft = fitting[-1]
    if want.mood == "musing" and not (reading.wavers or reading.asks or reading.holds_back or draft.age):
        settled = agrees(reading, draft) or (draft.asked and want.says("form.resolved"))
        want = replace(want, mood="request") if settled else want
    if draft.asked and not draft.age and want.mood == "story" and want.reason and not draft.reason:
        want = replace(want, mood="request", doubts=("afterword",) * reading.wavers)  # it tells the reason
    return merged(want, draft)
