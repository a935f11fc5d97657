"""What the model writes: an answer or a report, a delegation, and its notes for the trace."""

from haru.models.offline.decide.plan import Plan
from haru.models.offline.phrase.lines import Line, render
from haru.models.offline.understand.meaning import Option, Want
from haru.wording import LANGUAGES, Lang, term


def answer(plan: Plan, shop: str) -> str:
    lang = plan.situation.lang
    named = {"shop": shop or Line("talk.this_shop")}
    lines = plan.lines + plan.questions or [Line("talk.unfinished")]
    said = [render(Line(line.key, named | line.values), lang) for line in lines]
    return "".join(f"{words}\n\n" if "\n" in words else f"{words} " for words in dict.fromkeys(said)).strip()


def why(plan: Plan) -> dict[str, str]:
    reasons = dict.fromkeys(f"need.{need.why}" for need in plan.next_needs()) or [plan.why]
    return {lang: " ".join(render(Line(f"why.{reason}"), lang) for reason in reasons) for lang in LANGUAGES}


def understood(want: Want, lang: Lang) -> dict[str, str]:
    pointer, option = want.pointer, want.option if want.intent == "exchange" else Option()
    time = pointer.when.words if pointer.when and pointer.when.anchored else ""
    facts = {
        "intent": render(Line(f"intent.{want.intent}"), lang),
        "mood": render(Line(f"mood.{want.mood}"), lang),
        "order": pointer.order_id or f"{time} {pointer.words}".strip(),
        "reason": term(want.reason, lang),
        "option": "/".join(filter(None, (option.color, option.size))),
        "address": want.address,
        "quantity": str(want.quantity or ""),
    }
    return {name: value for name, value in facts.items() if value}
