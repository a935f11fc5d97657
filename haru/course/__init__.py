"""The book's names, on the default workspace: a student's script runs after changing its import lines.

from haru.course import CustomerSession, build_supervisor, run_supervisor

supervisor = build_supervisor(CustomerSession("C003"))
answer, history = run_supervisor(supervisor, "주문한 이어폰은 어디쯤 왔나요?")
"""

from haru.course.agents import (
    build_agents,
    build_supervisor,
    extract_text,
    finalize_if_empty,
    run_agent,
    run_supervisor,
)
from haru.course.records import (
    ACTIONS_PATH,
    TICKETS_PATH,
    decide,
    load_actions,
    load_tickets,
    pending_approvals,
    reset_records,
)
from haru.course.session import CustomerSession, chat_model, make_action_tools, make_tools, search_policy

__all__ = [
    "ACTIONS_PATH",
    "TICKETS_PATH",
    "CustomerSession",
    "build_agents",
    "build_supervisor",
    "chat_model",
    "decide",
    "extract_text",
    "finalize_if_empty",
    "load_actions",
    "load_tickets",
    "make_action_tools",
    "make_tools",
    "pending_approvals",
    "reset_records",
    "run_agent",
    "run_supervisor",
    "search_policy",
]
