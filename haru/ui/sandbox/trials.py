"""A trial on the screen, while it runs and afterwards."""

import time

import streamlit as st

from haru.sandbox.trials import Trial
from haru.ui.text import tag
from haru.ui.trace.diagram import agent_chip
from haru.ui.trace.steps import quote
from haru.ui.visit import Visit

_QUICK = 0.5  # seconds; an answer that comes sooner is shown with no "working" in between


def running(*trials: Trial) -> list[Trial]:
    return [trial for trial in trials if trial.turn.state == "running"]


def redraw_if_ended(unfinished: list[Trial]) -> None:
    """A trial that ends while the page is being drawn leaves its upper part out of date."""
    if len(running(*unfinished)) < len(unfinished):
        st.rerun()


def wait_a_moment(*trials: Trial) -> None:
    deadline = time.monotonic() + _QUICK
    while running(*trials) and time.monotonic() < deadline:
        time.sleep(0.02)


def show_report(visit: Visit, trial: Trial, key: str) -> None:
    variant = trial.variant
    changes = [visit.say("sandbox.tool_off", name=name) for name in sorted(variant.tools_off)]
    changes += [visit.say("sandbox.prompt.edited")] * (variant.prompt is not None)
    changes += [visit.say("prompts.descriptions.edited", name=name) for name, _ in variant.descriptions]
    with st.container(key=f"report-{key}"):
        st.html(
            tag(
                "div",
                f"haru-group haru-report {variant.agent}",
                agent_chip(variant.agent, visit.lang, trial.turn.team),
                *(tag("span", "haru-chip unsure", change) for change in changes),
                tag("span", "haru-muted", f"“{trial.request}”"),
                quote(trial.turn.answer or visit.say("trace.thinking")),
            )
        )
