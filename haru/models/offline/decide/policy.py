"""Policy questions: the queries that a question calls for, and the quotations that answer it."""

import re
from dataclasses import replace

from haru.models.offline.decide.plan import Need, Plan
from haru.models.offline.phrase.delegations import quotable
from haru.models.offline.phrase.lines import Line, render
from haru.models.offline.seen.results import Result
from haru.models.offline.understand.excerpt import Quote, excerpt, sentences_of
from haru.models.offline.understand.meaning import ABOUT_AN_ORDER, DEFECT, MIND, WRONG_ITEM, Reading, Want
from haru.models.offline.understand.terms import count_in, terms, touches
from haru.models.offline.understand.text import prepared

_ELSEWHERE, _LIKELY, _SURE, _LONGEST_QUERY = 0.5, 0.7, 0.9, 300
_NO_ANSWER = re.compile(r"policy\.|\w+\.(not_(?!now|ret|mine)|which|list|person)|talk\.(?!declined)")
_PLAIN, _STATUS = ("mine", "stock", "feature", "sums"), ("order.status", "order.delivered")
_GROUNDS = {MIND: "mind", DEFECT: "defect", WRONG_ITEM: "wrong"}
_CLUB_QUERIES = {"mine": [], "benefits": ["club.rate", "waiver"]}


def search(plan: Plan, query: str, why: str = "policy") -> Result | None:
    """The sentences that answer the query, as `quotes`. None until it has been searched for."""
    # In lean mode code has already searched for the whole request, which may well hold the answer.
    # A question in the customer's own words is drowned out by any others beside it.
    for call in (call for call in plan.situation.calls if query in call.args.get("query", "")):
        drowned = query.endswith("?") and "\n" in call.args["query"]
        if not drowned and (found := excerpt(query, call.result.get("passages", []))):
            return {"ok": True, "quotes": [found]}
    result = plan.fetch(Need("search_policy", why, {"query": query}))
    if result is None or "passages" not in result:
        return result
    near = [f"{p['doc_title']} {p['article']}".strip() for p in result["passages"] if p.get("found")]
    return {"ok": True, "quotes": [], "near": near[0] if near else ""}


def consult(plan: Plan, want: Want, why: str = "limits") -> list[Quote] | None:
    """What the documents say to the want's question: nothing if they are silent, None until searched."""
    results = [search(plan, query, why) for query in _queries(plan, want)]
    if any(result is None for result in results):
        return None
    return list(dict.fromkeys(quote for result in results if result for quote in result.get("quotes", ())))


def answer_from_policy(plan: Plan, want: Want) -> None:
    quotes = consult(plan, want, "policy")
    reading = plan.situation.read(want.words) if want.aspects == ("service",) else None
    if quotes and reading and (novel := reading.novel) and reading.odds["service"] > _LIKELY:
        ruled = [quote for quote in quotes if prepared(quote.text).has("topic.ruled") and not quote.subject]
        quotes = [q for q in quotes if q not in ruled or count_in(novel, q.text) >= min(2, len(novel))]
    for quote in quotes or []:
        plan.say("quote", quote=quote)
    if quotes == [] and (result := search(plan, _queries(plan, want)[0])):
        if not result["ok"]:
            plan.pass_on(result)
            return
        near = next((f"{q.doc_title} {q.article}" for q in result.get("quotes", ())), result.get("near"))
        missing = "near" if near else "silent"
        plan.say(f"policy.{missing}" if plan.faces_customer else f"report.policy_{missing}", near=near)
        if plan.faces_customer and not _known_queries(want):
            plan.say("talk.unsure")  # it may well not have been a question for the documents


