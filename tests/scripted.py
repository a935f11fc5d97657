"""A model that says exactly what a test tells it to, whichever agent asks."""

import uuid

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage
from langchain_core.outputs import ChatGeneration, ChatResult

from haru.models.choice import Model

COLD_BREW, EARPHONES, SNEAKERS, TUMBLERS = "HR20260726004", "HR20260725002", "HR20260721001", "HR20260628003"
FOREIGN = "HR20260720005"
ADDRESS = "서울 중구 세종대로 110"


def call(name, **args):
    return {"name": name, "args": args}


class Scripted(BaseChatModel):
    """Each step is a text, a call, a list of calls, an exception, or a function that gives one of those."""

    steps: list
    seen: list

    @property
    def _llm_type(self):
        return "scripted"

    def bind_tools(self, tools, **kwargs):
        return self.bind(tools=[tool.name for tool in tools])

    def _generate(self, messages, stop=None, run_manager=None, tools=(), **kwargs):
        self.seen.append((messages, list(tools)))
        insists = not self.steps and messages[-1].text.startswith(("[답변 검사]", "[Answer check]"))
        step = str(messages[-2].text) if insists else self.steps.pop(0)
        step = step(messages) if callable(step) else step
        if isinstance(step, Exception):
            raise step
        if isinstance(step, str):
            reply = AIMessage(step)
        else:
            calls = step if isinstance(step, list) else [step]
            reply = AIMessage("", tool_calls=[c | {"id": uuid.uuid4().hex} for c in calls])
        return ChatResult(generations=[ChatGeneration(message=reply)])


def scripted(*steps):
    return Model("openai", "scripted", Scripted(steps=list(steps), seen=[]), custom_endpoint=True)
