"""The agents as a diagram, with the one at work lit."""

from haru.chat.turns import Turn
from haru.ui.text import Html, tag
from haru.wording import Lang, say

# The same colours as in style.css, for charts.
COLOURS = {
    "supervisor": "#8463f1",
    "order": "#2f86eb",
    "policy": "#14a06f",
    "action": "#e8780c",
    "solo": "#0e9fb5",
    "person": "#e0488b",
    "code": "#7b8494",
}
SPECIALISTS = ("order", "policy", "action")
_STEM = tag("div", "haru-stem")
_WIDE_STEM = tag("div", "haru-stem wide")


def agent_chip(key: str, lang: Lang) -> Html:
    return tag("span", f"haru-chip {key}", say(f"agents.name.{key}", lang))


def diagram(turn: Turn, lang: Lang, lit: set[str] | None = None) -> Html:
    """Who took part in a turn, numbered in the order they were asked."""
    if lit is None:
        lit = (turn.trace.active or {turn.agent}) if turn.state == "running" else set()
    if turn.agent != "supervisor":
        return tag("div", "haru-diagram", _node(turn.agent, lang, "wide lit" if lit else "wide"))

    nodes = []
    for key in SPECIALISTS:
        asked = [str(place) for place, actor in enumerate(turn.trace.route, start=1) if actor == key]
        state = "lit" if key in lit else "" if asked else "idle"
        nodes.append(_node(key, lang, state, ", ".join(asked[:4]) + "…" * (len(asked) > 4)))
    top = _node("supervisor", lang, "wide lit" if "supervisor" in lit else "wide")
    return tag("div", "haru-diagram", *_team(top, nodes))


def overview(lang: Lang, *, whole: bool = True) -> Html:
    """The team at rest; if `whole`, with what each one stands on, down to the person who approves."""
    team = _team(_node("supervisor", lang, "wide"), [_node(key, lang) for key in SPECIALISTS])
    if not whole:
        return tag("div", "haru-diagram", *team)

    def box(name: str, classes: str) -> Html:
        title, note = (say(f"trace.overview.{name}.{part}", lang) for part in ("title", "note"))
        return tag("div", f"haru-node {classes}", tag("b", "", title), tag("small", "", note))

    below = [_STEM] * 3 + [box(name, "code") for name in ("shop", "documents", "rules")]
    desk = [tag("div", "haru-stem third"), box("desk", "person third")]
    return tag("div", "haru-diagram large", box("customer", "person wide"), _WIDE_STEM, *team, *below, *desk)


def _team(supervisor: Html, specialists: list[Html]) -> list[Html]:
    return [supervisor, _WIDE_STEM, tag("div", "haru-bar"), *[_STEM] * 3, *specialists]


def _node(key: str, lang: Lang, state: str = "", turns: str = "") -> Html:
    name, job = tag("b", "", say(f"agents.name.{key}", lang)), tag("small", "", say(f"trace.job.{key}", lang))
    return tag("div", f"haru-node {key} {state}", tag("span", "turn", turns) if turns else None, name, job)
