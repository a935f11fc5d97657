"""Where a turn's time went."""

from typing import Any

from haru.trace import ModelCall, ToolCall, Trace, Wait
from haru.ui.trace.diagram import colour_of
from haru.wording import Lang, agent_name, say


def timeline(trace: Trace, lang: Lang) -> Any:
    """One bar for each model call, tool call and wait, in its agent's colour. Code's bars are hatched."""
    import plotly.graph_objects as go

    events = [event for event in trace.events if isinstance(event, ModelCall | ToolCall | Wait)]
    labels = [
        event.name.replace("<", "&lt;")
        if isinstance(event, ToolCall)
        else say(f"trace.timeline.{event.kind}", lang, agent=agent_name(event.actor, lang))
        for event in events
    ]
    lengths = [1000 * ((event.end or event.start) - event.start) for event in events]
    colours = [colour_of(event.actor) for event in events]
    bars = go.Bar(
        orientation="h",
        y=list(range(len(events))),
        base=[1000 * event.start for event in events],
        x=lengths,
        marker={
            "color": colours,
            "line": {"color": colours, "width": 1.5},
            "pattern": {"shape": ["" if event.kind == "model" else "/" for event in events]},
        },
        hovertext=[f"{label}: {length:,.0f} ms" for label, length in zip(labels, lengths, strict=True)],
        hoverinfo="text",
    )
    return go.Figure(bars).update_layout(
        height=90 + 24 * len(events),
        margin={"l": 0, "r": 10, "t": 5, "b": 0},
        xaxis={"title": say("trace.timeline.axis", lang), "rangemode": "tozero"},
        yaxis={"tickvals": list(range(len(events))), "ticktext": labels, "autorange": "reversed"},
    )
