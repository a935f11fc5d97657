"""A turn's trace on the screen. Chat, sandbox, lessons, lab and recordings all show it this way."""

from haru.ui.trace.diagram import COLOURS, agent_chip, colour_of, diagram, title_of, tone_of
from haru.ui.trace.steps import records_table, steps
from haru.ui.trace.view import show_trace, summary

__all__ = [
    "COLOURS",
    "agent_chip",
    "colour_of",
    "diagram",
    "records_table",
    "show_trace",
    "steps",
    "summary",
    "title_of",
    "tone_of",
]
