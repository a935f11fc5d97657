"""Three more kinds of tool: one that chooses a specialist, one that takes a plan, and transfers.

The model decides as it always does, as if the specialists that such a tool names were its own to ask.
"""

import json
import re
from dataclasses import replace
from typing import Any

from langchain_core.messages import ToolCall

from haru.models.offline.decide import decide
from haru.models.offline.decide.plan import Need, Plan, Situation
from haru.models.offline.phrase.delegations import read_delegation, write_delegation
from haru.models.offline.phrase.recognise import recognise
from haru.models.offline.seen.conversation import Exchange, Turn, calls_in
from haru.models.offline.seen.tools import DESK, WRITING_TOOLS, Tool, Toolbox
from haru.models.offline.understand.meaning import ABOUT_AN_ORDER
from haru.wording import LANGUAGES, say

CHOICE, PLAN, TRANSFER = "choose_specialist", "submit_plan", "transfer_to_"
_RESULT = re.compile(r"(?:^|\n\n)\[(?:Result of step \d+|\d+단계 결과): [\w-]+\]\n")
_LOOK_UPS = ("get_my_orders", "get_my_membership", "get_order_status")


def as_seen(turns: tuple[Turn, ...], box: Toolbox) -> tuple[tuple[Turn, ...], Toolbox]:
    """A plan's steps as delegations, and the specialists that a tool names as agents."""
    turn, used = turns[-1], [each.tool for each in turns[-1].exchanges]
    turns = tuple(t._replace(exchanges=tuple(s for e in t.exchanges for s in _steps(e))) for t in turns)
    request, *results = _RESULT.split(turn.message)
    if results and read_delegation(request):
        return (turn._replace(message=request),), box
    if results:  # the customer's own words, with what earlier steps looked up
        passed = [e for part in "\n\n".join(results).split("\n\n") for e in _as_look_up(part, turn)]
        informed = Turn(request, turn.lang, "".join(results), exchanges=(*passed, *turn.exchanges))
        return (informed,), replace(box, answers=True)
    if asked := next((tool for tool in box.tools if tool.name in (CHOICE, PLAN)), None):
        fields = asked.parameters.get("steps", {}).get("items", {}).get("properties", asked.parameters)
        named = re.findall(r"(?m)^([\w-]+): (.*)", fields.get("specialist", {}).get("description", ""))
        keys = [each.tool for each in turns[-1].exchanges] + [f"ask_{desk}_agent" for desk in DESK.values()]
        agents = [Tool(f"ask_{key}_agent", text) for key, text in named] or map(Tool, dict.fromkeys(keys))
        return turns, Toolbox(tuple(agents))
    if CHOICE in used and box.desks != {"policy"}:
        return turns, replace(box, answers=True)
    worked = max((at for at, name in enumerate(used) if not name.startswith(TRANSFER)), default=-1)
    return turns, Toolbox(tuple(t for t in box.tools if t.name not in used[worked + 1 :]))  # no ping-pong


def decision(plan: Plan, tools: list[Tool]) -> tuple[str, dict[str, Any]] | None:
    """The choice or the plan, if one is asked for and anything has to be found out or done."""
    name = next((tool.name for tool in tools if tool.name in (CHOICE, PLAN)), None)
    if name is None or not plan.needs:
        return None
    if name == CHOICE:
        writers = [need.holder for need in plan.needs if need.tool in WRITING_TOOLS]
        return name, {"specialist": [*writers, *_later(plan), plan.next_needs()[0].holder][0].key}
    now, lang = plan.situation, plan.situation.lang
    # What earlier turns looked up shows what the fresh results will call for.
    known = [e for t in now.turns[:-1] for e in t.exchanges if {c.tool for c in calls_in(e)} <= {*_LOOK_UPS}]
    ahead = decide(Situation(now.turns, now.toolbox, now.memory, now.seed, tuple(known)))
    jobs: dict[Tool, list[Need]] = {}
    for need in sorted(plan.needs + ahead.needs, key=lambda need: need.tool in WRITING_TOOLS):
        jobs[need.holder] = jobs.get(need.holder, []) + [need] * (need not in jobs.get(need.holder, []))
    first = [n for n, needs in enumerate(jobs.values(), start=1) if any(e.tool in _LOOK_UPS for e in needs)]
    steps: list[dict[str, Any]] = []
    for agent, needs in jobs.items():
        request = "\n".join(write_delegation(need.tool, need.args, lang) for need in needs)
        steps.append({"specialist": agent.key, "request": request})
    waiting = _later(ahead) if any(need.tool in _LOOK_UPS for need in ahead.needs) else []
    steps += [{"specialist": agent.key, "request": now.message, "after": first} for agent in waiting]
    return name, {"steps": steps}


