"""The Plotly map of the chunks and the query."""

from html import escape
from textwrap import shorten, wrap

import plotly.graph_objects as go

from haru.policy.articles import FAQ
from haru.policy.map import ChunkMap, Point
from haru.ui.trace.diagram import COLOURS
from haru.wording import Lang, say

_PALETTE = [COLOURS[name] for name in ("policy", "order", "action", "supervisor", "solo", "code")]


def map_figure(drawn: ChunkMap, lang: Lang) -> go.Figure:
    figure = go.Figure()
    x, y = drawn.query
    for point in drawn.points:
        if point.rank:
            line = {"color": COLOURS["person"], "width": 1, "dash": "dot"}
            figure.add_shape(type="line", x0=x, y0=y, x1=point.x, y1=point.y, line=line, layer="below")
    for number, title in enumerate(dict.fromkeys(point.chunk.doc_title for point in drawn.points)):
        points = [point for point in drawn.points if point.chunk.doc_title == title]
        points.sort(key=lambda point: point.chunk.article == FAQ)  # the legend shows the first one's symbol
        figure.add_scatter(
            name=escape(shorten(title, 32, placeholder="…")),
            x=[point.x for point in points],
            y=[point.y for point in points],
            mode="markers+text",
            text=[point.rank or "" for point in points],
            textfont={"color": "white", "size": 13},
            marker={
                "color": _PALETTE[number % len(_PALETTE)],
                "size": [22 if point.rank else 10 for point in points],
                "symbol": ["diamond" if point.chunk.article == FAQ else "circle" for point in points],
                "opacity": [0.95 if point.rank else 0.55 for point in points],
            },
            hovertext=[_hover(point) for point in points],
            hoverinfo="text",
        )
    star = {"color": COLOURS["person"], "size": 18, "symbol": "star"}
    figure.add_scatter(
        name=say("index_page.map.query", lang), x=[x], y=[y], mode="markers", marker=star, hoverinfo="name"
    )
    axis = {"visible": False}
    legend = {"orientation": "h", "y": 0, "yanchor": "top", "itemsizing": "constant"}
    figure.update_layout(height=340, margin=dict.fromkeys("lrtb", 5), xaxis=axis, yaxis=axis, legend=legend)
    return figure


def _hover(point: Point) -> str:
    chunk = point.chunk
    lines = [f"{chunk.article} {chunk.heading}"[:40], *wrap(chunk.text[:120], 34)]
    return "<br>".join(escape(line, quote=False) for line in lines)
