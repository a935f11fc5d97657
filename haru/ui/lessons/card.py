"""The lesson's card: explain, predict, run, and see why."""

import streamlit as st

from haru.chat.turns import model_label
from haru.lessons import marking
from haru.lessons.cost import FREE_DAY, most_calls
from haru.lessons.lesson import Prediction
from haru.lessons.measures import choice_label, label, measure
from haru.lessons.progress import note_prediction
from haru.lessons.runs import Run
from haru.lessons.source import excerpt
from haru.ui.lessons.exercise import show_exercise
from haru.ui.lessons.place import OpenStep, go, presenting
from haru.ui.lessons.reference import TABLES
from haru.ui.refresh import attempt
from haru.ui.text import plain, tag


def show_card(place: OpenStep, run: Run | None) -> None:
    step, lang = place.step, place.visit.lang
    st.subheader(plain(step.title(lang)), anchor=False)
    if not (presenting() and place.shows_answer and step.predict):  # in large type, the reasons need the room
        st.markdown(step.explain(lang))
    if run and (run.failure or run.state == "interrupted"):
        st.error(plain(run.failure or place.say("interrupted")), icon=":material/error:")
        if run.live and not step.exercise:
            st.button(
                place.say("run_offline"), type="primary", key="offline", on_click=place.run, args=(False,)
            )

    work, fine_print = st.container(), st.container(gap="xsmall")
    with fine_print:
        live = _choose_model(place)
        if most_calls(step) and not live and not run:
            st.caption(place.say("offline_note"))
    with work:
        if step.exercise:
            finished = show_exercise(place, step.exercise, run, live)
        else:
            finished = _show_question(place, run)
        if finished:
            _show_insight(place)
        _show_buttons(place, run, live, finished)


def show_explanation(place: OpenStep) -> None:
    """A step with nothing to run. Its tables and code are the point, so they are open."""
    step, lang = place.step, place.visit.lang
    tables = [name for name in step.show if name in TABLES]
    words, beside = st.columns([5, 6], gap="medium") if tables or step.source else (st.container(), None)
    with words:
        st.subheader(plain(step.title(lang)), anchor=False)
        st.markdown(step.explain(lang))
        _show_insight(place)
        _show_onward(place)
    if beside:
        with beside, st.container(key=place.key("stage"), border=True, gap="small"):
            for name in tables:
                st.html(TABLES[name](place))
            _show_source(place)


def _choose_model(place: OpenStep) -> bool:
    """Whether the step is to run on a language model. Its cost is shown before it is spent."""
    visit, calls = place.visit, most_calls(place.step)
    if not calls or visit.model_kind == "offline":
        return False
    asking = place.say("use_live", model=plain(model_label(visit.model_name, visit.lang)), calls=calls)
    return st.toggle(asking, value=calls <= FREE_DAY, key=place.key("live"))


def _show_question(place: OpenStep, run: Run | None) -> bool:
    prediction = place.step.predict
    if not (run and run.complete and place.shows_answer):
        if prediction:
            _ask(place, prediction, locked=bool(run and run.state == "running"))
        return False
    if prediction:
        _show_marking(place, prediction, run)
    if shortfalls := marking.shortfalls(place.step, run, place.visit.lang):
        reasons = "".join(f"\n- {plain(each)}" for each in shortfalls)
        st.warning(place.say("unexpected.live" if run.live else "unexpected.offline") + reasons)
    return True


def _picked(place: OpenStep) -> int | None:
    """A presenter's pick is the class's show of hands. It is in the address, and goes with the step."""
    picked = st.query_params.get("hands") if presenting() else str(place.progress.prediction)
    choices = place.step.predict.choices if place.step.predict else []
    return next((number for number in range(len(choices)) if str(number) == picked), None)


