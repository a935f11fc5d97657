"""Reads the questions that are not about changing an order: orders, products, membership, other policy."""

from collections.abc import Iterator
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from haru.models.offline.understand.changes import asked_aspects
from haru.models.offline.understand.details import read_when
from haru.models.offline.understand.meaning import Want
from haru.models.offline.understand.options import read_option
from haru.models.offline.understand.products import Mention
from haru.models.offline.understand.reasons import read_reason
from haru.models.offline.understand.subjects import Subjects
from haru.models.offline.understand.terms import PLAIN_WORDS
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import cue

_ASKS = "club.asked_beside|form.asking|form.commanding|form.enquiring"
_LONGEST_NAME, _SHORT = 4, 14  # words; letters, so few that they ask without the form of it: "내 포인트"


class _Part(NamedTuple):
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
        return self.subjects.scope.only(self.span).has(name)

    def cues(self, group: str) -> tuple[str, ...]:
        return self.subjects.scope.only(self.span).cues(group)

    def want(self, intent: str, aspects: tuple[str, ...]) -> Iterator[Want]:
        """One for each product that the part is about."""
        end = Span(self.span.end - 1, self.span.end)
        mentions: list[Mention | None] = [*self.named] or [*self.subjects.at(end)] or [None]
        for mention in mentions:
            want = self.subjects.filled(Want(intent, aspects=aspects, words=self.words), mention, end)
            sought = intent == "product" and aspects != ("feature",)
            words = want.pointer.words or (_unknown_goods(self) if sought else "")
            yield replace(want, pointer=replace(want.pointer, words=words, unsure=False))


def read_questions(subjects: Subjects, taken: list[Span], about_changes: list[Span]) -> list[Want]:
    """The questions in each sentence, leaving out the clauses that are requests."""
    text = subjects.scope.text
    found: dict[tuple[str, ...], Want] = {}
    for span in (span for span in _stretches(text, taken) if text.has(_ASKS, span)):
        for want in _read(_Part(subjects, span, any(map(span.overlaps, about_changes)))):
            subject = want.subject if want.intent == "policy" else want.pointer.order_id or want.pointer.words
            earlier = found.get((want.intent, subject), want)
            aspects = tuple(dict.fromkeys(earlier.aspects + want.aspects))
            found[want.intent, subject] = replace(earlier, aspects=aspects)
    wants = [want for want in found.values() if want.intent != "unknown"]
    general = [w for w in wants if w.intent in ("policy", "orders") and not (w.subject or w.pointer.words)]
    vague = wants == general * text.has("service.any")
    short = len(text.flat) <= _SHORT and not text.has("form.statement")
    if vague and not taken and not about_changes and (short or text.has(_ASKS)):
        # The subject may stand in one sentence and the asking in another.
        return _read(_Part(subjects, text.whole, about_change=False))
    return wants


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
    services = [name for name in part.cues("service") if name != "delivery" or not part.named]
    wants = [Want("policy", subject=service, words=part.words) for service in services]
    wants += [want for want in _membership(part) if not services or want.aspects != ("mine", "benefits")]
    if wants or part.about_change:
        return [*wants, *_asked_beside(part)]
    # Korean names a product and then asks, so each may have a question of its own in one clause.
    starts = [mention.span.start for mention in part.named if not mention.span.is_english]
    own = [part._replace(span=Span(*ends)) for ends in pairwise([*starts, part.span.end])]
    apart = len(own) > 1 and all(each.has("order.any|product.any") for each in own)
    return [want for each in (own if apart else [part]) for want in _one_topic(each)]


def _membership(part: _Part) -> Iterator[Want]:
    text, rules, mine = part.text, part.cues("club_rule"), part.has("club.mine")
    # "…도 같이요" goes on about the subject of an earlier sentence.
    topics = text.find("club.subject", None if rules and part.has("form.as_well") else part.span)
    apart = any(text.clause(s) != part.span and text.has("club.balance", text.clause(s)) for s in topics)
    if topics and (mine or rules or not part.named) and (apart or not part.about_change):
        grades = text.find_any("grade", part.span)
        asked_of = text.only_one("grade", part.span) * ("criteria" in rules or not mine)
        own_rate = not (grades or part.has("club.each")) and bool({"rate", "benefits"} & set(rules))
        rules = rules[:1] if grades and rules == ("criteria", "other") else rules  # asked for someone else
        rules = rules or ("criteria", "rate") * (len(grades) > 1 and not mine)
        aspects = ("mine",) * (mine or own_rate or not rules) + rules
        yield Want("membership", aspects=aspects, subject=asked_of, words=part.words)


