"""Reads what is no change to an order: questions, and the reports that call for a ticket."""

import re
from collections.abc import Iterator
from dataclasses import replace

from haru.models.offline.understand.acts import Act
from haru.models.offline.understand.changes import details
from haru.models.offline.understand.meaning import Mood, Want
from haru.models.offline.understand.products import Mention
from haru.models.offline.understand.subjects import Subjects
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import cue, names, table

_TICKETS = {"human": "상담원연결", "compensate": "보상", "other": "기타"}
_CATEGORIES = ("계정결제", "상담원연결", "배송", "보상", "기타")
_CLUB_RULES = ("rate", "expiry", "minimum", "criteria", "benefits", "other")
_SHORT = 14  # a message this short is a question even without the form of one: "내 포인트"


def read_tickets(text: Text, acts: list[Act]) -> list[Want]:
    """At most one ticket: a person who is called about a fault needs only the one."""
    if (labelled := text.quotations(text.whole)) and (category := _named_category(text)):
        return [
            Want(
                "ticket",
                "request",
                subject=category,
                urgent=text.has("fault.urgent"),
                words=labelled[0].value,
            )
        ]
    found: dict[str, Mood] = {}
    for act in (act for act in acts if act.intent in _TICKETS):
        sentence = text.sentence(act.span)
        asks_for_person = (
            act.intent == "human" and act.form == "question" and text.has("fault.reach", sentence)
        )
        if act.form in ("request", "desire") or (asks_for_person and not text.find_any("service", sentence)):
            found[_TICKETS[act.intent]] = "request"
        elif act.form in ("musing", "question") and act.intent != "other" and not text.has("talk.identity"):
            found.setdefault(_TICKETS[act.intent], "musing")
    if _account_fault(text):
        found["계정결제"] = "request"
    if text.has("fault.parcel"):
        found["배송"] = "request" if text.has("form.commanding") and "보상" not in found else "musing"
    if not found:
        return []
    category = min(found, key=lambda name: (found[name] != "request", _CATEGORIES.index(name)))
    return [
        Want("ticket", found[category], subject=category, urgent=text.has("fault.urgent"), words=text.raw)
    ]


def _named_category(text: Text) -> str:
    kinds = text.find_any("ticket_kind")
    return kinds[0].value if kinds and text.has("act.other") else ""


def _account_fault(text: Text) -> bool:
    if text.has("fault.past"):
        return False
    for trouble in text.find("fault.trouble"):
        sentence = text.sentence(trouble)
        near = Span(max(sentence.start - 20, 0), sentence.end)
        of_goods = any(trouble.overlaps(span) for span in text.find("reason.defect")) and not text.has(
            "fault.account", sentence
        )
        if text.has("fault.account", near) and not of_goods:
            return True
    return False


def read_questions(subjects: Subjects, taken: list[Span], asked_of_changes: list[Span]) -> list[Want]:
    """The questions in each sentence, leaving out the clauses that are requests."""
    text = subjects.scope.text
    found: dict[tuple[object, ...], Want] = {}
    for part in _stretches(text, taken):
        short = (
            len(text.flat) <= _SHORT and not taken and not asked_of_changes and not text.has("form.statement")
        )
        if not (text.has("form.asking", part) or short):
            continue
        about_change = any(span.overlaps(part) for span in asked_of_changes)
        for want in _topics(subjects, part, about_change):
            key = (
                want.intent,
                want.pointer.order_id,
                want.pointer.words,
                want.intent == "policy" and want.words,
            )
            earlier = found.get(key)
            found[key] = replace(earlier, aspects=earlier.aspects + want.aspects) if earlier else want
    return list(found.values())


def _stretches(text: Text, taken: list[Span]) -> Iterator[Span]:
    for sentence in text.sentences:
        start = sentence.start
        for clause in (clause for clause in text.clauses if sentence.holds(clause)):
            if any(clause.holds(span) for span in taken):
                yield Span(start, clause.start)
                start = clause.end
        yield Span(start, sentence.end)


