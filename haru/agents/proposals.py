"""A change that the consent guard held back: the question that names it, and what a yes or a no then does."""

from dataclasses import asdict, fields

from langchain_core.messages import ToolCall

from haru.agents.context import TurnContext
from haru.agents.facts.vouching import Vouched
from haru.agents.facts.which_order import pointed_at
from haru.agents.facts.wishes import Remark, remarks_in
from haru.agents.reports import in_words, outcomes_of
from haru.agents.tools.actions import CHANGES, as_result
from haru.agents.tools.calling import call_tool
from haru.agents.tools.results import Change, Filed, Held, Refused
from haru.shop.options import match_option
from haru.shop.verdicts import Request
from haru.trace import CodeStep
from haru.wording import say
from haru.wording.verdicts import product_name, proposal

KEY = "proposals"  # in the metadata of the answer that asks, so that they are stored with the conversation


def request_in(call: ToolCall) -> Request | None:
    """The change to an order that a tool call would make, if it would make one."""
    if call["name"] not in CHANGES:
        return None
    kind, tool = CHANGES[call["name"]]
    given = dict(tool.tool_call_schema.model_validate(call["args"]))  # type: ignore[union-attr]
    return Request(kind, **{f.name: given[f.name] for f in fields(Request) if f.name in given})


def hold(vouched: Vouched, turn: TurnContext) -> Held | Filed | Refused:
    """What the model gets instead of a record. The rules judge the customer's version, and write nothing."""
    request = vouched.request
    verdict, state = turn.counter.preview(request)
    if state is None or (verdict.outcome != "allowed" and "declined" not in vouched.doubts):
        return as_result(turn, verdict, state)
    about = {"order_id": state.order.order_id, "product_name": state.product.name}
    if verdict.action is None or "declined" in vouched.doubts:
        words = say("guards.declined", turn.lang, product=product_name(state.product, turn.lang))
        return Held(reason=words, **about)
    tool = next(tool for kind, tool in CHANGES.values() if kind == request.kind)
    return Held(
        reason=proposal(verdict.action, state, turn.lang),
        needs_clarification=True,
        proposal=Change(tool=tool.name, args={k: v for k, v in asdict(request).items() if k in tool.args}),
        **about,
    )


def settle_proposals(turn: TurnContext) -> str | None:
    """Act on a yes or a no to code's question. Returns the answer, unless a model has more to do."""
    asked = turn.dialogue[-2].response_metadata.get(KEY) if len(turn.dialogue) > 1 else None
    if not asked:
        return None
    changes, remark = [Change.model_validate(each) for each in asked], remarks_in(turn)[-1]
    if remark.agrees and not _amends(remark, changes, turn):
        turn.passed("consent")
        for change in changes:
            call_tool(CHANGES[change.tool][1], change.args, turn)
        answer = in_words(outcomes_of(turn.trace.events))
    elif remark.declines:
        answer = say("guards.not_filed_after_no", turn.lang)
    else:
        return None
    others = [w for w in remark.reading.wants if w.mood == "question" or not remark.reading.terse]
    if not answer or any(want.mood in ("question", "request") for want in others):
        return None
    return turn.trace.add(CodeStep(step="consent", text=answer)).text


def _amends(remark: Remark, changes: list[Change], turn: TurnContext) -> bool:
    """ "Yes, but in 280" is no yes to 270."""
    said, orders = remark.reading.details, turn.counter.orders()
    named = {each.order.order_id for each in pointed_at(said.pointer, orders)}
    for change in changes:
        request = Request(CHANGES[change.tool][0], **change.args)
        order = turn.counter.order(request.order_id)
        if order is None:
            continue
        option = match_option(request.new_option, order.product, order.order.option) or ""
        other_kind = any(want.mood == "request" for want in remark.reading.wants) and not remark.requests(
            request.kind
        )
        if (
            (named and order.order.order_id not in named and not remark.reading.asks)
            or (other_kind and not named)
            or any(part and part not in option.split("/") for part in (said.option.color, said.option.size))
            or said.option.step
            or (said.address and said.address != request.new_address)
            or said.quantity not in (None, request.quantity or order.free_units)
            or (said.reason and not said.faint and said.reason != request.reason_category)
        ):
            return True
    return False
