"""A student's own team, for the instructor to read, try and download. Nothing here changes it."""

import streamlit as st

from haru.sandbox.own_team.design import Design
from haru.sandbox.own_team.store import stored_design
from haru.ui.sandbox.own_team.cards import download_button, show_cards, show_writers
from haru.ui.sandbox.own_team.talk import show_talk
from haru.ui.sandbox.place import Workplace
from haru.ui.visit import Visit
from haru.wording import pattern_name


def show_team(visit: Visit, student_id: str) -> None:
    personal = visit.haru.ledger.find(student_id)
    design = stored_design(personal) if personal else Design()
    if design == Design():
        st.info(visit.say("own_team.class.none"))
        return
    place = Workplace(visit, visit.scratch("sandbox"), visit.haru.default_customer)
    left, right = st.columns(2, gap="medium")
    with left.container(gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="center"):
            st.markdown(f"**{visit.say('own_team.pattern')}** {pattern_name(design.pattern, visit.lang)}")
            download_button(visit, design, place.customer_id)
        show_writers(visit, design)
        show_cards(visit, design)
    with right.container(gap="xsmall"):
        show_talk(place, design, f"team-talk-{student_id}")
