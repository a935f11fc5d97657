"""A team as a Python file. What was typed appears only in string literals, which `_literal` writes."""

import re
from collections import defaultdict
from collections.abc import Iterator
from typing import Any, cast

from haru.agents.patterns import PATTERNS
from haru.agents.team import BUILT_IN
from haru.sandbox.own_team.design import AS_BUILT, OWNER, Design, Role, Table
from haru.wording import Lang, say

FILE_NAME = "my_team.py"
_WIDTH = 110
_PIECE = re.compile(r"[^\n]{0,80}(?:\n+|\Z)|[^\n]{1,80} |[^\n]{80}")  # a line, or as much of one as fits

_LOOK_UP = """\
@tool(
    description={description},
)
def {name}(runtime: ToolRuntime[TurnContext], query: Query = "") -> list[dict]:
    me = runtime.context.customer.customer_id  # {note}
    return matching([row for row in {rows} if row["customer_id"] in (me, "")], query)"""

_OPEN_LOOK_UP = """\
@tool(
    description={description},
)
def {name}(query: Query = "") -> list[dict]:
    return matching({rows}, query)"""

_ENDING = """\
PATTERN = {pattern}  # {patterns}
TEAM = [{members}]  # {note}


def build_supervisor(session):
    return course.build_supervisor(session, team=TEAM, pattern=PATTERN)


if __name__ == "__main__":
    supervisor = build_supervisor(course.CustomerSession({customer}))
    answer, history = course.run_supervisor(supervisor, " ".join(sys.argv[1:]) or {question})
    print(answer)
"""


def as_python(design: Design, customer_id: str, lang: Lang) -> str:
    """`customer_id` is who asks when the file is run. `lang` is that of its comments."""
    roles = [role for role in design.roles if role != AS_BUILT.get(role.key)]
    ending = _ENDING.format(
        pattern=_literal(design.pattern),
        patterns=", ".join(PATTERNS),
        members=", ".join(f"{role.key}_agent" for role in roles),
        note=say("own_team.file.team", lang),
        customer=_literal(customer_id),
        question=_literal(say("own_team.file.question", lang)),
    )
    top = f'"""{say("own_team.file.about", lang, file=FILE_NAME)}"""\n\n' + "\n".join(_imports(roles))
    tools = [_look_up(role, role.table, lang) for role in roles if role.table]
    return top + "\n\n" + "\n\n\n".join([*tools, "\n\n".join([*map(_specialist, roles), ending])])


def _imports(roles: list[Role]) -> Iterator[str]:
    tables = [role.table for role in roles if role.table]
    owned = any(OWNER in table.columns for table in tables)
    yield "import sys"
    wanted: dict[str, set[str]] = defaultdict(set, haru={"course"})
    if any(role.built_in for role in roles):
        yield "from dataclasses import replace"
        wanted["haru.agents.team"].add("BUILT_IN")
    if not all(role.built_in for role in roles):
        wanted["haru"].add("Specialist")
    if owned:
        wanted["haru"].add("TurnContext")
    if tables:
        yield f"\nfrom langchain.tools import {'ToolRuntime, ' * owned}tool"
        wanted["haru.agents.tools.tables"] = {"Query", "matching"}
    for name in {name for role in roles for name in role.tools} & set(BUILT_IN.tools):
        wanted[cast(Any, BUILT_IN.tools[name]).func.__module__].add(name)
    yield ""
    for module, names in sorted(wanted.items()):
        line = f"from {module} import {', '.join(sorted(names))}"
        yield line if len(line) <= _WIDTH else _spread(f"from {module} import (", sorted(names), ")")


def _look_up(role: Role, table: Table, lang: Lang) -> str:
    name = f"{role.key.upper()}_ROWS"
    cells = ([f"{_literal(column)}: {_literal(cell)}" for column, cell in r.items()] for r in table.records)
    rows = _spread(f"{name} = [", [_listed("{", row, "}") for row in cells], "]")
    function = (_LOOK_UP if OWNER in table.columns else _OPEN_LOOK_UP).format(
        description=_text(table.description),
        name=role.look_up,
        rows=name,
        note=say("own_team.file.me", lang),
    )
    return f"{rows}\n\n\n{function}"


def _specialist(role: Role) -> str:
    arguments = [f"BUILT_IN[{_literal(role.key)}]" if role.built_in else _literal(role.key)]
    for field in ("name", "description", "prompt"):
        if text := getattr(role, field):
            arguments.append(f"{field}={_text(text)}")
            arguments += [f'{field}_en=""'] * role.built_in
    arguments.append(_listed("tools=[", list(role.tools), "]"))
    return _spread(f"{role.key}_agent = {'replace' if role.built_in else 'Specialist'}(", arguments, ")")


def _listed(opening: str, items: list[str], closing: str) -> str:
    line = opening + ", ".join(items) + closing
    return line if len(line) < _WIDTH - 5 else _spread(opening, items, closing, indent="    ")


def _spread(opening: str, items: list[str], closing: str, indent: str = "") -> str:
    return "\n".join([opening, *(f"{indent}    {item}," for item in items), indent + closing])


def _text(text: str) -> str:
    """A long text as one literal to a line."""
    pieces = [_literal(piece) for piece in _PIECE.findall(text) if piece]
    return pieces[0] if len(pieces) == 1 else "\n".join(["(", *(f"        {p}" for p in pieces), "    )"])


def _literal(text: str) -> str:
    """`repr` escapes whatever is not printable. Double quotes replace its own where that is safe."""
    written = repr(text)
    return written if '"' in text else f'"{written[1:-1]}"'
