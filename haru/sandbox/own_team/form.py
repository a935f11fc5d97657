"""What a student types for one specialist, and its checking."""

import re
import unicodedata
from collections.abc import Collection
from dataclasses import dataclass
from itertools import count

from haru.agents.patterns import PATTERNS
from haru.agents.team import BUILT_IN
from haru.files.pasted import as_markdown, read_pasted
from haru.sandbox.own_team.design import KEY, LOOK_UP, OWNER, Design, Role, Table
from haru.sandbox.trials import MAX_PROMPT
from haru.wording import HaruError, Lang, agent_name, say

MAX_ADDED = 5
MAX_ROWS, MAX_COLUMNS, MAX_CELL = 50, 8, 200
LENGTHS = {"name": 20, "description": 300, "prompt": MAX_PROMPT, "table": 10_000, "table_description": 300}

_OWNER = re.compile(r"(?:customer|cust|고객|회원)(?:id|no|number|번호|아이디)")
_NOT_AGENTS = ("person", "code", "model", "customer", "desk")  # a trace names these actors itself


@dataclass(frozen=True)
class Form:
    key: str = ""  # blank: made from the name
    name: str = ""
    description: str = ""
    prompt: str = ""
    tools: tuple[str, ...] = ()
    table: str = ""  # as pasted
    table_description: str = ""  # blank: made from the columns


def form_of(role: Role, lang: Lang) -> Form:
    """The form, filled in for editing."""
    if role.built_in:
        description, prompt = _own_words(role.key, lang)
        name = agent_name(role.key, lang)
        return Form(role.key, name, role.description or description, role.prompt or prompt, role.tools)
    table = role.table
    pasted = (as_markdown(table.columns, table.rows), table.description) if table else ("", "")
    return Form(role.key, role.name, role.description, role.prompt, role.tools, *pasted)


def read_form(form: Form, key: str, customers: Collection[str], lang: Lang) -> Role:
    description, prompt = _typed(form.description, "description"), _typed(form.prompt, "prompt")
    if key in BUILT_IN:
        own_description, own_prompt = _own_words(key, lang)
        return Role(
            key=key,
            description="" if description == own_description else description,
            prompt="" if prompt == own_prompt else prompt,
            tools=form.tools,
        )
    name = _typed(form.name, "name")
    table = read_table(form, customers, lang)
    return Role(key=key, name=name, description=description, prompt=prompt, tools=form.tools, table=table)


def new_key(form: Form, design: Design) -> str:
    leads = (pattern.lead for pattern in PATTERNS.values())
    taken = {*(role.key for role in design.roles), *leads, *_NOT_AGENTS}

    def well_formed(key: str) -> bool:
        return bool(re.fullmatch(KEY, key)) and not f"{key}_".startswith(LOOK_UP)

    if key := re.sub(r"[\s-]+", "_", form.key.strip().lower()):
        if not well_formed(key):
            raise HaruError("own_team.error.bad_key", key=form.key[:40])
        if key in taken:
            raise HaruError("own_team.error.key_taken", key=key)
        return key
    from_name = "_".join(re.findall(r"[a-z0-9]+", form.name.lower()))
    if well_formed(from_name) and from_name not in taken:
        return from_name
    return next(key for number in count(1) if (key := f"extra{number}") not in taken)


def read_table(form: Form, customers: Collection[str], lang: Lang) -> Table | None:
    if not form.table.strip():
        return None
    _check(form.table, "table")
    pasted = read_pasted(form.table)
    columns = tuple(OWNER if _OWNER.fullmatch(re.sub(r"[\W_]", "", c.lower())) else c for c in pasted.columns)
    if columns.count(OWNER) > 1:
        raise HaruError("pasted.twice", column=OWNER)
    longest = max(len(cell) for row in (columns, *pasted.rows.values()) for cell in row)
    if len(pasted.rows) > MAX_ROWS or len(columns) > MAX_COLUMNS or longest > MAX_CELL:
        raise HaruError("own_team.error.big_table", rows=MAX_ROWS, columns=MAX_COLUMNS, cell=MAX_CELL)
    rows = tuple(_owned(dict(zip(columns, row, strict=True)), n, customers) for n, row in pasted.rows.items())
    _check(as_markdown(columns, rows), "table")  # as the form will hold it next time
    shown = ", ".join(column for column in columns if column != OWNER)[:200]
    description = form.table_description.strip() or say("own_team.table_description", lang, columns=shown)
    return Table(description=_typed(description, "table_description"), columns=columns, rows=rows)


def _owned(row: dict[str, str], line: int, customers: Collection[str]) -> tuple[str, ...]:
    """A row with no owner is shown to everyone, so one that names a customer elsewhere is refused."""
    if owner := row.get(OWNER):
        if owner.upper() not in customers:
            example = next(iter(customers))
            raise HaruError("own_team.error.unknown_customer", line=line, value=owner, example=example)
        row[OWNER] = owner.upper()
    elif astray := [column for column, cell in row.items() if cell.upper() in customers]:
        raise HaruError("own_team.error.owner_astray", line=line, column=astray[0], value=row[astray[0]])
    return tuple(row.values())


def _typed(text: str, field: str) -> str:
    text = unicodedata.normalize("NFC", re.sub(r"\r\n?", "\n", text)).strip()
    text = text if field == "prompt" else " ".join(text.split())
    _check(text, field)
    return text


def _check(text: str, field: str) -> None:
    label = HaruError(f"own_team.field.{field}")
    if not text:
        raise HaruError("own_team.error.blank", field=label)
    if len(text) > LENGTHS[field]:
        raise HaruError("own_team.error.too_long", field=label, length=len(text), limit=LENGTHS[field])
    if broken := re.search("[\0\ud800-\udfff]", text):
        raise HaruError("own_team.error.not_text", field=label, code=f"U+{ord(broken[0]):04X}")


def _own_words(key: str, lang: Lang) -> tuple[str, str]:
    member = BUILT_IN[key]
    return (member.description_en, member.prompt_en) if lang == "en" else (member.description, member.prompt)
