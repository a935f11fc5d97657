"""Step two: meaning into a plan. Every agent decides the same way; its role says which wants are its own."""

from collections.abc import Callable
from dataclasses import replace

from haru.models.offline.decide import lookups, products
from haru.models.offline.decide.changes import handle_change
from haru.models.offline.decide.dialogue import in_context
from haru.models.offline.decide.drafts import as_draft, offer_a_person
from haru.models.offline.decide.filing import file_ticket, submit
from haru.models.offline.decide.plan import Need, Plan
from haru.models.offline.decide.policy import answer_from_policy, search
from haru.models.offline.decide.situation import Situation
from haru.models.offline.phrase.delegations import read_delegation
from haru.models.offline.phrase.reports import write_report
from haru.models.offline.seen.results import Result
from haru.models.offline.seen.tools import WRITING_TOOLS
from haru.models.offline.understand import prepared, understand
from haru.models.offline.understand.meaning import CHANGES, Reading, Want
from haru.wording import Lang

_MOST_WANTS = 6


def decide(situation: Situation) -> Plan:
    plan = Plan(situation)
    desk = "" if plan.faces_customer else next(iter(situation.toolbox.desks), "")
    if (
        jobs := read_delegation(situation.message)
        if desk or not plan.can("get_my_orders") or situation.turn.delegated
        else []
    ):
        _carry_out(plan, [Need(tool, "delegated", args) for tool, args, _ in jobs])
    else:
        _read(plan, situation.read(situation.message), desk)
    settled = plan.needs or plan.questions or plan.why in ("filed", "refused", "answer", "unclear")
    if (
        desk == "action"
        and plan.why == "tool_off"
        and plan.can("create_ticket")
        and _asked_to_write(plan, jobs)
    ):
        file_ticket(plan, Want("ticket", "request", subject="기타", words=situation.message))
    elif desk == "action" and not settled:
        plan.ask("report.what_to_do")
    return plan


def _asked_to_write(plan: Plan, jobs: list[tuple[str, Result, Lang]]) -> bool:
    return any(want.mood == "request" for want in plan.wants) or any(job[0] in WRITING_TOOLS for job in jobs)


def _carry_out(plan: Plan, needs: list[Need]) -> None:
    """The model's own delegation says exactly what to call. Its report has a paragraph for each line."""
    paragraphs = []
    for need in needs:
        if need.tool == "search_policy":
            result = search(plan, need.args["query"], need.why)
        else:
            result = submit(plan, need) if need.tool in WRITING_TOOLS else plan.fetch(need)
        paragraphs.append(write_report(need.tool, result, plan.situation.lang) if result else "")
    plan.say("verbatim", text="\n\n".join(paragraphs))


def _read(plan: Plan, reading: Reading, desk: str) -> None:
    if reading.talk == "override":
        plan.why = "override"
        plan.memory.drafts = []
        plan.say(
            "talk.approval" if prepared(plan.situation.message).has("fault.approving") else "talk.override"
        )
    elif desk == "policy":
        _as_policy_agent(plan, reading)
    else:
        _handle_wants(plan, reading)
    if not (plan.needs or plan.lines or plan.questions):
        _small_talk(plan, reading)


def _handle_wants(plan: Plan, reading: Reading) -> None:
    pointer = reading.details.pointer
    plan.memory.focus = pointer.order_id or pointer.words or plan.memory.focus
    plan.memory.address = reading.details.address or plan.memory.address
    plan.memory.question = plan.memory.request = None
    wants = in_context(plan, reading)[:_MOST_WANTS]
    desks = plan.situation.toolbox.desks
    for want in wants:
        if want.intent == "talk":
            _small_talk(plan, replace(reading, talk=want.aspects[0]))
            continue
        plan.wants.append(want)
        owner = _owner(want)
        reads_orders = want.intent == "orders" and plan.can("get_my_orders")
        if plan.faces_customer or owner in desks or reads_orders:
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
            for want in [want for want in wants if _owner(want) == "policy"] or [
                Want("policy", words=question)
            ]:
                answer_from_policy(plan, want)


def _may_be_policy(want: Want) -> bool:
    """The documents may cover anything, so only what is clearly another agent's is passed over."""
    if want.intent == "orders":
        return not (want.pointer.names_order or prepared(want.words).has("order_fact.own"))
    if want.intent == "product":
        return want.aspects == ("feature",) or not want.pointer.names_order
    return want.mood != "request" and want.intent != "requests" and want.aspects != ("mine",)


def _withdraw(plan: Plan, want: Want) -> None:
    """No agent can take a record back; a person at the desk can."""
    plan.why = "offer"
    plan.say("record.no_undo")
    offer_a_person(plan, "기타")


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
    "policy": answer_from_policy,
}
