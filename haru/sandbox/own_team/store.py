"""A student's team in their workspace. A change is made to the newest version, whichever tab saved it."""

from collections.abc import Callable, Collection, Iterable
from dataclasses import dataclass
from typing import Any

from pydantic import ValidationError

from haru.agents.patterns import find_pattern
from haru.ledger.workspaces import Workspace
from haru.sandbox.own_team.design import AS_BUILT, Design, Role
from haru.sandbox.own_team.form import MAX_ADDED, Form, new_key, read_form
from haru.wording import HaruError, Lang, agent_name

NOTE = "sandbox.team"


def stored_design(personal: Workspace) -> Design:
    """The built-in team, until its owner changes something."""
    return _read(personal.note(NOTE))


@dataclass(frozen=True)
class OwnTeam:
    personal: Workspace
    customers: Collection[str]  # the ids that a table may name
    lang: Lang = "ko"

    @property
    def design(self) -> Design:
        return stored_design(self.personal)

    def add(self, form: Form) -> Design:
        def change(design: Design) -> Design:
            if len(design.roles) - len(AS_BUILT) >= MAX_ADDED:
                raise HaruError("own_team.error.full", limit=MAX_ADDED)
            return self._with(design, form, new_key(form, design))

        return self._change(change)

    def edit(self, before: Role, form: Form) -> Design:
        """`before` is what the form was filled from. A change made since then is not written over."""

        def change(design: Design) -> Design:
            _check_unchanged(design, before)
            return self._with(design, form, before.key)

        return self._change(change)

    def remove(self, role: Role) -> Design:
        """Haru's tools that nobody else holds go back to where they were. A built-in role is restored."""

        def change(design: Design) -> Design:
            _check_unchanged(design, role)
            kept = [AS_BUILT.get(role.key) if each == role else each for each in design.roles]
            roles = [each for each in kept if each]
            loose = set(role.tools) - {name for each in roles for name in each.tools}
            return _tidy(design, (_holding(r, [*r.tools, *loose & _first_tools(r)]) for r in roles))

        return self._change(change)

    def move(self, tool: str, to: str) -> Design:
        """Afterwards `to` alone holds the tool."""

        def change(design: Design) -> Design:
            if tool not in design.tools or not design.role(to):
                raise HaruError("own_team.error.gone")
            roles = (
                _holding(r, {*r.tools, tool} if r.key == to else {*r.tools} - {tool}) for r in design.roles
            )
            return _tidy(design, roles)

        return self._change(change)

    def choose(self, pattern: str) -> Design:
        return self._change(lambda design: design.model_copy(update={"pattern": find_pattern(pattern).key}))

    def _with(self, design: Design, form: Form, key: str) -> Design:
        role, before = read_form(form, key, self.customers, self.lang), design.role(key)
        others = (agent_name(each.key, self.lang, each.name) for each in design.roles if each.key != key)
        if role.name.casefold() in map(str.casefold, others):
            raise HaruError("own_team.error.name_taken", name=role.name)
        if set(role.tools) - {*design.tools, role.look_up}:
            raise HaruError("own_team.error.gone")
        if role.table and not (before and before.table):
            role = _holding(role, [*role.tools, role.look_up])
        return _tidy(design, {each.key: each for each in (*design.roles, role)}.values())

    def _change(self, change: Callable[[Design], Design]) -> Design:
        return _read(
            self.personal.change_note(NOTE, lambda note: change(_read(note)).model_dump(mode="json"))
        )


def _read(note: Any) -> Design:
    try:
        return Design.model_validate(note or {})
    except ValidationError:
        raise HaruError("own_team.error.unreadable") from None


def _check_unchanged(design: Design, role: Role) -> None:
    if (now := design.role(role.key)) != role:
        raise HaruError("own_team.error.changed" if now else "own_team.error.gone")


def _first_tools(role: Role) -> set[str]:
    return set(AS_BUILT[role.key].tools) if role.built_in else {role.look_up}


def _holding(role: Role, tools: Iterable[str]) -> Role:
    return role.model_copy(update={"tools": tuple(tools)})


def _tidy(design: Design, roles: Iterable[Role]) -> Design:
    """Tools that no longer exist go. The rest keep one order, so undoing a move gives an equal team."""
    design = design.model_copy(update={"roles": tuple(roles)})
    known = list(design.tools)

    def in_order(role: Role) -> Role:
        first = AS_BUILT[role.key].tools if role.built_in else ()
        return _holding(role, (name for name in dict.fromkeys([*first, *known]) if name in role.tools))

    return design.model_copy(update={"roles": tuple(map(in_order, design.roles))})