def answer_in_own_words(plan: Plan, reading: Reading, wants: list[Want]) -> None:
    """The documents may cover anything, so a question that the rules leave open is searched as it stands."""
    astray = any(_NO_ANSWER.match(line.key) for line in plan.lines + plan.questions)
    kinds = {"policy" if want.intent in ABOUT_AN_ORDER else want.intent for want in wants}
    backed = any(reading.odds.get(kind, 0) - reading.odds["service"] > _LIKELY for kind in kinds)
    unclear = reading.novel or (reading.asks and (astray or (kinds - {"sums"} and not backed)))
    if not (unclear and plan.can("search_policy")) or _is_settled(reading, wants, astray):
        return
    words, cited = reading.details.words, [line.values["quote"] for line in plan.lines if line.key == "quote"]
    kept = [line for line in plan.lines if len(kinds) > 1 and line.key.startswith(_STATUS)]
    result = search(plan, _as_a_question(words)) or {}
    for quote in result.get("quotes", ()):
        if quote.subject:
            better = astray or not backed or touches(words, quote.text) or touches(quote.subject, words)
        else:  # to displace an answer, it must come from another article and hold most of the unknown words
            other = all(quote.article not in (c.article, "FAQ") for c in cited)
            no_fee = reading.topic == "fee" and "idea:fee" not in terms(quote.text)
            unasked = no_fee or reading.chance("talk", "meta") > _ELSEWHERE
            held = 0 if unasked else count_in(reading.novel, quote.text)
            better = other and held * 2 > (0 if astray and reading.topic != "service" else len(reading.novel))
        if better:
            plan.lines, plan.questions, plan.why = [*kept, Line("quote", {"quote": quote})], [], "answer"
            plan.memory.drafts = [draft for draft in plan.memory.drafts if draft.age]
    unanswered = plan.why == "not_understood" or (reading.topic == "beyond" and reading.odds["service"] > 0.1)
    if astray and unanswered and reading.novel and result.get("near") == "":
        plan.lines.insert(0, Line("policy.silent"))


def _is_settled(reading: Reading, wants: list[Want], astray: bool) -> bool:
    """Whether the message is plainly about something other than the documents."""
    pointer, intents, odds = reading.details.pointer, {want.intent for want in wants}, reading.odds
    own = pointer.names_order or pointer.pronoun or reading.details.says("order_fact.own_order")
    answered = not astray and ("requests" in intents or max(map(odds.__getitem__, _PLAIN)) > _SURE)
    return bool(
        any(want.mood == "request" or want.intent == "tool" for want in wants)
        or max(odds["elsewhere"] * ("ticket" not in intents), odds["buy"], odds["list"]) > _SURE
        or (own and "orders" in intents and odds["orders"] > _LIKELY)
        or (pointer.products and intents & set(ABOUT_AN_ORDER))
        or (reading.talk in ("identity", "limits") and not (wants or reading.novel))
        or answered
    )


def about(want: Want, *aspects: str, subject: str = "") -> Want:
    return replace(want, aspects=aspects, subject=subject)


def why_not_returnable(plan: Plan, order: Result) -> None:
    """Says the policy's limits on returns, as far as they speak of the product's category."""
    kind = terms(order.get("product_category", ""))
    for quote in consult(plan, Want("refund", aspects=("limits",))) or []:
        if text := " ".join(part for part in sentences_of(quote.text) if kind & terms(part)):
            plan.say("quote", quote=quote._replace(text=text))


def _queries(plan: Plan, want: Want) -> list[str]:
    """Short queries for the kinds of question that the model knows; any other is searched as it stands."""
    known = [render(line, plan.situation.lang) for line in _known_queries(want)]
    return [quotable(query) for query in known] or [_as_a_question(want.words or plan.situation.message)]


def _as_a_question(words: str) -> str:
    return quotable(words)[:_LONGEST_QUERY].rstrip("?.! ") + "?"


def _known_queries(want: Want) -> list[Line]:
    aspects = want.aspects
    if want.intent == "policy" and want.subject:
        return [Line(f"service.{want.subject}")]
    if want.intent == "membership" and "other" not in aspects:
        rules = [rule for aspect in aspects for rule in _CLUB_QUERIES.get(aspect, [f"club.{aspect}"])]
        return [Line(f"query.{rule}", {"grade": want.subject}) for rule in rules]
    if want.intent not in ABOUT_AN_ORDER or "special" in aspects:
        return []
    if want.intent in ("cancel", "address") and not {"timing", "approval", "shipped"} & set(aspects):
        free = (want.intent, *aspects) == ("cancel", "fee")
        return [Line("query.cancel_fee" if free else f"query.{want.intent}")]
    compares = want.mood == "question" and want.says("asked.compared") and want.says("idea.defect")
    values = {
        "ground": Line(f"query.ground.{'any' if compares else _GROUNDS.get(want.reason, 'any')}"),
        "act": Line(f"query.act.{'refund' if want.intent in ('cancel', 'address') else want.intent}"),
        "payment": want.subject if "timing" in aspects else "",
        "grade": "" if "timing" in aspects else want.subject,
    }
    kinds = [aspect for aspect in aspects if aspect != "able"] or ["window"] * bool(aspects)
    if "fee" in kinds and want.intent != "exchange" and want.reason not in (DEFECT, WRONG_ITEM):
        kinds.append("waiver")  # here the two policies meet
    return [Line(f"query.{kind}", values) for kind in kinds]
