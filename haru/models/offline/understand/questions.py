"""Reads the questions that are not about changing an order: orders, products, membership, other policy."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace

from haru.models.offline.understand.changes import asked_aspects
from haru.models.offline.understand.meaning import Want
from haru.models.offline.understand.options import read_option
from haru.models.offline.understand.products import Mention
from haru.models.offline.understand.reasons import read_reason
from haru.models.offline.understand.subjects import Subjects
from haru.models.offline.understand.terms import plain_words
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.understand.times import read_when
from haru.models.offline.vocabulary import cue, names

_LONGEST_NAME = 4  # words
_SHORT = 14  # a message this short is a question even without the form of one: "내 포인트"


@dataclass(frozen=True)
class _Part:
    """A stretch of the message that asks something."""

    subjects: Subjects
    span: Span
    about_change: bool  # it holds a question about an exchange or the like, which is read elsewhere

    @property
    def text(self) -> Text:
        return self.subjects.scope.text

    @property
    def words(self) -> str:
        return self.text.words(self.span)

    @property
    def named(self) -> list[Mention]:
        return [mention for mention in self.subjects.mentions if self.span.holds(mention.span)]

    def has(self, name: str) -> bool:
        return bool(self.subjects.scope.only(self.span).find(name))

    def cues(self, group: str) -> tuple[str, ...]:
        return tuple(name for name in names(group) if self.has(f"{group}.{name}"))

    def want(self, intent: str, aspects: tuple[str, ...]) -> Iterator[Want]:
        """One for each product that the part is about."""
        end = Span(self.span.end - 1, self.span.end)
        mentions: list[Mention | None] = [*self.named] or [*self.subjects.at(end)] or [None]
        for mention in mentions:
            want = Want(intent, aspects=aspects, words=self.words)
            want = self.subjects.filled(want, mention, end)
            words = want.pointer.words or (
                _unknown_goods(self) if intent == "product" and aspects != ("feature",) else ""
            )
            yield replace(want, pointer=replace(want.pointer, words=words, unsure=False))


def read_questions(subjects: Subjects, taken: list[Span], about_changes: list[Span]) -> list[Want]:
    """The questions in each sentence, leaving out the clauses that are requests."""
    text = subjects.scope.text
    found: dict[tuple[object, ...], Want] = {}
    for span in _stretches(text, taken):
        if _asks(text, span):
            for want in _read(_Part(subjects, span, any(span.overlaps(s) for s in about_changes))):
                key = (
                    want.intent,
                    want.pointer.order_id,
                    want.pointer.words,
                    want.intent == "policy" and want.subject,
                )
                earlier = found.get(key)
                found[key] = (
                    replace(earlier, aspects=tuple(dict.fromkeys(earlier.aspects + want.aspects)))
                    if earlier
                    else want
                )
    general = ["unknown"] + ["policy"] * text.has("service.any")
    general += ["orders"] * (text.has("service.abroad") and not subjects.mentions)
    vague = all(
        want.intent in general and (want.intent == "unknown" or not want.subject) for want in found.values()
    )
    short = len(text.flat) <= _SHORT and not text.has("form.statement")
    if vague and not taken and not about_changes and (short or _asks(text, text.whole)):
        # The subject may stand in one sentence and the asking in another.
        return list(_read(_Part(subjects, text.whole, about_change=False)))
    return [want for want in found.values() if want.intent != "unknown"]


def _asks(text: Text, span: Span) -> bool:
    return (
        text.has("club.asked_beside", span)
        or text.has("form.asking", span)
        or text.has("form.commanding", span)
        or text.has("form.enquiring", span)
    )


def _stretches(text: Text, taken: list[Span]) -> Iterator[Span]:
    for sentence in text.sentences:
        start = sentence.start
        for clause in (clause for clause in text.clauses if sentence.holds(clause)):
            if any(clause.holds(span) for span in taken):
                yield Span(start, clause.start)
                yield from text.find("club.asked_beside", clause)
                start = clause.end
        yield Span(start, sentence.end)


def _read(part: _Part) -> list[Want]:
    if numbers := part.text.find("topic.requests", part.span):
        number = next((span.value.upper() for span in numbers if span.value[1:].isdigit()), "")
        return [Want("requests", subject=number, words=part.words)]
    if part.has("talk.elsewhere") and not (part.named or part.has("topic.shop")):
        return []
    services = list(_services(part))
    wants = services + [w for w in _membership(part) if not services or w.aspects != ("mine", "benefits")]
    if wants or part.about_change:
        return [*wants, *_asked_beside(part)]
    return list(_one_topic(part))


def _services(part: _Part) -> Iterator[Want]:
    when = read_when(part.subjects.scope)
    for service in part.cues("service"):
        if service == "delivery" and (part.named or (when and when.anchored)):
            continue  # about the delivery of one order
        if not (
            service == "abroad" and part.named and part.has("order.status") and part.has("order_fact.overdue")
        ):
            yield Want("policy", subject=service, words=part.words)


def _membership(part: _Part) -> Iterator[Want]:
    text = part.text
    topics = text.find("club.subject", part.span)
    rules = part.cues("club_rule")
    if rules and part.has("form.as_well"):  # the subject was named a sentence earlier
        topics = topics or text.find("club.subject")
    if not topics or (part.named and not part.has("club.mine") and not rules):
        return
    own_clauses = [text.clause(span) for span in topics if text.clause(span) != part.span]
    if part.about_change and not any(text.has("club.balance", clause) for clause in own_clauses):
        return
    grades = text.find_any("grade", part.span)
    own_rate = not grades and not part.has("club.each") and bool({"rate", "benefits"} & set(rules))
    mine = part.has("club.mine") or not rules or own_rate
    asked_of = (
        grades[-1].value if len(grades) == 1 and ("criteria" in rules or not part.has("club.mine")) else ""
    )
    yield Want("membership", aspects=("mine",) * mine + rules, subject=asked_of, words=part.words)


def _asked_beside(part: _Part) -> Iterator[Want]:
    """A question about an order or a product that has a clause of its own beside another question."""
    listed = [] if part.about_change else [Span(m.span.start, part.span.end) for m in part.named[:1]]
    listed += (
        []
        if part.about_change
        else [
            Span(part.span.start, s.start)
            for s in part.text.find("club.subject", part.span)[:1]
            if part.named
        ]
    )
    for clause in [*part.text.clauses, *listed]:
        own = _Part(part.subjects, clause, about_change=False)
        if part.span.holds(clause) and clause != part.span and not own.has("topic.other_question"):
            if own.has("product.stock") and not own.has("aspect.special"):
                yield from own.want("product", ("stock",))
            elif own.has("order.list") or (
                own.cues("order") and (own.has("form.asking") or clause in listed)
            ):
                yield from own.want("orders", own.cues("order"))


def _one_topic(part: _Part) -> Iterator[Want]:
    """The first kind of question that fits, from the most telling cues to the least."""
    scope = part.subjects.scope
    product, order, aspects = (
        part.cues("product"),
        part.cues("order"),
        tuple(asked_aspects(part.text, part.span)),
    )
    named = part.named or part.subjects.mentions
    if part.has("feature.any") and not part.has("product_fact.priced"):  # "how much" of its weight, then
        product = tuple(aspect for aspect in product if aspect != "price")
    of_that_stock = "stock" in product and part.has("mention.pronoun")
    about_rules = (
        part.has("idea.fee")
        or ("fee" in aspects and _weighs_an_exchange(part))
        or ("window" in aspects and not part.has("product_fact.feature"))
    )
    if (
        about_rules
        and "paid" not in order
        and (part.has("idea.defect") or read_reason(scope, supposed=True).category or read_option(scope).firm)
    ):
        intent = "exchange" if read_option(scope).named else "either"
        yield from part.want(intent, tuple(a for a in aspects if a in ("fee", "window", "late")))
    elif (
        (part.has("idea.fee") and "paid" not in order)
        or ("timing" in aspects and not order)
        or (part.has("topic.general") and not named and not of_that_stock and not _points_at_an_order(part))
    ):
        unrefunded = part.has("topic.delivery") and not part.has("idea.fee")
        yield Want("policy", words=part.words, aspects=aspects, subject="delivery" * unrefunded)
    elif product and not {"paid", "list"} & set(order) and (named or not order or "stock" in product):
        yield from part.want("product", product)
        if named and part.has("feature.any") and (product == ("sold",) or part.has("form.listing")):
            yield from part.want("product", ("feature",))
        if "status" in order and len(part.text.clauses) > 1:
            yield from _asked_beside(part)
    elif part.has("order_fact.bought"):
        yield from part.want("orders", order or ("status",))
    elif named and part.has("product_fact.feature") and not {"paid", "address"} & set(order):
        yield from part.want("product", ("feature",))
    elif (
        order
        or _points_at_an_order(part)
        or (named and (part.has("order_fact.personal") or named[0].order_id))
    ):
        yield from part.want("orders", order or ("status",))
    elif named and part.has("form.asking"):
        yield from part.want("product", ("sold",) if part.has("product_fact.exists") else ("feature",))
    elif part.text.find_any("talk"):
        return
    elif part.has("topic.shop"):
        yield Want("policy", words=part.words, aspects=aspects)
    elif part.has("topic.permitted") or part.has("product_fact.feature"):
        yield Want("unknown", words=part.words)


def _weighs_an_exchange(part: _Part) -> bool:
    scope = part.subjects.scope
    option = read_option(scope)
    return option.firm or (option.named and bool(read_reason(scope).category))


def _points_at_an_order(part: _Part) -> bool:
    when = read_when(part.subjects.scope)
    personal = part.has("order_fact.personal") and not part.has("topic.general")
    return part.has("topic.purchases") and (bool(when and when.anchored) or personal)


def _unknown_goods(part: _Part) -> str:
    """The name of a product that the vocabulary lacks: the nouns that no cue explains."""
    text = part.text
    explained = [
        s for group in ("product", "product_fact", "color", "form") for s in text.find_any(group, part.span)
    ]
    english = [Span(*match.span()) for match in re.finditer("[a-z]{3,}", text.flat)]
    english = [span for span in english if text.before(span, "mention.introduced")]
    spans = [span for span in text.nouns(part.span) or english if part.span.holds(span)]
    words = [text.words(span) for span in spans if not any(span.overlaps(other) for other in explained)]
    words = [w for w in words if w not in plain_words() and not cue("mention.plain").pattern.fullmatch(w)]
    return " ".join(words) if len(words) <= _LONGEST_NAME else ""