def _ask(place: OpenStep, prediction: Prediction, locked: bool) -> None:
    visit, key = place.visit, place.key("prediction")

    def note() -> None:
        if presenting():
            st.query_params["hands"] = str(st.session_state[key])
        else:
            note_prediction(visit.personal, place.lesson.id, place.step.id, st.session_state[key])

    st.session_state[key] = _picked(place)
    st.radio(
        f"**{place.say('predict')} · {prediction.question(visit.lang)}**",
        range(len(prediction.choices)),
        format_func=lambda n: plain(choice_label(prediction, prediction.choices[n], visit.lang)),
        key=key,
        on_change=attempt,
        args=(visit, note),
        disabled=locked or (bool(place.progress.attempts) and not presenting()),
    )


def _show_marking(place: OpenStep, prediction: Prediction, run: Run) -> None:
    lang, picked = place.visit.lang, _picked(place)
    happened, right = marking.what_happened(prediction, run), marking.right_choices(place.step, run)
    verdict = ""
    if picked is not None:
        verdict = (
            f":green-badge[{place.say('right')}]"
            if picked in right
            else f":orange-badge[{place.say('wrong')}]"
        )
    with st.container(key="lesson-marks", gap="xsmall"):
        st.markdown(f"**{prediction.question(lang)}** {verdict}")
        for number, choice in enumerate(prediction.choices):
            tone = "happened" if number in happened else "missed" if number == picked else "other"
            badges = [f":green-badge[✓ {place.say('happened')}]"] * (number in happened)
            badges += [f":gray-badge[{place.say('your_pick')}]"] * (number == picked)
            with st.container(key=f"choice-{tone}-{number}"):
                name = plain(choice_label(prediction, choice, lang))
                st.markdown(f"**{name}** {' '.join(badges)}  \n{choice.why(lang)}")
    measured = plain(label(prediction.about, measure(prediction.about, run, run.side(prediction.side)), lang))
    if marking.took_another_route(place.step, run):
        st.info(place.say("another_route", measured=measured))
    elif not happened:
        st.info(place.say("none_of_these", measured=measured))


def _show_insight(place: OpenStep) -> None:
    if not (place.step.insight or place.step.principles):
        return
    with st.container(key="insight", gap="xsmall"):
        if place.step.insight:
            st.markdown(place.step.insight(place.visit.lang))
        for number in place.step.principles:
            name = tag("span", "haru-chip supervisor", place.say("principle.name", n=number))
            st.html(tag("div", "haru-principle", name, place.say(f"principle.{number}")))


def _show_onward(place: OpenStep) -> None:
    steps = place.lesson.steps
    following = next(iter(steps[steps.index(place.step) + 1 :]), None)
    onward = place.say("next" if following else "finish")
    st.button(onward, type="primary", key="onward", on_click=go, args=(place.lesson, following))


def _show_buttons(place: OpenStep, run: Run | None, live: bool, finished: bool) -> None:
    step = place.step
    running = bool(run and run.state == "running")
    with st.container(horizontal=True, vertical_alignment="center"):
        if finished:
            _show_onward(place)
        elif run and not place.shows_answer and marking.can_be_marked(step, run):
            st.button(place.say("reveal"), type="primary", key="reveal", on_click=place.reveal)
        if not step.exercise:
            must_pick = bool(step.predict) and _picked(place) is None
            must_pick = must_pick and not (presenting() or place.progress.attempts)
            again = bool(run and run.complete)
            st.button(
                place.say("running" if running else "run_again" if again else "run"),
                icon=":material/replay:" if again else ":material/play_arrow:",
                type="secondary" if again else "primary",
                disabled=running or must_pick,
                key="run",
                on_click=place.run,
                args=(live,),
            )
            if must_pick:
                st.caption(place.say("pick_first"))
        if finished and step.source and st.button(place.say("source"), icon=":material/code:", key="source"):
            st.dialog(place.say("source_title"), width="large")(_show_source)(place)


def _show_source(place: OpenStep) -> None:
    for part in (excerpt(reference, place.visit.lang) for reference in place.step.source):
        if part.in_place_of:
            st.info(place.say("source_gone", name=part.in_place_of))
        st.caption(plain(place.say("source_at", path=part.path, line=part.line)))
        st.code(part.text, language=part.language, wrap_lines=True)
