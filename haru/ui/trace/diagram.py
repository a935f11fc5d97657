"""The agents as a diagram, with the one at work lit."""

import zlib
from collections.abc import Sequence

from haru.agents.patterns import PATTERNS, Pattern, find_pattern
from haru.chat.turns import Turn
from haru.trace import Member, ModelCall
from haru.ui.text import Html, opening, tag
from haru.ui.trace.route import route_of, stages
from haru.wording import Lang, agent_name, say
from haru.wording.catalogue import catalogue

# The same colours as in style.css, for charts.
COLOURS = {
    **dict.fromkeys(("supervisor", "router", "planner", "reception"), "#8463f1"),  # whoever leads a team
    "order": "#2f86eb",
    "policy": "#14a06f",
    "action": "#e8780c",
    "solo": "#0e9fb5",
    "person": "#e0488b",
    "code": "#7b8494",
}
_SPARE = {"violet": "#b5479f", "olive": "#7d9a1c", "brick": "#c2563a", "indigo": "#4f5fd0", "tan": "#a5793d"}
_STEM = tag("div", "haru-stem")
_WIDE_STEM = tag("div", "haru-stem wide")
_ACROSS = 4  # specialists in one row


def tone_of(key: str) -> str:
    """An agent's colour, as a class of style.css. One of your own always gets the same spare one."""
    is_named = f"name.{key}" in catalogue("agents", "en") and key in COLOURS
    return key if is_named else list(_SPARE)[zlib.crc32(key.encode()) % len(_SPARE)]


def colour_of(key: str) -> str:
    return (COLOURS | _SPARE)[tone_of(key)]


def title_of(member: Member, lang: Lang) -> tuple[str, str]:
    """An agent's name, and its job in a few words."""
    job = catalogue("trace", lang).get(f"job.{member.key}") or opening(member.description, 40)
    if member.writes is not None and f"job.{member.key}" in catalogue("trace", lang):  # tools have moved
        job = say("own_team.can_write" if member.writes else "own_team.only_reads", lang)
    if member.tools is not None:  # a student's own, whatever its key
        tools = say("workbench.page.tools", lang, count=len(member.tools))
        job = opening(member.description, 40) or tools
    return agent_name(member.key, lang, member.name), job


def agent_chip(key: str, lang: Lang, team: Sequence[Member] = ()) -> Html:
    name = next((member.name for member in team if member.key == key), "")
    return tag("span", f"haru-chip {tone_of(key)}", agent_name(key, lang, name))


def route_chips(turn: Turn, lang: Lang) -> Html:
    chips = Html(route_of(turn, lambda key: agent_chip(key, lang, turn.team), most=8))
    return chips and tag("span", "haru-stages", chips)


def diagram(turn: Turn, lang: Lang, lit: set[str] | None = None) -> Html:
    """Who took part in a turn, numbered in the order they were asked. Those asked together share a number."""
    if lit is None:
        lit = (turn.trace.active or {turn.agent}) if turn.state == "running" else set()
    # By its lead, since a stored turn may name no pattern, or one that is not here.
    led = (each for each in PATTERNS.values() if each.lead == turn.agent)
    pattern = next(led, find_pattern("course"))
    spoken_to = next((member for member in turn.team if member.key == turn.agent), None)
    if spoken_to or not pattern.delegates:
        node = _node(spoken_to or Member(key=turn.agent), lang, "wide lit" if lit else "wide")
        return _grid(1, node)

    nodes, in_order = [], stages(turn)
    for member in turn.team:
        asked = [str(place) for place, stage in enumerate(in_order, start=1) if member.key in stage]
        state = "lit" if member.key in lit else "" if asked else "idle"
        nodes.append(_node(member, lang, state, ", ".join(asked[:4]) + "…" * (len(asked) > 4)))
    passed_over = turn.trace.route and all(call.actor != turn.agent for call in turn.trace.of(ModelCall))
    state = "lit" if turn.agent in lit else "idle" if passed_over else ""
    closing = pattern.answers == "last_call" and bool(turn.trace.route)
    lead = Member(key=turn.agent)
    return _drawn(pattern, lead, nodes, lang, *(("", state) if closing else (state, "idle")))


def at_rest(mode: str, team: Sequence[Member], lang: Lang) -> Html:
    """A pattern's shape, before any turn."""
    pattern = find_pattern(mode)
    if not pattern.delegates:
        return _grid(1, _node(Member(key=pattern.lead), lang, "wide"))
    return _drawn(pattern, Member(key=pattern.lead), [_node(member, lang) for member in team], lang)


def _drawn(
    pattern: Pattern, lead: Member, specialists: list[Html], lang: Lang, first: str = "", last: str = ""
) -> Html:
    """`first` and `last` are the lead's states at the top and, if it has a call there too, at the bottom."""
    top, *parts = _team(_node(lead, lang, f"wide {first}"), specialists)
    words = catalogue("patterns", lang)
    if pattern.link == "transfers":
        parts.append(tag("div", "haru-link", words["diagram.transfers"]))
    elif pattern.link != "calls":
        parts = [_WIDE_STEM, tag("div", "haru-link code", words[f"diagram.{pattern.link}"]), *parts]
    if pattern.answers == "specialist":
        parts.append(tag("div", "haru-link haru-muted", words["diagram.specialist"]))
    elif pattern.answers == "last_call":
        name = tag("b", "", agent_name(lead.key, lang))
        classes = f"haru-node wide {tone_of(lead.key)} {last}"
        parts += [_WIDE_STEM, tag("div", classes, name, tag("small", "", words["diagram.last_call"]))]
    return _grid(len(specialists), top, *parts)


def overview(team: Sequence[Member], lang: Lang) -> Html:
    """The course's team, with what each one stands on, down to the person who approves."""
    top = _node(Member(key="supervisor"), lang, "wide")

    def box(name: str, classes: str) -> Html:
        title, note = (say(f"trace.overview.{name}.{part}", lang) for part in ("title", "note"))
        return tag("div", f"haru-node {classes}", tag("b", "", title), tag("small", "", note))

    def column(member: Member) -> Html:
        if len(team) > _ACROSS:  # a second row would seem to hang from the boxes below the first
            return _node(member, lang)
        below = [_STEM, box(member.works_on, "code")] if member.works_on else []
        desk = [_STEM, box("desk", "person")] if member.works_on == "rules" else []
        return tag("div", "", _node(member, lang), *below, *desk)

    parts = _team(top, [column(member) for member in team])
    return _grid(len(team), box("customer", "person wide"), _WIDE_STEM, *parts, classes="large")


def _grid(specialists: int, *parts: Html, classes: str = "") -> Html:
    return tag("div", f"haru-diagram {classes}", *parts, style=f"--across: {min(specialists, _ACROSS) or 1}")


def _team(lead: Html, specialists: list[Html]) -> list[Html]:
    rows = [specialists[at : at + _ACROSS] for at in range(0, len(specialists), _ACROSS)]
    hung = [
        part for row in rows for part in (tag("div", "haru-bar"), *(tag("div", "", _STEM, n) for n in row))
    ]
    return [lead, _WIDE_STEM, *hung]


def _node(member: Member, lang: Lang, state: str = "", turns: str = "") -> Html:
    name, job = title_of(member, lang)
    number = tag("span", "turn", turns) if turns else None
    classes = f"haru-node {tone_of(member.key)} {state}"
    return tag("div", classes, number, tag("b", "", name), tag("small", "", job))