def reworded(text: str, plan: Plan, turn: Turn) -> str:
    """The answer of an agent that was chosen alone, or that answers from a plan's results."""
    if any(each.tool == CHOICE for each in turn.exchanges) and (rest := _without_gaps(text)) != text:
        return f"{rest} {say('patterns.ask_apart', turn.lang)}".strip()
    steps = [step for each in turn.exchanges if each.tool == PLAN for step in _steps(each)]
    unread = [step for step in steps if plan.needs and calls_in(step)[0].tool in ("", "other")]
    told = [step.reply.partition("[시스템 확인]")[0] for step in unread]
    said = " ".join([text] * bool(plan.lines or plan.questions) + [_without_gaps(each) for each in told])
    sentences = dict.fromkeys(re.split(r"(?<=[.?!)]) +(?!\()", said.strip()))
    return (" ".join(sentences) or " ".join(told).strip()) if told else text


def why(calls: list[ToolCall]) -> dict[str, str]:
    kinds = [kind for call in calls for kind in (CHOICE, PLAN, TRANSFER) if call["name"].startswith(kind)]
    return {lang: say(f"patterns.why.{kind.strip('_')}", lang) for kind in kinds for lang in LANGUAGES}


def _later(plan: Plan) -> list[Tool]:
    """Who is needed once the look-ups are in: first for a change, then for the rules."""
    changes = [want for want in plan.wants if want.intent in ABOUT_AN_ORDER]
    by_grade = any(w.intent == "membership" and "mine" in w.aspects and w.aspects[1:] for w in plan.wants)
    tool = {"address": "change_shipping_address", "exchange": "request_exchange"}
    jobs = [tool.get(want.intent, "request_refund") for want in changes if want.mood != "question"]
    jobs += ["search_policy"] * (by_grade or any(want.mood == "question" for want in changes))
    return list(dict.fromkeys(agent for job in jobs for agent in plan.situation.toolbox.holders(job)[:1]))


def _steps(exchange: Exchange) -> list[Exchange]:
    if exchange.tool != PLAN:
        return [] if exchange.tool == CHOICE else [exchange]
    steps, reports = json.loads(exchange.args).get("steps"), _RESULT.split(exchange.reply)[1:]
    return [
        Exchange(f"ask_{step['specialist']}_agent", json.dumps({"request": step["request"]}), report)
        for step, report in zip(steps if reports else (), reports, strict=False)
    ]


def _as_look_up(paragraph: str, turn: Turn) -> list[Exchange]:
    numbers = {"order_id": "".join(re.findall(r"[A-Z]{2,4}\d{6,}", paragraph)[:1])}
    jobs = [job for job in _LOOK_UPS if paragraph.startswith(say(f"offline.heading.{job}", turn.lang))]
    requests = [json.dumps({"request": write_delegation(job, numbers, turn.lang)}) for job in jobs]
    return [Exchange("ask_earlier_step", request, paragraph) for request in requests]


def _without_gaps(text: str) -> str:
    """Without the sentences that say what the agent has no tool for."""
    gaps = [*recognise(text, "offline.tool_off"), *recognise(text, "offline.report.not_mine")]
    for gap in sorted(gaps, key=lambda gap: -gap.start):
        text = text[: gap.start] + text[gap.end :].lstrip()
    return text.strip()
