"""Links from a step to its own view. The steps are one piece of HTML, so one listener serves them all."""

from collections.abc import Callable

import streamlit as st

from haru.trace import Event
from haru.ui.text import Html, tag

_LISTENER = """
export default function ({ data, setTriggerValue }) {
  const key = new TextDecoder().decode(data)
  const follow = (event) => {
    const link = event.target.closest?.("button[data-step]")
    if (link?.dataset.trace !== key) return
    setTriggerValue("link", [link.dataset.to, Number(link.dataset.step)])
    if (link.dataset.scroll) {
      const view = document.querySelector(`.st-key-views-of-${CSS.escape(key)}`)
      setTimeout(() => view?.scrollIntoView({ block: "start" }), 400)
    }
  }
  document.addEventListener("click", follow)
  const listening = document.body.appendChild(document.createElement("div"))
  listening.className = "haru-listening"
  return () => {
    document.removeEventListener("click", follow)
    listening.remove()
  }
}
"""


def link(key: str, to: str, step: Event, *content: object, classes: str = "haru-step-link") -> Html:
    """`key` is that of the trace's view. `to` is `saw` or `seat`."""
    data = {"data-trace": key, "data-to": to, "data-step": str(step.id)}
    if to == "saw":
        data["data-scroll"] = "yes"
    return tag("button", classes, *content, type="button", **data)


def follow_links(key: str, go: Callable[[str, int], None]) -> None:
    def followed() -> None:
        if chosen := st.session_state[f"{key}-links"].get("link"):
            go(str(chosen[0]), int(chosen[1]))

    listener = st.components.v2.component("haru_step_links", js=_LISTENER)
    with st.container(key=f"haru-unseen-{key}-links"):
        # As bytes: for any other value Streamlit loads pandas, to see whether it is a table.
        listener(key=f"{key}-links", data=key.encode(), on_link_change=followed)
