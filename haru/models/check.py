"""Tries a model with the fewest calls that show it can play the agents."""

from dataclasses import dataclass, field
from typing import Literal

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage

from haru.models import capacity
from haru.models.choice import Model
from haru.models.failures import ModelFailure, call_patiently
from haru.models.replies import fault_in
from haru.wording import Lang, say

_QUESTION = (
    "운동화와 텀블러의 재고를 알려 주세요. count_stock 도구를 상품마다 하나씩, 한 번에 두 개 호출하고 "
    "결과의 수량을 숫자로 답하세요."
)
_TOOL = {
    "name": "count_stock",
    "description": "상품 하나의 재고 수량을 조회한다.",
    "parameters": {
        "type": "object",
        "properties": {"product": {"type": "string", "description": "상품 이름"}},
        "required": ["product"],
    },
}
_FIRST_COUNT = 731  # any figure that a model would not guess

Outcome = Literal["passed", "note", "failed"]


@dataclass(frozen=True)
class Finding:
    outcome: Outcome
    key: str
    values: dict[str, object] = field(default_factory=dict)

    def message(self, lang: Lang) -> str:
        values = {
            name: v.message(lang) if isinstance(v, ModelFailure) else v for name, v in self.values.items()
        }
        return say(self.key, lang, **values)


@dataclass
class Checkup:
    findings: list[Finding] = field(default_factory=list)
    calls: int = 0  # chat and embedding calls, not counting retries
    tokens: tuple[int, int] | None = None  # in and out, where the model counted them
    answered: bool = False

    @property
    def ok(self) -> bool:
        return all(finding.outcome != "failed" for finding in self.findings)

    def note(self, outcome: Outcome, name: str, **values: object) -> None:
        self.findings.append(Finding(outcome, f"models.check.{name}", values))

    def fail(self, failure: ModelFailure) -> None:
        self.findings.append(Finding("failed", failure.key, failure.values))

    def count_tokens(self, reply: AIMessage) -> None:
        if usage := reply.usage_metadata:
            sent, received = self.tokens or (0, 0)
            self.tokens = sent + usage["input_tokens"], received + usage["output_tokens"]


def check_model(model: Model, with_capacity: bool = False) -> Checkup:
    """Try the key, the model, parallel tool calls, their results, and embeddings. Stops at a failure.

    `with_capacity` also tries the context and the queue of an OpenAI-compatible server that answered.
    """
    checkup = Checkup()
    if model.kind == "offline":
        checkup.note("note", "offline")
        return checkup
    if model.kind == "gemini" and model.custom_endpoint:
        checkup.note("note", "custom_endpoint")
    try:
        _check_tools(model, checkup)
        if model.embeddings:
            checkup.calls += 1
            dimensions = len(model.embeddings.embed_query("교환 배송비"))
            checkup.note("passed", "embeddings", model=model.embedding_name, dimensions=dimensions)
        else:
            checkup.note("note", "local_search")
    except ModelFailure as failure:
        checkup.fail(failure)
    if with_capacity and model.kind == "openai" and checkup.answered:
        _check_queue(model, checkup)  # first, since a long request that timed out keeps the server busy
        _check_context(model, checkup)
    return checkup


def _check_tools(model: Model, checkup: Checkup) -> None:
    question = HumanMessage(_QUESTION)
    asked = _ask(model, [question], checkup)
    checkup.note("passed", "reached", model=model.name)
    if not asked.tool_calls:
        raise ModelFailure("models.failure.no_tools", model=model.name)
    if len(asked.tool_calls) > 1:
        checkup.note("passed", "parallel", count=len(asked.tool_calls))
    else:
        checkup.note("note", "one_at_a_time")

    counts = {str(_FIRST_COUNT + 111 * n): call["id"] for n, call in enumerate(asked.tool_calls)}
    results = [ToolMessage(f'{{"stock": {count}}}', tool_call_id=id_) for count, id_ in counts.items()]
    answer = _ask(model, [question, asked, *results], checkup)
    goes_on = len(counts) == 1 and answer.tool_calls
    if not goes_on and not all(count in answer.text for count in counts):
        raise ModelFailure("models.failure.results_ignored", model=model.name)
    checkup.note("passed", "results")


def _ask(model: Model, messages: list[BaseMessage], checkup: Checkup) -> AIMessage:
    checkup.calls += 1
    reply = call_patiently(lambda: model.chat.bind_tools([_TOOL]).invoke(messages))
    checkup.answered = True
    checkup.count_tokens(reply)
    if fault := fault_in(reply):
        raise fault
    return reply


def _check_queue(model: Model, checkup: Checkup) -> None:
    checkup.calls += capacity.AT_ONCE
    try:
        timed = capacity.ask_at_once(model.chat)
    except ModelFailure as failure:
        checkup.note("note", "queue_unknown", why=failure)
        return
    for _, reply in timed:
        checkup.count_tokens(reply)
    seconds = [taken for taken, _ in timed]
    if capacity.queued(seconds):
        checkup.note("note", "queues", count=len(seconds), first=min(seconds), last=max(seconds))
    else:
        checkup.note("passed", "no_queue", count=len(seconds))


def _check_context(model: Model, checkup: Checkup) -> None:
    checkup.calls += 1
    needed = capacity.NEEDED_CONTEXT
    try:
        reply = call_patiently(lambda: model.chat.invoke(capacity.long_conversation()))
    except ModelFailure as failure:
        if failure.key == "models.failure.too_long":
            checkup.note("failed", "context_refused", needed=needed)
        else:
            checkup.note("note", "context_unknown", needed=needed, why=failure)
        return
    checkup.count_tokens(reply)
    match capacity.read_it_all(reply):
        case True:
            checkup.note("passed", "context", needed=needed)
        case False:
            checkup.note("failed", "context_dropped", needed=needed)
        case None:
            checkup.note("note", "context_doubtful", needed=needed)
