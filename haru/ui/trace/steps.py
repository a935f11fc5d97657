"""A turn step by step, each marked as the model's, code's or a person's. Raw JSON is one click deeper."""

from collections.abc import Callable, Iterable, Mapping
from typing import Any

from haru.agents.tools.results import stored_result
from haru.chat.turns import Turn
from haru.trace import (
    AnyEvent,
    CodeStep,
    Delegation,
    GuardCheck,
    ModelCall,
    RecordMade,
    RuleCheck,
    ToolCall,
    Wait,
)
from haru.ui.text import Html, pairs, table, tag
from haru.ui.trace.diagram import agent_chip, tone_of
from haru.ui.trace.results import gist
from haru.wording import Lang, say, term
from haru.wording.catalogue import catalogue

_TONE = {"allowed": "good", "passed": "good", "repeated": "unsure", "unclear": "unsure", "off": "unsure"}
_STEERING = ("choose_specialist", "submit_plan", "transfer_to_")  # tools that only say who is next


Links = Callable[[AnyEvent], Html | None]  # what leads from a step to its own views


def steps(turn: Turn, lang: Lang, links: Links = lambda _: None) -> Html:
    spoken_to_directly = any(
        member.key == turn.agent for member in turn.team
    )  # then its request is the message
    said = None if spoken_to_directly else step("person", lang, quote(turn.said))
    return tag("div", "haru-steps", said, *_Steps(turn, lang, links).inside(None))


def guard_step(turn: Turn, check: GuardCheck, lang: Lang) -> Html:
    return _Steps(turn, lang).guard_check(check)


def what_it_did(turn: Turn, call: ModelCall, lang: Lang) -> str:
    return _Steps(turn, lang).did(call)


def step(by: str, lang: Lang, *content: object, actor: str = "") -> Html:
    return tag(
        "div",
        "haru-step",
        tag("span", f"haru-by {by} {actor and tone_of(actor)}", say(f"trace.by.{by}", lang)),
        tag("div", "", *content),
    )


def quote(text: object, classes: str = "") -> Html:
    return tag("div", f"haru-quote {classes}", text)


def records_table(records: Iterable[Mapping[str, Any]], lang: Lang) -> Html:
    """Actions and tickets, as their `as_dict()`."""
    rows = ([*_headline(record, lang), record_summary(record, lang)] for record in records)
    return table([say(f"trace.record.{name}", lang) for name in ("number", "type", "status", "detail")], rows)


def record_title(record: Mapping[str, Any], lang: Lang) -> str:
    return " · ".join(_headline(record, lang))


def _headline(record: Mapping[str, Any], lang: Lang) -> list[str]:
    """Number, kind and status."""
    number, kind = ("action_id", "type") if "action_id" in record else ("ticket_id", "category")
    return [term(str(record.get(name)), lang) for name in (number, kind, "status")]


def record_summary(record: Mapping[str, Any], lang: Lang) -> str:
    """A record's own `detail` line is Korean, so an English reader gets its fields instead."""
    if lang == "ko" and record.get("detail"):
        return str(record["detail"])
    facts = [record.get(name) for name in ("order_id", "new_option", "new_address", "summary")]
    facts.append(term(str(record.get("reason_category", "")), lang))
    sums = [name for name in ("fee", "refund_amount") if type(record.get(name)) is int]
    facts += [say(f"trace.record.{name}", lang, **record) for name in sums]
    return " · ".join(str(fact) for fact in facts if fact)


