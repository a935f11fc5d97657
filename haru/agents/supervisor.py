"""The supervisor, 하루. Its tools are the three specialists, and it has no data of its own."""

from typing import Any

from langchain_core.language_models import BaseChatModel
from langchain_core.tools import StructuredTool

from haru.agents.context import current_turn
from haru.agents.graph import Agent, Wrapper, build_agent
from haru.agents.guards.answer_check import answer_check
from haru.agents.lean import MORE_TO_ANSWER, answer_by_code
from haru.agents.roles import ACTION, ORDER, POLICY, Role, prompt
from haru.agents.specialists import build_specialist, delegate


def build_supervisor(model: BaseChatModel, lean: bool = False) -> Agent:
    def as_tool(role: Role, argument: str, description: str, more: dict[str, Any]) -> StructuredTool:
        specialist = build_specialist(model, role, lean)

        def ask(**args: Any) -> tuple[str, dict[str, Any]]:
            report = delegate(specialist, str(args.get(argument, "")), current_turn())
            return report.text, report.facts

        words = {"type": "string", "description": "담당자는 대화를 보지 못한다. 필요한 사실을 모두 적는다"}
        return StructuredTool(
            name=f"ask_{role.key}_agent",
            description=description,
            args_schema={"type": "object", "properties": {argument: words, **more}, "required": [argument]},
            func=ask,
            response_format="content_and_artifact",
        )

    tools = [
        as_tool(ORDER, "request", "주문조회 담당에게 주문·배송 상태, 등급·포인트, 상품·재고를 묻는다.", {}),
        as_tool(POLICY, "request", "정책안내 담당에게 교환·반품·환불과 멤버십 규정을 묻는다.", {}),
        as_tool(
            ACTION,
            "situation",
            "요청처리 담당에게 배송지 변경, 교환, 환불·취소, 접수 내역 확인, 상담원 연결을 맡긴다.",
            MORE_TO_ANSWER if lean else {},
        ),
    ]
    instructions = prompt("supervisor") + ("\n\n" + prompt("lean_supervisor") if lean else "")
    own: list[Wrapper] = [answer_check, answer_by_code] if lean else [answer_check]
    return build_agent("supervisor", model, instructions, tools, *own, lean=lean)
