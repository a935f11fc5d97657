"""Exercises: the student mends one move, or plays the supervisor."""

from collections.abc import Callable

import streamlit as st

from haru.agents.turn import MAX_MESSAGE, checked_message
from haru.lessons import marking
from haru.lessons.lesson import Exercise
from haru.lessons.moves import AddSpecialist, Answer, CallTool, Judge, Move, Resume, Say
from haru.lessons.runs import Run
from haru.lessons.text import Text
from haru.ui.choice import retell
from haru.ui.lessons.moves import move_block
from haru.ui.lessons.place import OpenStep, presenting
from haru.ui.refresh import attempt
from haru.ui.text import plain, tag
from haru.wording import LANGUAGES, HaruError, term


def show_exercise(place: OpenStep, exercise: Exercise, run: Run | None, live: bool) -> bool:
    """Returns whether it is solved, and may be said to be."""
    lang = place.visit.lang
    attempted = run if run and marking.can_be_marked(place.step, run) else None
    solved = False
    if attempted and place.shows_answer:
        with st.container(key="lesson-marks"):
            solved = _show_marks(place, exercise, attempted)
    is_over = bool(attempted and (solved or exercise.customer_says))
    if not is_over:
        _show_form(place, exercise, run, live)
    with st.container(horizontal=True):
        if is_over or (exercise.customer_says and run and run.state != "running"):
            st.button(
                place.say("exercise.again"),
                icon=":material/replay:",
                key="try-again",
                on_click=attempt,
                args=(place.visit, lambda: place.player.clear(place.step)),
            )
        if not solved:
            with st.popover(place.say("exercise.hint"), icon=":material/lightbulb:"):
                st.markdown(exercise.hint(lang))
                if exercise.example:
                    st.markdown(plain(place.say("exercise.example", words=exercise.example(lang))))
        if place.progress.attempts or presenting():
            with st.popover(place.say("exercise.solution"), icon=":material/key:"):
                moves = (move_block(place, move) for move in exercise.solution)
                st.html(tag("div", "haru-steps", *moves))
    return solved


def _show_marks(place: OpenStep, exercise: Exercise, run: Run) -> bool:
    if shortfalls := marking.shortfalls(place.step, run, place.visit.lang):
        st.warning(place.say("exercise.not_yet") + "".join(f"\n- {plain(each)}" for each in shortfalls))
        return False
    praise = place.say("exercise.solved")
    if exercise.customer_says and exercise.fewest_calls:
        used, fewest = marking.calls_as_supervisor(run), exercise.fewest_calls
        praise += " " + place.say(
            f"exercise.{'fewest' if used <= fewest else 'more'}", used=used, fewest=fewest
        )
    st.success(praise, icon=":material/check_circle:")
    return True


def _show_form(place: OpenStep, exercise: Exercise, run: Run | None, live: bool) -> None:
    step = place.step
    made = [moment.move for moment in run.sides[0].moments] if run and run.sides else []
    latest = [*made, *step.do[len(made) :]][step.to_change] if step.do else None
    running = bool(run and run.state == "running")
    with st.container():  # not a form, whose unsent words the server would not know on a change of language
        read: Callable[[], Move]
        if isinstance(latest, CallTool):
            read = _tool_fields(place, latest)
        elif isinstance(latest, Resume):
            read = _review_fields(place, latest)
        elif isinstance(latest, AddSpecialist):
            read = _specialist_fields(place, latest)
        elif isinstance(latest, Judge):
            read = _test_fields(place, latest)
        elif isinstance(latest, Say):
            read = _message_fields(place, exercise, latest)
        else:
            read = _supervisor_fields(place, len(made))

        def submit() -> None:
            place.run(live, step.with_move(read()))

        st.button(
            place.say("running" if running else "exercise.send" if exercise.customer_says else "run"),
            icon=":material/play_arrow:",
            type="primary",
            disabled=running,
            key="run",
            on_click=attempt,
            args=(place.visit, submit),
        )