class _Steps:
    def __init__(self, turn: Turn, lang: Lang, links: Links = lambda _: None) -> None:
        self.turn, self.trace, self.links = turn, turn.trace, links
        self.lang: Lang = lang

    def say(self, key: str, **values: object) -> str:
        return say(f"trace.{key}", self.lang, **values)

    def label(self, area: str, key: str) -> str:
        """A name from the catalogue. A recording may hold one that is not there; it shows as it is."""
        return catalogue(area, self.lang).get(key, key.rpartition(".")[2])

    def glossed(self, argument: object) -> object:
        """An argument as the tool got it, and what it means if it is one of the shop's Korean terms."""
        if isinstance(argument, list) and argument and all(isinstance(each, dict) for each in argument):
            return tag("ol", "", *(tag("li", "", pairs(each.items())) for each in argument))  # such as a plan
        meaning = term(str(argument), self.lang)
        return argument if meaning == str(argument) else f"{argument} ({meaning})"

    def inside(self, parent: AnyEvent | None) -> list[Html]:
        return [self.show(event) for event in self.trace.children(parent)]

    def mark(self, name: str, applies: bool, tone: str = "person") -> Html | None:
        """In a fork: what was replayed, and what is the student's own."""
        return tag("span", f"haru-chip {tone}", say(f"forks.mark.{name}", self.lang)) if applies else None

    def told(self, event: ToolCall | Delegation) -> Html | None:
        if event.told is None:
            return None
        return step("person", self.lang, say("forks.mark.told", self.lang), quote(event.told, "long"))

    def show(self, event: AnyEvent) -> Html:
        match event:
            case ModelCall():
                return self.model_call(event)
            case Delegation():
                return self.delegation(event)
            case ToolCall():
                return self.tool_call(event)
            case RuleCheck():
                return self.rule_check(event)
            case GuardCheck():
                return self.guard_check(event)
            case RecordMade():
                number = tag("span", "haru-chip good", event.number)
                return self.by_code(
                    number, self.say("recorded"), quote(record_summary(event.record, self.lang))
                )
            case CodeStep(step="schedule"):
                return self.by_code(self.say("code.schedule"), ": ", tag("b", "", event.text))
            case CodeStep():
                said = quote(event.text) if event.step != "preload" else None
                return self.by_code(self.say(f"code.{event.step}"), said, *self.inside(event))
            case Wait():
                return self.by_code("⏳ ", self.say(f"wait.{event.cause}", seconds=event.seconds))

    def by_code(self, *content: object) -> Html:
        return step("code", self.lang, *content)

    def more(self, key: str, content: Html) -> Html:
        return tag("details", "", tag("summary", "", self.say(key)), content)

    def did(self, call: ModelCall) -> str:
        if call.error or call.end is None:
            return call.error or self.say("thinking")
        if call.tools:
            return self.say("chose", tools=", ".join(call.tools))
        return self.say(
            "wrote_nothing" if not call.text.strip() else "reported" if self.reports(call) else "answered"
        )

    def reports(self, call: ModelCall) -> bool:
        return any(each.id == call.parent and not each.speaks for each in self.trace.of(Delegation))

    def model_call(self, call: ModelCall) -> Html:
        readings = [
            pairs((self.label("trace", f"understood.{k}"), term(v, self.lang)) for k, v in r.items())
            for r in call.understood
        ]
        line = step(
            "person" if call.by_student else "model",
            self.lang,
            agent_chip(call.actor, self.lang, self.turn.team),
            tag("span", "haru-chip bad", self.say("injected")) if call.injected else None,
            self.mark("yours", call.by_student),
            self.mark("prompt", call.prompt_edited),
            self.mark("replayed", call.replayed, "code"),
            self.did(call),
            self.links(call),
            tag("div", "haru-muted", call.why[self.lang]) if self.lang in call.why else None,
            self.more("understood.title", tag("div", "haru-muted", *readings)) if readings else None,
            self.more("thought", quote(call.thinking)) if call.thinking else None,
            quote(call.text) if call.text.strip() and not self.reports(call) else None,
            actor="" if call.by_student else call.actor,
        )
        return tag("div", "", line, *self.inside(call))

    def delegation(self, delegation: Delegation) -> Html:
        words = [quote(said) for said in delegation.customer_words]
        title = "patterns.trace.speaks" if delegation.speaks else "trace.request_to"
        return tag(
            "div",
            f"haru-group {tone_of(delegation.actor)}",
            tag("b", "", say(title, self.lang, agent=self.turn.name_of(delegation.actor, self.lang))),
            None if delegation.speaks else quote(delegation.request),
            self.more("customer_words", tag("div", "", *words)) if words else None,
            *self.inside(delegation),
            tag("div", "", tag("b", "", self.say("report")), self.links(delegation), quote(delegation.report))
            if delegation.report
            else None,
            self.by_code(self.say("receipt"), quote(delegation.receipt)) if delegation.receipt else None,
            self.told(delegation),
        )

    def tool_call(self, call: ToolCall) -> Html:
        inner, result = self.inside(call), stored_result(call.name, call.result)
        raw = tag("pre", "", result.as_text(self.turn.lang, indent=1))
        judged = any(isinstance(event, RuleCheck) for event in self.trace.children(call))
        line = self.by_code(
            tag("code", "", call.name),
            " ",
            self.effect(call, result.kind),
            self.mark("replayed", call.replayed, "code"),
            self.links(call),
            pairs((name, self.glossed(value)) for name, value in call.args.items()) if call.args else None,
            tag("div", "", "→ ", gist(result, self.lang)) if call.result and not judged else None,
            self.more("raw_result", raw) if call.result else None,
        )
        return tag("div", "", line, *inner, self.told(call))

    def effect(self, call: ToolCall, result_kind: str) -> Html | None:
        if call.writes:
            return tag("span", "haru-chip action", self.say("writes"))
        if call.name.startswith(_STEERING):
            return tag("span", "haru-chip", self.say("steers"))
        if result_kind == "other" and self.turn.mode == "own":
            return None  # a student's tool that filed no record may still have changed something
        return tag("span", "haru-chip", self.say("reads"))

    def rule_check(self, check: RuleCheck) -> Html:
        lines = [
            tag("span", "" if held else "bad", "✓ " if held else "✗ ", self.label("verdicts", f"rule.{name}"))
            for name, held in check.checks
        ]
        verdict = tag(
            "span", f"haru-chip {_TONE.get(check.outcome, 'bad')}", self.say(f"verdict.{check.outcome}")
        )
        return self.by_code(
            self.say("rules"), " ", verdict, tag("div", "haru-rules haru-muted", *lines), quote(check.message)
        )

    def guard_check(self, check: GuardCheck) -> Html:
        outcome = tag(
            "span", f"haru-chip {_TONE.get(check.outcome, 'bad')}", self.say(f"outcome.{check.outcome}")
        )
        doubts = [self.label("trace", f"doubt.{doubt}") for doubt in check.found if check.guard == "consent"]
        found = [f"“{words}”" for words in check.found] if check.guard == "answer_check" else check.found
        did = "answer_check_asked" if check.repair == "asked" else check.guard
        acted = self.say(f"guard_did.{did}", found=", ".join(doubts or found))
        return self.by_code(
            self.say("guard_named", name=self.say(f"guard.{check.guard}")),
            " ",
            outcome,
            tag("div", "", acted) if check.outcome == "intervened" else None,
            quote(check.withheld, "withheld") if check.withheld else None,
        )
