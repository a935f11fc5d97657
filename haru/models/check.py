"""Tries a model with the fewest calls that show it can play the agents: two, and one for embeddings."""

from dataclasses import dataclass, field
from typing import Literal

from langchain_core.messages import AIMessage, BaseMessage, HumanMessage, ToolMessage

from haru.models.choice import Model
from haru.models.failures import ModelFailure, call_patiently, why_empty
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
        return say(self.key, lang, **self.values)


@dataclass
class Checkup:
    findings: list[Finding] = field(default_factory=list)
    calls: int = 0  # chat and embedding calls, not counting retries
    tokens: tuple[int, int] | None = None  # in and out, where the model counted them

    @property
    def ok(self) -> bool:
        return all(finding.outcome != "failed" for finding in self.findings)

    def note(self, outcome: Outcome, name: str, **values: object) -> None:
        self.findings.append(Finding(outcome, f"models.check.{name}", values))


def check_model(model: Model) -> Checkup:
    """Try the key, the model, parallel tool calls, their results, and embeddings. Stops at a failure."""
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
        checkup.findings.append(Finding("failed", failure.key, failure.values))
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
    if usage := reply.usage_metadata:
        sent, received = checkup.tokens or (0, 0)
        checkup.tokens = sent + usage["input_tokens"], received + usage["output_tokens"]
    if not reply.tool_calls and not reply.text.strip():
        raise why_empty(reply)
    return reply
