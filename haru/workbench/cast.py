"""Who the agents of a student's graph are. Few have a name, so most are known by their place and tools."""

import re
from collections.abc import Iterator
from typing import Any

from haru.trace import Member, ModelCall, Trace
from haru.trace.callbacks import Step

_LOOKS_LIKE_AGENT = re.compile(r"ask_\w+|\w+_agent")


def is_agent(step: Step) -> bool:
    """A tool inside which a model is asked, or a node that runs a graph of its own."""
    if step.kind == "tool":
        return step.asks_model
    return step.kind == "node" and any(
        (inner.kind == "node" or (inner.kind == "chain" and inner.own_trace)) and inner.asks_model
        for inner in _outside_tools(step)
    )


def own_steps(agent: Step) -> Iterator[Step]:
    """An agent's model calls and tool calls, and the agents that it runs, in order."""
    if agent.kind == "model":
        yield agent
    for child in agent.children:
        if child.own_trace or child.kind in ("model", "tool") or is_agent(child):
            yield child
        else:
            yield from own_steps(child)


def tools_of(agent: Step) -> dict[str, str]:
    """The tools that its model was offered, each with its description."""
    calls = (step for step in own_steps(agent) if step.kind == "model")
    return {tool["name"]: tool.get("description", "") for call in calls for tool in declared(call)}


def name_of(agent: Step) -> str:
    """The name that was given to `create_agent`, or else that of the tool or node, without its `ask_`."""
    graphs = (step for step in (agent, *_outside_tools(agent)) if step.kind == "chain")
    graph = next((step for step in graphs if any(inner.kind == "node" for inner in step.children)), None)
    if graph and graph.name != "LangGraph":
        return graph.name
    return _bare(agent.name) if agent.kind in ("tool", "node") else ""


def harus_own(root: Step, trace: Trace) -> tuple[str, list[Member]]:
    """The lead and the team of one of Haru's own graphs."""
    offered = (tool["name"] for step in root.walk() for tool in declared(step))
    keys = [_bare(tool) for tool in offered if _LOOKS_LIKE_AGENT.fullmatch(tool)]
    lead = trace.of(ModelCall)[0].actor if root.children else trace.route[0]
    return lead, [Member(key=key) for key in dict.fromkeys([*keys, *trace.route])]


class Cast:
    """The keys of all agents in one run, so that an agent is the same in every turn."""

    def __init__(self, roots: list[Step]) -> None:
        self._keys: dict[str, str] = {}  # by name
        self._asked: dict[str, str] = {}  # by the tool that asks them
        self._leads: dict[Any, str] = {}
        self._teams: dict[str, dict[str, Member]] = {}
        self._marks = {root: _mark(root) for root in roots}
        leading = {mark for root, mark in self._marks.items() if _delegates(root)}
        for root, mark in self._marks.items():
            if mark not in self._leads:
                unnamed = "supervisor" if mark in leading else "agent"
                self._leads[mark] = self._new_key(name_of(root) or unnamed)
            self._gather(root, self._teams.setdefault(self.lead(root), {}))
        for root in roots:
            team = self._teams[self.lead(root)]
            for tool, description in tools_of(root).items():
                if _LOOKS_LIKE_AGENT.fullmatch(tool) and tool not in self._asked:  # one that was never asked
                    key = self._key(_bare(tool))
                    team.setdefault(key, Member(key=key, name=_bare(tool), description=description, tools=[]))

    def lead(self, root: Step) -> str:
        return self._leads[self._marks[root]]

    def key(self, agent: Step) -> str:
        return self._key(name_of(agent))

    def team(self, root: Step) -> list[Member]:
        """Those whom the lead asks. One that asks nobody is its own team."""
        return list(self._teams[self.lead(root)].values())[:64] or [self.member(root, self.lead(root))]

    def member(self, agent: Step, key: str) -> Member:
        name = name_of(agent) or key
        return Member(key=key, name=name, tools=[tool for tool in tools_of(agent) if tool not in self._asked])

    def _gather(self, agent: Step, team: dict[str, Member]) -> None:
        asked = [step for step in own_steps(agent) if is_agent(step)]
        offered = list(tools_of(agent))
        for step in sorted(asked, key=lambda step: [*offered, step.name].index(step.name)):
            self._asked[step.name] = key = self.key(step)
            team.setdefault(key, Member(key=key))
            self._gather(step, team)
            team[key] = self.member(step, key)

    def _key(self, name: str) -> str:
        if name not in self._keys:
            self._keys[name] = self._new_key(name)
        return self._keys[name]

    def _new_key(self, name: str) -> str:
        stem = re.sub(r"^[^A-Za-z]+|[^A-Za-z0-9_-]", "", name)[:32] or "agent"
        taken = {*self._keys.values(), *self._leads.values()}
        keys = (stem + (str(number) if number > 1 else "") for number in range(1, len(taken) + 2))
        return next(key for key in keys if key not in taken)


def _bare(tool: str) -> str:
    return tool.removeprefix("ask_").removesuffix("_agent") or tool


def _mark(root: Step) -> Any:
    """What tells one lead from another: its name, or else its tools."""
    return name_of(root) or tuple(tools_of(root))


def _delegates(root: Step) -> bool:
    return any(map(is_agent, own_steps(root))) or any(map(_LOOKS_LIKE_AGENT.fullmatch, tools_of(root)))


def _outside_tools(step: Step) -> Iterator[Step]:
    for child in step.children:
        if child.kind != "tool":
            yield child
            yield from _outside_tools(child)


def declared(call: Step) -> Iterator[dict[str, Any]]:
    """Each provider wraps a tool's definition in its own way."""
    for tool in call.options.get("tools") or ():
        if isinstance(tool, dict):
            found = tool.get("function_declarations") or [tool.get("function", tool)]
            yield from (one for one in found if isinstance(one, dict) and "name" in one)