def _topics(subjects: Subjects, part: Span, about_change: bool) -> Iterator[Want]:
    text = subjects.scope.text
    scope = replace(subjects.scope, parts=(part,))
    words = text.words(part)
    if requests := scope.find("topic.requests"):
        number = next((span.value.upper() for span in requests if span.value[1:].isdigit()), "")
        yield Want("requests", subject=number, words=words)
        return
    named = [m for m in subjects.mentions if part.holds(m.span)]
    if text.has("talk.elsewhere", part) and not named and not scope.find("topic.shop"):
        return
    services = [
        s
        for s in scope.find_any("service")
        if not (s.value == "abroad" and named and text.has("order.status", part))
    ]
    for clause in dict.fromkeys(text.clause(span) for span in services):
        whole = len(services) > 1 or not scope.find("club.subject")
        yield Want("policy", words=words if whole else text.words(clause), subject=services[0].value)
        break
    club = _club(subjects, part, about_change, named)
    yield from club
    product = [name for name in ("stock", "options", "price", "sold") if scope.find(f"product.{name}")]
    order = [name for name in names("order") if scope.find(f"order.{name}")]
    if about_change or services or club:
        order = [
            name for name in order if not services and (name == "list" or _asked_apart(text, part, name))
        ]
        product = [
            name for name in product if name == "stock" and named and not text.has("aspect.special", part)
        ]
        if not order and not product:
            return
    if (
        "paid" in order
        or "list" in order
        or (order and not named and "price" in product)
        or scope.find("idea.fee")
    ):
        product = [name for name in product if name in ("stock", "options") and "paid" not in order]
    mentions: list[Mention | None] = [*named] or [*subjects.at(part)] or [None]
    if product:
        wants = [Want("product", aspects=tuple(product), words=words)] * len(mentions)
    elif order and not _general(text, part, mentions[0]):
        wants = [Want("orders", aspects=tuple(order), words=words)] * len(mentions)
    elif named and text.has("form.asking", part) and not scope.find("idea.fee"):
        intent = "orders" if named[0].order_id else "product"
        aspect = (
            "options"
            if scope.find("product.exists")
            and len(words) < _SHORT + len(named[0].words) // 2
            and not text.nouns(Span(named[0].span.end, part.end))
            else "feature"
        )
        wants = [Want(intent, aspects=(aspect,), words=words)] * len(mentions)
    elif scope.find("topic.shop") and not text.has("talk.elsewhere") and not text.has("talk.identity"):
        yield Want(
            "policy", words=words, aspects=tuple(n for n in names("aspect") if scope.find(f"aspect.{n}"))
        )
        return
    else:
        if scope.find("topic.permitted") and not text.find_any("talk"):
            yield Want("unknown", words=words)
        return
    for want, mention in zip(wants, mentions, strict=True):
        want = details(subjects, subjects.about(mention), mention, Span(part.end - 1, part.end), want)
        unknown = _unknown_goods(text, part) if want.intent == "product" and not mention else ""
        yield replace(want, pointer=replace(want.pointer, words=unknown or want.pointer.words, unsure=False))


def _unknown_goods(text: Text, part: Span) -> str:
    """The name of a product that the vocabulary lacks: the nouns that no cue explains."""
    explained = text.find_any("product", part) + text.find_any("color", part) + text.find("form.asking", part)
    plain = " ".join(table("plain_words").values()).split()
    words = text.nouns(part) or [
        Span(*m.span()) for m in re.finditer("[a-z]{3,}", text.flat) if part.holds(Span(*m.span()))
    ]
    names = [text.words(word) for word in words if not any(word.overlaps(span) for span in explained)]
    return " ".join(
        name for name in names if name not in plain and not cue("mention.plain").pattern.fullmatch(name)
    )


def _asked_apart(text: Text, part: Span, aspect: str) -> bool:
    """Whether a question about an order has a clause of its own beside the sentence's other question."""
    for span in text.find(f"order.{aspect}", part):
        clause = text.clause(span)
        others = (
            "club.subject",
            "idea.exchange",
            "idea.return",
            "idea.cancel",
            "idea.fee",
            "act.change",
            "aspect.able",
        )
        if (
            clause != part
            and text.has("form.asking", clause)
            and not any(text.has(o, clause) for o in others)
        ):
            return True
    return False


def _general(text: Text, part: Span, mention: Mention | None) -> bool:
    """About delivery in general, not about an order."""
    return mention is None and (text.has("topic.general", part) or text.has("idea.fee", part))


def _club(subjects: Subjects, part: Span, about_change: bool, named: list[Mention]) -> list[Want]:
    text = subjects.scope.text
    topics = text.find("club.subject", part)
    if not topics or (named and not text.has("club.mine", part)):
        return []
    if about_change and not any(
        text.clause(span) != part and text.has("club.balance", text.clause(span)) for span in topics
    ):
        return []
    rules = tuple(name for name in _CLUB_RULES if text.has(f"club.{name}", part))
    grades = text.find_any("grade", part)
    mine = (
        text.has("club.mine", part) or not rules or (not grades and bool({"rate", "benefits"} & set(rules)))
    )
    grade = grades[-1].value if grades and ("criteria" in rules or not mine) else ""
    return [Want("membership", aspects=("mine",) * mine + rules, subject=grade, words=text.words(part))]
