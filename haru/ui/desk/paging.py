"""A long list, a page at a time, so that ten thousand records draw as fast as ten."""

import math
from collections.abc import Callable

import streamlit as st

from haru.ui.visit import Visit


def page_offset(
    visit: Visit, key: str, total: int, size: int, on_turn: Callable[[], object] = lambda: None
) -> int:
    """Draws the page buttons where there is more than one page. Returns where this page begins."""
    pages = max(1, math.ceil(total / size))
    page: int = min(st.session_state.get(f"{key}-page", 0), pages - 1)

    def turn_to(target: int) -> None:
        st.session_state[f"{key}-page"] = target
        on_turn()

    if pages > 1:
        with st.container(horizontal=True, vertical_alignment="center"):
            for name, target in (("back", page - 1), ("next", page + 1)):
                st.button(
                    visit.say(f"ui.{name}"),
                    key=f"{key}-{name}",
                    disabled=not 0 <= target < pages,
                    on_click=turn_to,
                    args=(target,),
                )
            st.caption(visit.say("desk.page", page=page + 1, pages=pages, total=total))
    return page * size
