"""Moves, and what each brought, as HTML."""

from haru.chat.turns import FIRST_TEAM, Turn
from haru.lessons.moves import (
    AddSpecialist,
    Answer,
    CallTool,
    Correct,
    Decide,
    Edit,
    Judge,
    LookFor,
    Move,
    Rebuild,
    Resume,
    Say,
)
from haru.lessons.runs import Moment, Side
from haru.trace import Delegation, RuleCheck, ToolCall
from haru.ui.lessons.inspecting import inspection, test_block
from haru.ui.lessons.place import OpenStep
from haru.ui.text import Html, pairs, table, tag
from haru.ui.trace.diagram import agent_chip
from haru.ui.trace.steps import quote, step, steps
from haru.wording import Lang, term


def move_block(place: OpenStep, move: Move, lang: Lang | None = None) -> Html:
    """`lang` is the language that the move was made in, if it has been."""
    reader = place.visit.lang
    lang = lang or reader
    match move:
        case Say():
            whom = (
                [] if place.step.compare and move.to == "supervisor" else ["→ ", agent_chip(move.to, reader)]
            )
            return bubble("asked", whom or [_customer(place)], move.say(lang))
        case Answer():
            return bubble("asked", ["→ ", _customer(place)], move.answer(lang))
        case CallTool():
            args = pairs((name, value(lang)) for name, value in move.args.items())
            return step("code", reader, tag("code", "", move.tool), args)
        case Decide():
            did = place.say("move.approve" if move.approve else "move.reject", id=move.decide)
            return step("person", reader, did, quote(move.note(lang)) if move.note else None)
        case Correct():
            now = [("reason_category", term(move.reason_category, reader)), ("quantity", move.quantity)]
            return step("person", reader, place.visit.say("moves.correct", id=move.correct), pairs(now))
        case Resume():
            args = pairs((name, term(value(lang), reader)) for name, value in move.args.items())
            return step("person", reader, place.visit.say(f"moves.resume.{move.resume}"), args)
        case AddSpecialist():
            return _specialist_block(place, move, lang)
        case LookFor():
            return step(
                "code", reader, place.visit.say("moves.look_for"), tag("mark", "", move.look_for(lang))
            )
        case Judge():
            return test_block(place, move, lang)
        case Edit():
            change = tag("div", "", tag("s", "", move.find(lang)), " → ", tag("mark", "", move.replace(lang)))
            return step("person", reader, place.say("move.edit", title=move.edit(lang)), change)
        case Rebuild():
            return step("code", reader, place.say(f"move.rebuild_{move.rebuild}", size=move.size))


def moment_block(place: OpenStep, side: Side, moment: Moment, lang: Lang) -> Html:
    if isinstance(moment.move, CallTool) and moment.trace.events:
        return _tool_block(place, moment)
    outcome = inspection(place, moment, side.turns)
    if moment.turn:
        outcome = answer_bubble(place, moment.turn)
    elif moment.words and not isinstance(moment.move, Answer):
        outcome = step("code", place.visit.lang, quote(moment.words))
    return tag("div", "", move_block(place, moment.move, lang), outcome)


def answer_bubble(place: OpenStep, turn: Turn) -> Html:
    waiting = "running" if turn.state == "running" else "empty_answer"
    words = turn.answer or tag("i", "", place.say(waiting))
    speaker = [turn.agent, *(each.actor for each in turn.trace.of(Delegation) if each.speaks)][-1]
    return bubble(f"answered {speaker}", [agent_chip(speaker, place.visit.lang, turn.team)], words)


def customer_bubble(place: OpenStep, words: str) -> Html:
    return bubble("answered person", [_customer(place)], words)


def bubble(classes: str, heading: list[str], words: str) -> Html:
    return tag("div", f"haru-bubble {classes}", tag("div", "", *heading), tag("div", "words", words))


def _customer(place: OpenStep) -> Html:
    return tag("span", "haru-chip person", place.say("customer"))


def _specialist_block(place: OpenStep, move: AddSpecialist, lang: Lang) -> Html:
    say = place.visit.say
    words = pairs(
        (say(f"own_team.field.{name}"), getattr(move, name)(lang)) for name in ("description", "prompt")
    )
    rows = tag("details", "", tag("summary", "", say("moves.table")), quote(move.table(lang)))
    return step("person", place.visit.lang, say("moves.specialist", name=move.name(lang)), words, rows)


def _tool_block(place: OpenStep, moment: Moment) -> Html:
    lang, call = place.visit.lang, moment.trace.of(ToolCall)[0]
    shown: list[Html] = [steps(Turn(said="", agent=FIRST_TEAM[-1].key, trace=moment.trace), lang)]
    if moment.trace.children(call) and not moment.trace.of(RuleCheck):  # the trace shows no result there
        shown.append(step("code", lang, "→ ", moment.words))
    if passages := call.result.get("passages"):
        rows = [
            (
                tag("span", f"haru-chip {'good' if hit['found'] else 'bad'}", f"{hit['score']:.2f}"),
                tag("div", "", tag("b", "", f"{hit['doc_title']} {hit['article']}"), _shortened(hit["text"])),
            )
            for hit in passages
        ]
        shown.append(table([place.say("hits.score"), place.say("hits.chunk")], rows))
        shown.append(tag("div", "haru-muted", place.say("hits.legend")))
    return tag("div", "", *shown)


def _shortened(text: str, length: int = 110) -> Html:
    if len(text) <= length:
        return tag("div", "", text)
    return tag("details", "", tag("summary", "", f"{text[:length]}…"), quote(text))
