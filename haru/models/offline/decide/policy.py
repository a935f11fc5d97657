"""Policy questions: the queries that a question calls for, and the quotations that answer it."""

from dataclasses import replace

from haru.models.offline.decide.plan import Need, Plan
from haru.models.offline.phrase.lines import Line, render
from haru.models.offline.situation import Result
from haru.models.offline.understand import prepared, understand
from haru.models.offline.understand.excerpt import Quote, excerpt
from haru.models.offline.understand.meaning import ABOUT_AN_ORDER, CHANGES, DEFECT, MIND, WRONG_ITEM, Want
from haru.models.offline.understand.terms import terms
from haru.wording import Lang

_GROUNDS = {MIND: "mind", DEFECT: "defect", WRONG_ITEM: "wrong"}
_CLUB_QUERIES = {"mine": [], "benefits": ["club.rate", "waiver"]}


def ground(want: Want) -> str:
    return _GROUNDS.get(want.reason, "any")


def consult(plan: Plan, question: Line | str, why: str = "policy") -> list[Quote] | None:
    """What the documents say to the question: nothing if they are silent, None until they are searched."""
    lang = plan.situation.lang
    words = question if isinstance(question, str) else render(question, lang)
    if plan.faces_customer and not prepared(words).has("form.asking"):
        words += "?"
    found = [_search(plan, query, Line("verbatim", {"text": words}), why) for query in _queries(words, lang)]
    if any(quotes is None for quotes in found):
        return None
    return list(dict.fromkeys(quote for quotes in found for quote in quotes or []))


def answer_from_policy(plan: Plan, question: Line | str) -> None:
    quotes = consult(plan, question)
    for quote in quotes or []:
        plan.say("quote", quote=quote)
    if quotes == []:
        plan.say("policy.silent" if plan.faces_customer else "report.policy_silent")


def why_not_returnable(plan: Plan, order: Result) -> list[Quote]:
    """The policy's limits on returns, as far as they speak of the product's category."""
    kind = terms(order.get("product_category", ""))
    quotes = consult(plan, Line("question.limits"), "limits") or []
    return [
        replace(quote, parts=parts)
        for quote in quotes
        if (parts := tuple(p for p in quote.parts if kind & terms(str(p))))
    ]


def _search(plan: Plan, query: str, ask: Line, why: str) -> list[Quote] | None:
    # In lean mode code has already searched for the whole request, which may well hold the answer.
    for call in plan.situation.calls:
        whole_request = call.tool == "search_policy" and ask.values["text"] in call.args.get("query", "")
        if (
            whole_request
            and query != ask.values["text"]
            and (quote := excerpt(query, call.result.get("passages", [])))
        ):
            return [quote]
    result = plan.fetch(Need("search_policy", ask, why, {"query": query}))
    if result is None:
        return None
    if "passages" not in result:
        plan.say("verbatim", text=result["reason"])
        return None
    quote = excerpt(query, result["passages"])
    return [quote] if quote else []


def _queries(question: str, lang: Lang) -> list[str]:
    """Short queries for the kinds of question that the model knows; any other is searched as it stands."""
    queries: list[str] = []
    for want in understand(question).wants:
        known = [render(line, lang) for line in _known_queries(want)]
        queries += known or [want.words] * (
            want.intent in ("policy", "membership", *CHANGES) and want.mood == "question"
        )
    return list(dict.fromkeys(queries)) or [question]


def _known_queries(want: Want) -> list[Line]:
    aspects = want.aspects
    if want.intent == "policy" and want.subject:
        return [Line(f"service.{want.subject}")]
    if want.intent == "membership" and "other" not in aspects:
        rules = [rule for aspect in aspects for rule in _CLUB_QUERIES.get(aspect, [f"club.{aspect}"])]
        return [Line(f"query.{rule}", {"grade": want.subject}) for rule in rules]
    if want.intent not in ABOUT_AN_ORDER or "special" in aspects:
        return []
    if want.intent in ("cancel", "address") and "timing" not in aspects:
        return [
            Line(
                "query.cancel_fee" if want.intent == "cancel" and "fee" in aspects else f"query.{want.intent}"
            )
        ]
    values = {
        "ground": Line(f"query.ground.{ground(want)}"),
        "act": Line(f"query.act.{'refund' if want.intent in ('cancel', 'address') else want.intent}"),
        "payment": want.subject,
    }
    kinds = [aspect for aspect in aspects if aspect != "able"] or ["window"] * bool(aspects)
    if want.intent == "exchange" and "timing" in kinds:
        return []
    if "fee" in kinds and want.intent == "refund" and want.reason not in (DEFECT, WRONG_ITEM):
        kinds.append("waiver")  # here the two policies meet
    return [Line(f"query.{kind}", values) for kind in kinds]
