"""The lab's two charts."""

from collections.abc import Mapping, Sequence
from html import escape
from typing import Any

import plotly.graph_objects as go

from haru.lab.routes import Outcome, Stop, flows
from haru.lab.runner import Run
from haru.ui.trace.diagram import COLOURS, colour_of
from haru.wording import Lang, agent_name, say, term

_RIGHT, _WRONG = COLOURS["code"], "#e5484d"  # green would be taken for the policy agent
_SERIES = ("#475f8f", "#c9a227")  # no agent has these


def sankey(runs: Sequence[Run], turn: int, first: str, lang: Lang) -> Any:
    """Routes on the left, flowing into their outcomes on the right."""
    links = flows(runs, turn, first)
    nodes = list(dict.fromkeys(node for link in links for node in link))
    counts = [
        sum(count for (_, target), count in links.items() if target == node) or len(runs) for node in nodes
    ]
    chart = go.Sankey(
        node={
            "label": [f"{_label(node, lang)} ×{count}" for node, count in zip(nodes, counts, strict=True)],
            "color": [_colour(node) for node in nodes],
            "pad": 28,
            "line": {"width": 0},
        },
        link={
            "source": [nodes.index(source) for source, _ in links],
            "target": [nodes.index(target) for _, target in links],
            "value": list(links.values()),
            "color": "rgba(128, 128, 140, 0.22)",
        },
        textfont={"size": 17, "shadow": "none"},
        valueformat="d",
    )
    return go.Figure(chart).update_layout(height=220, margin={"l": 4, "r": 4, "t": 16, "b": 30})


def pass_chart(curves: Mapping[str, Sequence[float]]) -> Any:
    bars = [
        go.Bar(
            name=escape(name),
            x=[f"pass^{k}" for k in range(1, len(curve) + 1)],
            y=list(curve),
            text=[f"{chance:.0%}" for chance in curve],
            textposition="outside",
            marker={"color": colour},
            hoverinfo="skip",
        )
        for (name, curve), colour in zip(curves.items(), _SERIES, strict=False)
    ]
    return go.Figure(bars).update_layout(
        height=240,
        margin={"l": 0, "r": 0, "t": 10, "b": 0},
        font={"size": 15},
        xaxis={"tickfont": {"size": 15}},
        yaxis={"range": [0, 1.18], "tickformat": ".0%", "tickvals": [0, 0.5, 1]},
        legend={"orientation": "h", "y": 1.02, "yanchor": "bottom"},
    )


def _label(node: Stop | Outcome, lang: Lang) -> str:
    if isinstance(node, Stop):
        return agent_name(node.agent, lang)
    records = " + ".join(term(kind, lang) for kind in node.records) or say("lab.results.no_record", lang)
    return f"{'✓' if node.right else '✗'} {records}"


def _colour(node: Stop | Outcome) -> str:
    if isinstance(node, Stop):
        return colour_of(node.agent)
    return _RIGHT if node.right else _WRONG
