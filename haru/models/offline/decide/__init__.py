"""Step two: meaning into a plan. Every agent decides the same way; its tools say which wants are its own."""

from collections.abc import Callable

from haru.models.offline.decide import curious, lookups
from haru.models.offline.decide.changes import handle_change
from haru.models.offline.decide.dialogue import in_context
from haru.models.offline.decide.drafts import as_draft
from haru.models.offline.decide.filing import file_ticket, submit
from haru.models.offline.decide.plan import Need, Plan, Situation
from haru.models.offline.decide.policy import answer_from_policy, answer_in_own_words, search
from haru.models.offline.decide.strangers import best_stranger, use_stranger, with_stranger
from haru.models.offline.phrase.delegations import read_delegation
from haru.models.offline.phrase.reports import write_report
from haru.models.offline.seen.tools import WRITING_TOOLS
from haru.models.offline.understand.meaning import ABOUT_AN_ORDER, CHANGES, Reading, Want

_MOST_WANTS = 6


def decide(situation: Situation) -> Plan:
    plan = Plan(situation)
    # Only another agent writes the model's own delegations, and a supervisor has nobody above it.
    leads = any(tool.is_agent for tool in situation.toolbox.tools) and not situation.turn.delegated
    own = [] if leads else read_delegation(situation.message)
    jobs = [Need(tool, "delegated", args) for tool, args, _ in own]
    if jobs and jobs[0].tool != "other":
        _carry_out(plan, jobs)
    else:
        _read(plan, jobs[0].args if jobs else {})
    if "action" in situation.toolbox.desks and not plan.faces_customer:
        writes = any(j.tool in WRITING_TOOLS for j in jobs) or any(w.asks_for_a_change for w in plan.wants)
        if plan.why == "tool_off" and writes and plan.can("create_ticket"):
            file_ticket(plan, Want("ticket", "request", subject="기타", words=situation.message))
        elif not (plan.needs or plan.questions or plan.why in ("filed", "refused", "answer", "unclear")):
            plan.ask("report.what_to_do")
    return plan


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


def _read(plan: Plan, passed_on: dict[str, str]) -> None:
    words = passed_on.get("words", plan.situation.message)
    desks = set() if plan.faces_customer else plan.situation.toolbox.desks
    reading = plan.situation.read(words, instructed="action" in desks)
    stranger = best_stranger(plan, words, bool(passed_on))
    new_matter = stranger or any(want.asks_for_a_change for want in reading.wants)
    of_the_talk = plan.faces_customer and not new_matter
    if reading.talk == "override":
        plan.memory.drafts = []
        _small_talk(plan, reading.talk)
        return
    if of_the_talk and curious.answer_meta(plan, reading):
        return
    # To one who only searches, a few keywords are a question too.
    keywords = [Want("policy", words=reading.details.words)] * (not reading.talk)
    asked = [want for want in reading.wants if want.mood in ("request", "question")]
    wants = asked or keywords if desks == {"policy"} else in_context(plan, reading)
    if stranger and not any(want.intent == "tool" for want in wants):
        wants = with_stranger([] if passed_on else wants, stranger, words, bool(passed_on.get("agreed")))
    _handle_wants(plan, reading, wants[:_MOST_WANTS])
    if not (plan.needs or plan.lines or plan.questions):
        _small_talk(plan, reading.talk, bool(reading.reply) and (reading.terse or not reading.commands))
    answer_in_own_words(plan, reading, wants)


def _handle_wants(plan: Plan, reading: Reading, wants: list[Want]) -> None:
    pointer, memory = reading.details.pointer, plan.memory
    memory.focus = pointer.order_id or pointer.words or memory.focus
    memory.address = reading.details.address or memory.address
    memory.question = memory.request = None
    for want in wants:
        plan.wants += [want] * (want.intent != "talk")
        _keep_reason(plan, want)
        owner = _owner(plan, want)
        if plan.faces_customer or not owner or owner in plan.situation.toolbox.desks:
            searches = owner == "policy" and not plan.faces_customer
            (answer_from_policy if searches else _HANDLERS[want.intent])(plan, want)
        else:
            plan.why = "not_mine"
            plan.say(f"report.not_mine.{owner}")
        if want.mood == "question" and want.intent not in ("talk", "tool", "sums"):
            memory.question = as_draft(want)


def _keep_reason(plan: Plan, want: Want) -> None:
    """For a later request: "they are a bit small; are there any left?"."""
    told = want.intent in ABOUT_AN_ORDER or not (want.faint or "feature" in want.aspects)
    subject = want.pointer.order_id or want.pointer.words if want.pointer.names_order else plan.memory.focus
    if want.reason and told and subject and not want.supposed:
        plan.memory.reasons = [*plan.memory.reasons, (subject, want)]


def _owner(plan: Plan, want: Want) -> str:
    """The desk that a want belongs to, or "" if any agent with the tool may see to it."""
    if want.intent in ("talk", "tool", "unknown"):
        return ""
    if want.intent in ("orders", "sums", "product"):
        return "" if want.intent != "product" and plan.can("get_my_orders") else "order"
    if want.intent == "membership":
        own = want.aspects == ("mine",) or ("mine" in want.aspects and not plan.can("search_policy"))
        return "order" if own else "policy"
    asked = want.intent == "policy" or (want.intent in ABOUT_AN_ORDER and want.mood == "question")
    return "policy" if asked else "action"


def _small_talk(plan: Plan, talk: str, replies: bool = False) -> None:
    waiting = [draft for draft in plan.situation.memory.drafts if draft.asked and not draft.age]
    plan.why = {"elsewhere": "off_topic", "override": "override", "buy": "no_tool"}.get(talk, "talk")
    if talk == "override" and plan.situation.read().details.says("fault.approving"):
        plan.say("talk.approval")
    elif talk:
        plan.say(f"talk.{talk}")
    elif waiting:
        if plan.situation.read().asks:
            plan.abstain()
        plan.why, plan.memory.drafts = "unclear", waiting
        plan.ask(f"ask.again.{waiting[-1].waits_for}")
    elif replies:
        plan.say("talk.nothing_open")
    else:
        plan.abstain()


_HANDLERS: dict[str, Callable[[Plan, Want], None]] = {
    **dict.fromkeys((*CHANGES, "either"), handle_change),
    "withdraw": file_ticket,
    "ticket": file_ticket,
    "orders": lookups.answer_orders,
    "membership": lookups.answer_membership,
    "product": lookups.answer_product,
    "requests": lookups.answer_requests,
    "unknown": lookups.answer_unknown,
    "policy": answer_from_policy,
    "sums": curious.answer_sums,
    "tool": use_stranger,
    "talk": lambda plan, want: _small_talk(plan, want.aspects[0]),
}