def _asked_beside(part: _Part) -> Iterator[Want]:
    """A question about an order or a product that is listed with another, or has a clause of its own."""
    listed = bool(part.named) and part.has("form.listing") and not part.about_change
    spans = [*part.text.clauses, *part.subjects.stretches[1:]]
    clauses = [_Part(part.subjects, span, about_change=False) for span in spans if part.span.holds(span)]
    for own in [part] if listed else [c for c in clauses if not c.has("topic.other_question|act.any")]:
        if own.has("product.stock") and not own.has("aspect.special"):
            yield from own.want("product", ("stock",))
        elif own.has("order.list") or (own.cues("order") and own.has("form.asking")):
            yield from own.want("orders", own.cues("order"))


def _one_topic(part: _Part) -> Iterator[Want]:
    """The first kind of question that fits, from the most telling cues to the least."""
    scope, named = part.subjects.scope, part.subjects.mentions
    order, aspects = part.cues("order"), tuple(asked_aspects(part.text, part.span))
    product = tuple(a for a in part.cues("product") if a != "price" or not part.has("feature.any"))
    product = () if named and named[0].order_id and not part.has("idea.sold_out") else product
    fee, option, when = part.has("idea.fee") and "paid" not in order, read_option(scope), read_when(scope)
    personal = part.has("order_fact.personal") and not part.has("topic.general")
    an_order = part.has("topic.purchases") and (personal or bool(when and when.anchored))
    window = "window" in aspects and not part.has("product_fact.feature")
    of_rules = fee or window or ("fee" in aspects and (option.named or not named) and "paid" not in order)
    if of_rules and (part.has("idea.defect") or read_reason(scope, supposed=True).category or option.firm):
        asked = tuple(aspect for aspect in aspects if aspect in ("fee", "window", "late"))
        yield from part.want("exchange" if option.named else "either", asked)
    elif fee or ("timing" in aspects and not order) or part.has("detail.any"):
        yield Want("policy", words=part.words, aspects=aspects)
    elif part.has("topic.general") and not (named or an_order or {"stock", "sold"} & set(product)):
        yield Want("policy", words=part.words, subject="delivery" * part.has("topic.delivery"))
    elif product and not {"paid", "list"} & set(order) and (named or not order or "stock" in product):
        yield from part.want("product", product)
        if named and part.has("feature.any"):
            yield from part.want("product", ("feature",))
        if "status" in order and len(part.text.clauses) > 1:
            yield from _asked_beside(part)
    elif named and part.has("product_fact.feature") and not part.has("order.paid|order_fact.bought"):
        yield from part.want("product", ("feature",))
    elif order or an_order or part.has("order_fact.bought") or (named and (personal or named[0].order_id)):
        yield from part.want("orders", order or ("status",))
    elif named and part.has("form.asking"):
        yield from part.want("product", ("sold",) if part.has("product_fact.exists") else ("feature",))
    elif part.has("topic.shop|topic.permitted|product_fact.feature") and not part.text.find_any("talk"):
        yield Want("policy" if part.has("topic.shop") else "unknown", words=part.words)


def _unknown_goods(part: _Part) -> str:
    """The name of a product that the vocabulary lacks: the nouns that no cue explains."""
    text = part.text
    explained = text.find("product.any|product_fact.any|color.any|form.any")
    english = [span for span in text.matches("[a-z]{3,}") if text.before(span, "mention.introduced")]
    spans = [span for span in text.nouns(part.span) or english if part.span.holds(span)]
    words = [text.words(span) for span in spans if not any(span.overlaps(other) for other in explained)]
    words = [w for w in words if w not in PLAIN_WORDS and not cue("mention.plain").pattern.fullmatch(w)]
    return " ".join(words) if len(words) <= _LONGEST_NAME else ""
