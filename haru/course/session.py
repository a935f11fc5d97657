"""The logged-in customer, their tools as plain functions, and the model to give them to."""

import inspect
from collections.abc import Callable
from typing import Any, cast

from langchain_core.language_models import BaseChatModel
from langchain_core.tools import BaseTool

from haru.agents.context import TurnContext
from haru.agents.team.order import order
from haru.agents.tools import actions, policies
from haru.agents.tools.calling import call_tool
from haru.models.choice import choose_model
from haru.wiring import Setup, current_haru
from haru.wording import Lang

Result = dict[str, Any]


class CustomerSession:
    def __init__(self, customer_id: str, lang: Lang = "ko") -> None:
        customer = current_haru().customer(customer_id)
        self.lang: Lang = lang  # of the sentences in the tools' results
        self.customer_id = customer.customer_id
        self.name = customer.name
        self.grade = customer.grade
        self.points = customer.points

    def __repr__(self) -> str:
        return f"CustomerSession({self.customer_id!r})"

    def new_turn(self) -> TurnContext:
        app = current_haru()
        return app.context(app.ledger.workspace(), self.customer_id, Setup(lang=self.lang))


def make_tools(session: CustomerSession) -> dict[str, Callable[..., Result]]:
    """The order agent's five tools and `create_ticket`, by name."""
    return {tool.name: _bound(tool, session) for tool in (*order.tools, actions.create_ticket)}


def make_action_tools(session: CustomerSession) -> dict[str, Callable[..., Result]]:
    """The three requests and `get_my_requests`, by name."""
    tools = (
        actions.change_shipping_address,
        actions.request_exchange,
        actions.request_refund,
        actions.get_my_requests,
    )
    return {tool.name: _bound(tool, session) for tool in tools}


def chat_model() -> BaseChatModel:
    """Whichever model the settings choose: Gemini, another server or, with no key, the offline model."""
    return choose_model(current_haru().settings).chat


def search_policy(query: str) -> Result:
    """쇼핑몰의 정책 문서에서 가까운 조항 다섯 개를 찾는다. found가 false면 관련이 낮다."""
    anyone = CustomerSession(current_haru().default_customer)  # the documents are the same for all
    return call_tool(policies.search_policy, {"query": query}, anyone.new_turn()).as_dict()


def _bound(tool: BaseTool, session: CustomerSession) -> Callable[..., Result]:
    """A function with the tool's name, description and arguments, fit to hand to `create_agent`."""
    own = inspect.signature(cast(Any, tool).func).parameters.values()
    signature = inspect.Signature([parameter for parameter in own if parameter.name in tool.args])

    def call(*args: Any, **kwargs: Any) -> Result:
        given = dict(signature.bind_partial(*args, **kwargs).arguments)
        return call_tool(tool, given, session.new_turn()).as_dict()

    call.__name__ = call.__qualname__ = tool.name
    call.__doc__ = tool.description
    call.__annotations__ = {name: parameter.annotation for name, parameter in signature.parameters.items()}
    call.__dict__["__signature__"] = signature
    return call
