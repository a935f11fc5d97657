"""An LLM's answer with its bold, lists and tables. Links, images and HTML stay the text that they are.

Streamlit's own Markdown cannot be told to leave those alone, and it damages Korean: `3~5일, 7~10일` is struck
out, and `**10%**를` keeps its asterisks.
"""

import re
from itertools import cycle

from markdown_it import MarkdownIt
from markdown_it.rules_block import StateBlock, list_block
from markdown_it.rules_core import StateCore
from markdown_it.rules_inline import StateInline

from haru.ui.text import Html, table_classes, tag

# It opens only at the start of a word, so masks such as 김**, 김*수 and 010-****-1234 stay. Bold may close
# before a particle.
_STARS = re.compile(
    r"(?<![\w*-])(?:(\*{2,3})([^\s*].{0,500}?)(?<![\s*])\1(?!\*)"
    r"|\*([^\s*][^*\n]{0,500})(?<!\s)\*(?![\w*]))"
)
_DATE = re.compile(r"\d{3,}[.)]|\d+\. ?\d+\.(?!\d)")  # 2026. 7. 27. is no list


def formatted(text: str) -> Html:
    return tag("div", "haru-answer", Html(_MARKDOWN.render(text)))


def _emphasis(state: StateInline, silent: bool) -> bool:
    found = _STARS.match(state.src, state.pos, state.posMax)
    if not found:
        return False
    if not silent:
        name, end = "strong" if found[1] else "em", state.posMax
        state.push(f"{name}_open", name, 1)
        state.pos, state.posMax = found.span(2 if found[1] else 3)
        state.md.inline.tokenize(state)
        state.posMax = end
        state.push(f"{name}_close", name, -1)
    state.pos = found.end()
    return True


def _list(state: StateBlock, line: int, end: int, silent: bool) -> bool:
    first = len(state.tokens)
    if _DATE.match(state.src, state.bMarks[line] + state.tShift[line]) or not list_block(
        state, line, end, silent
    ):
        return False
    for token in state.tokens[first:]:
        if token.type == "list_item_open" and token.info:
            token.attrSet("value", token.info)  # or the browser would number the items anew
    return True


def _tables(state: StateCore) -> None:
    """Mark each up as `haru.ui.text.table` does, so that it fits a phone."""
    for place, token in enumerate(state.tokens):
        if token.type == "table_open":
            table, names = token, []
        elif token.type == "th_open":
            names.append("".join(part.content for part in state.tokens[place + 1].children or []))
        elif token.type == "thead_close":
            table.attrSet("class", table_classes(len(names)))
            columns = cycle(names)
        elif token.type == "td_open":
            token.attrSet("data-name", next(columns))


_MARKDOWN = MarkdownIt("zero", {"breaks": True, "maxNesting": 100})
_MARKDOWN.block.ruler.at("list", _list, {"alt": ["paragraph", "blockquote"]})
_MARKDOWN.inline.ruler.at("emphasis", _emphasis)
_MARKDOWN.core.ruler.push("tables", _tables)
_MARKDOWN.enable(
    ["list", "table", "heading", "blockquote", "fence", "hr", "newline", "backticks", "escape", "emphasis"]
)
