"""What is meant for the machinery and never for a customer: tags, tool JSON, receipts and report labels."""

import re
from collections.abc import Iterator

from haru.agents.facts.objection import Objection

_TAGS = (
    r"tool_\w+|tools?|function\w*|think(?:ing)?|invoke|parameter|observation|response|result|system|assistant"
)
_BLOCK = re.compile(
    rf"<(?P<tag>{_TAGS})\b[^<>\n]{{0,200}}>.*?(?:</(?P=tag)>|\Z)"
    r"|```(?:json|tool\w*|python|xml|(?=\s*[{\[])).*?(?:```|\Z)",
    re.DOTALL | re.IGNORECASE,
)
_TOKEN = re.compile(
    rf"</(?:{_TAGS})>|<[|｜][^<>\n]{{1,40}}[|｜]>(?:assistant|user|system)?|</?s>|\[/?(?:INST|TOOL_\w+)\]"
    r"|<(?:start|end)_of_turn>(?:model|user)?|<</?SYS>>",
    re.IGNORECASE,
)
_JSON = re.compile(r"""(?:\[\s{0,20})?\{\s{0,20}["'][\w -]{1,40}["']\s?:""")
_LINE = re.compile(
    r"\b(?:ask_\w+_agent|(?:get|search|check|request|change|create)_[a-z_]+|needs_clarification|order_id|action_id)\b"
    r"|\[(?:답변 검사|Answer check|도구|위임[^\]\n]{0,20})\]|^(?:Thought|Action(?: Input)?|Observation):"
    r"|(?:정책|주문조회|요청처리) 담당 확인 필요",
    re.MULTILINE,
)
# These go without a word: what follows a label is the answer, and code tells the outcome itself.
_RECEIPT = re.compile(r"\**\[(?:시스템 확인|System (?:check|confirmation))\][^\n]*", re.IGNORECASE)
_LABEL = re.compile(
    r"^\**(?:\[[^\]\n]{0,20}(?:보고|report|에이전트|agent)\]:?"
    r"|(?:(?:주문조회|정책안내|요청처리)(?: 에이전트| 담당)? ?)?보고:"
    r"|(?:(?:orders?|policy|actions?) agent(?:'s)? )?report:|assistant:|final answer:|하루:|Haru:)\** *",
    re.MULTILINE | re.IGNORECASE,
)


def without_labels(text: str) -> str:
    """If nothing else is there, they stay, to be objected to."""
    return _LABEL.sub("", _RECEIPT.sub("", text)).strip() or text


def check(text: str) -> Iterator[Objection]:
    spans = [match.span() for pattern in (_BLOCK, _TOKEN, _RECEIPT) for match in pattern.finditer(text)]
    spans += _json(text)
    for line in re.finditer(r"[^\n]+", blanked(text, spans)):
        if _LINE.search(line[0]):
            spans.append(line.span())
    reached = 0
    for start, end in sorted(spans):
        if end > reached:
            yield Objection("markup", text[start:end][:60], (start, end))
            reached = end


def blanked(text: str, spans: list[tuple[int, int]]) -> str:
    letters = list(text)
    for start, end in spans:
        letters[start:end] = " " * (end - start)
    return "".join(letters)


def _json(text: str) -> Iterator[tuple[int, int]]:
    """From each opening to its closing bracket, or to the end if it was cut off."""
    end = 0
    while opening := _JSON.search(text, end):
        depth, end = 0, len(text)
        for bracket in re.compile(r"[\[\]{}]").finditer(text, opening.start()):
            depth += 1 if bracket[0] in "[{" else -1
            if not depth:
                end = bracket.end()
                break
        yield opening.start(), end
