"""Step two: meaning into a plan. Every agent decides the same way; its role says which wants are its own."""

from collections.abc import Callable
from dataclasses import replace

from haru.models.offline.decide import lookups, products
from haru.models.offline.decide.changes import handle_change
from haru.models.offline.decide.dialogue import in_context
from haru.models.offline.decide.drafts import as_draft, wait_for
from haru.models.offline.decide.filing import file_ticket
from haru.models.offline.decide.plan import Plan
from haru.models.offline.decide.policy import answer_from_policy
from haru.models.offline.phrase.lines import Line
from haru.models.offline.situation import Situation
from haru.models.offline.understand import prepared, understand
from haru.models.offline.understand.meaning import CHANGES, Reading, Want

_MOST_WANTS = 6


def decide(reading: Reading, situation: Situation, seed: int | None) -> Plan:
    plan = Plan(situation, seed)
    if reading.talk == "override":
        plan.why = "override"
        plan.memory.drafts = []
        plan.say("talk.approval" if prepared(situation.message).has("fault.approving") else "talk.override")
    elif situation.role == "policy":
        _as_policy_agent(plan, reading)
    else:
        _handle_wants(plan, reading)
    if situation.role == "action" and plan.why == "tool_off" and plan.can("create_ticket"):
        file_ticket(plan, Want("ticket", "request", subject="기타", words=situation.message))
    if not (plan.needs or plan.lines or plan.questions):
        _small_talk(plan, reading)
    settled = plan.needs or plan.questions or plan.why in ("filed", "refused", "answer", "tool_off")
    if situation.role == "action" and not settled:
        plan.ask("report.what_to_do")
    return plan


def _handle_wants(plan: Plan, reading: Reading) -> None:
    pointer = reading.details.pointer
    plan.memory.focus = pointer.order_id or pointer.words or plan.memory.focus
    plan.memory.address = reading.details.address or plan.memory.address
    plan.memory.question = plan.memory.request = None
    if not plan.faces_customer and reading.wants:  # a delegation is in words that the rules know
        reading = replace(reading, hunch=None)
    wants = in_context(plan, reading)[:_MOST_WANTS]
    if plan.situation.role == "order" and any(want.aspects == ("feature",) for want in wants):
        wants = [want for want in wants if want.intent == "product"]  # the rest is the customer's wording
    for want in wants:
        if want.intent == "talk":
            _small_talk(plan, replace(reading, talk=want.aspects[0]))
            continue
        plan.wants.append(want)
        owner = _owner(want)
        reads_orders = plan.situation.role == "action" and want.intent == "orders"
        if plan.faces_customer or owner == plan.situation.role or reads_orders:
            _HANDLERS[want.intent](plan, want)
        else:
            plan.why = "not_mine"
            plan.say(f"report.not_mine.{owner}")
        if want.mood == "question":
            plan.memory.question = as_draft(want)


def _owner(want: Want) -> str:
    if want.intent in ("orders", "product", "unknown") or (
        want.intent == "membership" and "mine" in want.aspects
    ):
        return "order"
    is_rule = want.intent in ("policy", "membership") or (want.intent in CHANGES and want.mood == "question")
    return "policy" if is_rule else "action"


def _as_policy_agent(plan: Plan, reading: Reading) -> None:
    """Each line that asks something is one question; the other lines are background."""
    lines = [line.strip() for line in plan.situation.message.splitlines() if line.strip()]
    questions = [line for line in lines if prepared(line).has("form.asking")] or [" ".join(lines)]
    for question in questions[:_MOST_WANTS]:
        wants = understand(question).wants
        plan.wants += wants
        if wants and not any(map(_may_be_policy, wants)):
            plan.why = "not_mine"
            plan.say(f"report.not_mine.{_owner(wants[0])}")
        elif wants or not reading.talk:
            answer_from_policy(plan, question)


def _may_be_policy(want: Want) -> bool:
    """The documents may cover anything, so only what is clearly another agent's is passed over."""
    if want.intent == "orders":
        return not (want.pointer.names_order or prepared(want.words).has("order_fact.own"))
    if want.intent == "product":
        return want.aspects == ("feature",) or not want.pointer.names_order
    return want.mood != "request" and want.intent != "requests" and want.aspects != ("mine",)


def _ask_policy(plan: Plan, want: Want) -> None:
    service = Line("question.service", {"service": Line(f"service.{want.subject}")})
    answer_from_policy(plan, service if want.subject else want.words)


def _withdraw(plan: Plan, want: Want) -> None:
    """No agent can take a record back; a person at the desk can."""
    plan.why = "offer"
    plan.say("record.no_undo")
    wait_for(plan, replace(want, intent="ticket", subject="기타"), "yes")
    plan.ask("offer.person")


def _small_talk(plan: Plan, reading: Reading) -> None:
    waiting = [draft for draft in plan.situation.memory.drafts if draft.asked and not draft.age]
    plan.why = {"elsewhere": "off_topic", "override": "override"}.get(reading.talk, "talk")
    if reading.talk:
        plan.say(f"talk.{reading.talk}")
    elif waiting:
        plan.why = "unclear"
        plan.memory.drafts = waiting
        plan.ask(f"ask.again.{waiting[-1].waits_for}")
    elif reading.reply:
        plan.say("talk.nothing_open")
    else:
        plan.why = "not_understood"
        plan.say("talk.not_understood")
        plan.say("talk.scope")


_HANDLERS: dict[str, Callable[[Plan, Want], None]] = {
    **dict.fromkeys((*CHANGES, "either"), handle_change),
    "withdraw": _withdraw,
    "ticket": file_ticket,
    "orders": lookups.answer_orders,
    "membership": lookups.answer_membership,
    "product": products.answer_product,
    "requests": lookups.answer_requests,
    "unknown": products.answer_unknown,
    "policy": _ask_policy,
}
