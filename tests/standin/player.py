"""Plays every agent from the script. It keeps no state and is not told the mode.

Each move follows from the request alone: the tools on offer say which agent is asking, and a step is skipped
when its result is already there. It states a fact only after seeing it in a result.
"""

import re
from dataclasses import dataclass

from tests.standin.script import SCENES

LOST = "죄송하지만 확인하지 못했습니다."


@dataclass(frozen=True)
class Prompt:
    """A chat request, in neither wire format."""

    tools: set[str]
    message: str  # the user's last words
    results: list[tuple[str, str]]  # tool name and result, since those words

    def has(self, tool):
        return any(name == tool for name, _ in self.results)

    def shows(self, facts):
        """Whether the results hold all these facts, with or without commas in their figures."""
        seen = " ".join(text for _, text in self.results).replace(",", "")
        return all(fact in seen for fact in facts)

    def fill(self, text):
        """Put the record number from the last result in the text."""
        numbers = re.findall(r"[AT]\d{5}", self.results[-1][1]) if self.results else []
        return LOST if "{number}" in text and not numbers else text.format(number=numbers and numbers[-1])


def play(prompt):
    """The next move: text, or a list of (tool, arguments) to call together."""
    if "count_stock" in prompt.tools:
        return _count_stock(prompt)
    for scene in SCENES:
        if prompt.message.startswith(scene.says):
            return _supervise(scene, prompt)
        for errand in scene.errands:
            if errand.request in prompt.message:
                return _run_errand(errand, prompt)
    return LOST


def _supervise(scene, prompt):
    for errand in scene.errands:
        tool = f"ask_{errand.agent}_agent"
        if not prompt.has(tool) and tool in prompt.tools:
            return [(tool, {"situation" if errand.agent == "action" else "request": errand.request})]
        if not prompt.shows(errand.facts):
            return LOST
    return prompt.fill(scene.answer)


def _run_errand(errand, prompt):
    if calls := [call for call in errand.calls if call[0] in prompt.tools and not prompt.has(call[0])]:
        return calls
    return prompt.fill(errand.report) if prompt.shows(errand.facts) else LOST


def _count_stock(prompt):
    """The exercise of `haru check`."""
    if not prompt.results:
        return [("count_stock", {"product": product}) for product in ("운동화", "텀블러")]
    return "재고: " + ", ".join(re.search(r"\d+", text)[0] + "개" for _, text in prompt.results)
