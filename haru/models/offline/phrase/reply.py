"""What the model writes: an answer or a report, a delegation, and its notes for the trace."""

from haru.models.offline.decide.plan import Need, Plan
from haru.models.offline.phrase.lines import Line, render
from haru.models.offline.understand.meaning import Want
from haru.wording import LANGUAGES, Lang, term


def answer(plan: Plan) -> str:
    sentences = dict.fromkeys(render(line, plan.situation.lang) for line in plan.lines + plan.questions)
    return "".join(
        f"{sentence}\n\n" if "\n" in sentence else f"{sentence} " for sentence in sentences
    ).strip()


def delegation(needs: list[Need], lang: Lang) -> str:
    return "\n".join(dict.fromkeys(render(need.ask, lang) for need in needs))


def why(plan: Plan) -> dict[str, str]:
    reasons = dict.fromkeys(f"need.{need.why}" for need in plan.next_needs()) or [plan.why]
    return {lang: " ".join(render(Line(f"why.{reason}"), lang) for reason in reasons) for lang in LANGUAGES}


def understood(plan: Plan) -> list[dict[str, str]]:
    return [_summary(want, plan.situation.lang) for want in plan.wants]


def _summary(want: Want, lang: Lang) -> dict[str, str]:
    pointer, option = want.pointer, want.option
    time = pointer.when.words if pointer.when and pointer.when.anchored else ""
    facts = {
        "intent": render(Line(f"intent.{want.intent}"), lang),
        "mood": render(Line(f"mood.{want.mood}"), lang),
        "order": pointer.order_id or f"{time} {pointer.words}".strip(),
        "reason": term(want.reason, lang),
        "option": (option.other or "/".join(filter(None, (option.color, option.size))))
        * (want.intent == "exchange"),
        "address": want.address,
        "quantity": str(want.quantity or ""),
    }
    return {name: value for name, value in facts.items() if value}