def _tool_fields(place: OpenStep, move: CallTool) -> Callable[[], CallTool]:
    lang, schema = place.visit.lang, place.player.shop.team.tools[move.tool].args
    starter = place.step.do[place.step.to_change]
    names = list(starter.args if isinstance(starter, CallTool | Resume) else move.args)
    for name in names:
        key = _draft(place, f"arg-{name}", move.args.get(name))
        if st.session_state[key] in (choices := schema[name].get("enum", ())):
            labels = {c: c if term(c, lang) == c else f"{c} ({term(c, lang)})" for c in choices}
            retell(key, labels)
            st.selectbox(f"`{name}`", choices, format_func=labels.__getitem__, key=key)
        else:
            st.text_input(f"`{name}`", max_chars=MAX_MESSAGE, key=key)

    def read() -> CallTool:
        typed = {name: st.session_state[place.draft_key(f"arg-{name}")].strip() for name in names}
        return CallTool(tool=move.tool, args={name: Text(ko=words) for name, words in typed.items() if words})

    return read


def _review_fields(place: OpenStep, move: Resume) -> Callable[[], Move]:
    read_call = _tool_fields(place, move.call)
    return lambda: Resume(resume="edit", args=read_call().args)


def _specialist_fields(place: OpenStep, move: AddSpecialist) -> Callable[[], Move]:
    key = _draft(place, "description", move.description)
    st.text_area(place.visit.say("own_team.field.description"), height=80, key=key)
    return lambda: move.model_copy(update={"description": _typed(key)})


def _test_fields(place: OpenStep, move: Judge) -> Callable[[], Move]:
    keys = {}
    for name, column in zip(("mentions", "never"), st.columns(2), strict=True):
        lines = {lang: "\n".join(words(lang) for words in getattr(move, name)) for lang in LANGUAGES}
        keys[name] = _draft(place, name, Text.model_validate(lines) if lines["ko"] else None)
        label, each = place.visit.say(f"moves.test.{name}"), place.visit.say("moves.test.one_a_line")
        column.text_area(label, height=80, max_chars=200, placeholder=each, key=keys[name])

    def typed(key: str) -> list[Text]:
        return [Text(ko=line) for line in st.session_state[key].splitlines() if line.strip()]

    return lambda: move.model_copy(update={name: typed(key) for name, key in keys.items()})


def _message_fields(place: OpenStep, exercise: Exercise, move: Say) -> Callable[[], Move]:
    say, to_key, key = place.visit.say, place.draft_key("to"), _draft(place, "words", move.say)
    versions = (place.step.do[place.step.to_change], exercise.solution[place.step.to_change])
    agents = {each.to for each in versions if isinstance(each, Say)}
    if len(agents) > 1:  # choosing the agent is part of the exercise
        names = {agent: say(f"agents.name.{agent}") for agent in (*place.player.shop.team.keys, *agents)}
        st.session_state.setdefault(to_key, move.to)
        _ask_to_whom(place, names, to_key)
    st.text_area(place.say("exercise.words"), height=80, key=key)
    return lambda: Say(
        say=_typed(key), to=st.session_state[to_key] if len(agents) > 1 else move.to, pause=move.pause
    )


def _supervisor_fields(place: OpenStep, moves_made: int) -> Callable[[], Move]:
    to_key, key = place.draft_key(f"to-{moves_made}"), _draft(place, f"words-{moves_made}")
    names = {agent: place.visit.say(f"agents.name.{agent}") for agent in place.player.shop.team.keys}
    names["customer"] = place.say("exercise.customer")
    _ask_to_whom(place, names, to_key)
    st.text_area(place.say("exercise.words"), height=80, placeholder=place.say("exercise.only_this"), key=key)

    def read() -> Move:
        to = st.session_state[to_key]
        if to is None:
            raise HaruError("lessons.exercise.to_whom")
        return Answer(answer=_typed(key)) if to == "customer" else Say(say=_typed(key), to=to)

    return read


def _ask_to_whom(place: OpenStep, names: dict[str, str], key: str) -> None:
    retell(key, names)
    st.radio(place.say("exercise.to"), names, None, names.__getitem__, key=key, horizontal=True)


def _draft(place: OpenStep, name: str, starter: Text | None = None) -> str:
    """The key of a field. The lesson's own words follow the language; the student's stay as they are."""
    key = place.draft_key(name)
    if starter and st.session_state.get(key) in (None, *map(starter, LANGUAGES)):
        st.session_state[key] = starter(place.visit.lang)
    elif key not in st.session_state:
        st.session_state[key] = ""
    else:
        retell(key, {key: place.visit.lang})
    return key


def _typed(key: str) -> Text:
    return Text(ko=checked_message(st.session_state[key]))
