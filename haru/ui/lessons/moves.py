"""Moves, and what each brought, as HTML."""

from haru.chat.turns import FIRST_TEAM, Turn
from haru.lessons.moves import Answer, CallTool, Decide, Edit, Move, Rebuild, Say
from haru.lessons.runs import Moment
from haru.trace import RuleCheck, ToolCall
from haru.ui.lessons.place import OpenStep
from haru.ui.text import Html, pairs, table, tag
from haru.ui.trace import agent_chip, steps
from haru.ui.trace.steps import quote, step
from haru.wording import Lang


def move_block(place: OpenStep, move: Move, lang: Lang | None = None) -> Html:
    """`lang` is the language that the move was made in, if it has been."""
    reader = place.visit.lang
    lang = lang or reader
    match move:
        case Say():
            return bubble("asked", ["→ ", agent_chip(move.to, reader)], move.say(lang))
        case Answer():
            return bubble("asked", ["→ ", _customer(place)], move.answer(lang))
        case CallTool():
            args = pairs((name, value(lang)) for name, value in move.args.items())
            return step("code", reader, tag("code", "", move.tool), args)
        case Decide():
            did = place.say("move.approve" if move.approve else "move.reject", id=move.decide)
            return step("person", reader, did, quote(move.note(lang)) if move.note else None)
        case Edit():
            change = tag("div", "", tag("s", "", move.find(lang)), " → ", tag("mark", "", move.replace(lang)))
            return step("person", reader, place.say("move.edit", title=move.edit(lang)), change)
        case Rebuild():
            return step("code", reader, place.say(f"move.rebuild_{move.rebuild}", size=move.size))


def moment_block(place: OpenStep, moment: Moment, lang: Lang) -> Html:
    if isinstance(moment.move, CallTool) and moment.trace.events:
        return _tool_block(place, moment)
    outcome = None
    if moment.turn:
        outcome = answer_bubble(place, moment.turn)
    elif moment.words and not isinstance(moment.move, Answer):
        outcome = step("code", place.visit.lang, quote(moment.words))
    return tag("div", "", move_block(place, moment.move, lang), outcome)


def answer_bubble(place: OpenStep, turn: Turn) -> Html:
    waiting = "running" if turn.state == "running" else "empty_answer"
    words = turn.answer or tag("i", "", place.say(waiting))
    return bubble(f"answered {turn.agent}", [agent_chip(turn.agent, place.visit.lang)], words)


def customer_bubble(place: OpenStep, words: str) -> Html:
    return bubble("answered person", [_customer(place)], words)


def bubble(classes: str, heading: list[str], words: str) -> Html:
    return tag("div", f"haru-bubble {classes}", tag("div", "", *heading), tag("div", "words", words))


def _customer(place: OpenStep) -> Html:
    return tag("span", "haru-chip person", place.say("customer"))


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
