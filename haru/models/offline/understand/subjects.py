"""Works out which product each part of a message is about."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from haru.models.offline.understand.destination import read_address
from haru.models.offline.understand.meaning import Pointer, Want
from haru.models.offline.understand.options import read_option, read_owned_option
from haru.models.offline.understand.products import Mention
from haru.models.offline.understand.quantities import read_quantity
from haru.models.offline.understand.reasons import read_reason
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.understand.times import read_when
from haru.models.offline.vocabulary import cue

_NEAR = 20  # characters


@dataclass(frozen=True)
class Subjects:
    """The products that a message is about. Each holds from its own clause until the next is named."""

    scope: Scope
    mentions: tuple[Mention, ...]
    stretches: tuple[Span, ...]  # one for each mention

    def at(self, span: Span) -> list[Mention]:
        """What the words at the span are about: one mention, or several that are listed together."""
        text = self.scope.text
        if not self.mentions:
            return []
        clause = text.clause(span)
        index = next((i for i, s in enumerate(self.stretches) if s.holds(span)), len(self.mentions) - 1)
        own_topic = text.sentence(span).holds(self.mentions[index].span) and any(
            text.has("act.any", stretch) for stretch in self.stretches[:index]
        )
        if text.has("count.all", clause) and not (clause.holds(self.mentions[index].span) or own_topic):
            return _distinct(self.mentions[: index + 1])
        first = last = index
        while first and _joined(text, *self.mentions[first - 1 : first + 1]):
            first -= 1
        while last + 1 < len(self.mentions) and _joined(text, *self.mentions[last : last + 2]):
            last += 1
        return _distinct(self.mentions[first : last + 1])

    def about(self, mention: Mention | None) -> Scope:
        if mention is None:
            return self.scope
        own = [s for m, s in zip(self.mentions, self.stretches, strict=True) if m.key == mention.key]
        return replace(self.scope, parts=tuple(own))

    def shared(self, mention: Mention | None) -> Scope:
        """The words about a product and about any list of products, but not those about another alone."""
        text = self.scope.text
        listed = [m for pair in pairwise(self.mentions) if _joined(text, *pair) for m in pair]
        parts = [s for m, s in zip(self.mentions, self.stretches, strict=True) if m in listed]
        parts += [Span(s.start, text.sentence(s).end) for s in text.find("count.all")]
        return replace(self.scope, parts=tuple(sorted({*parts, *self.about(mention).parts})))

    def filled(self, want: Want, mention: Mention | None, span: Span, scope: Scope | None = None) -> Want:
        """The want at the span, with every detail that the words about its product give."""
        scope = scope or self.about(mention)
        stated = read_reason(scope)
        reason = stated if want.mood == "request" else read_reason(scope, supposed=True)
        option, (address, rivalled), (quantity, uncounted) = (
            read_option(scope),
            read_address(scope),
            read_quantity(scope),
        )
        doubts = {"option": option.unsure, "address": rivalled, "quantity": uncounted}
        return replace(
            want,
            pointer=self._pointer(mention, scope, span),
            reason=reason.category,
            reason_words=reason.words,
            faint=reason.faint,
            supposed=reason.category != stated.category,
            option=option,
            address=address,
            quantity=quantity,
            doubts=(*want.doubts, *(name for name, doubted in doubts.items() if doubted)),
        )

    def _pointer(self, mention: Mention | None, scope: Scope, span: Span) -> Pointer:
        text = scope.text
        clause = scope.only(text.clause(span))
        nearest = read_when(clause)
        states, ordinals = scope.find_any("state"), scope.find_any("ordinal")
        return Pointer(
            order_id=mention.order_id if mention else "",
            products=mention.products if mention else (),
            words=mention.words if mention else "",
            when=nearest if nearest and nearest.anchored else read_when(scope),
            state=states[-1].value if states else "",
            option=read_owned_option(scope),
            ordinal=int(ordinals[-1].value) if ordinals else 0,
            every=bool(clause.find("count.all")),
            pronoun=bool(scope.find("mention.pronoun")),
            unsure=self._is_unsure(mention, span),
        )

    def _is_unsure(self, mention: Mention | None, span: Span) -> bool:
        text = self.scope.text
        if mention is None:
            return not text.has("mention.this_order") and _names_something_else(text, span)
        elsewhere = not any(text.clause(span).holds(m.span) for m in self.scope.mentions)
        return self._contested(mention, span) or (
            elsewhere and not mention.order_id and _names_something_else(text, span)
        )

    def _contested(self, mention: Mention, span: Span) -> bool:
        """The only product named is excluded, or the request leans on a sentence that names two."""
        text = self.scope.text
        if text.after(mention.span, "mention.excluded") and not text.has("color.any"):
            return not text.has("reason.wrong")
        source = text.sentence(mention.span)
        if source == text.sentence(span):
            return False
        if len(self.at(span)) > 1:
            return not text.has("count.all", text.sentence(span))
        return (
            len({m.key for m in self.mentions if source.holds(m.span)}) > 1
            and text.clause(mention.span).start == source.start
        )


def find_subjects(scope: Scope, acts: list[Span]) -> Subjects:
    text = scope.text
    mentions = _meant(text, list(scope.mentions), acts)
    if any(m.products for m in mentions):  # the bed that the blanket is for is no subject
        mentions = [m for m in mentions if m.is_known or _is_object(m, acts)]
    mentions = _numbered(text, mentions)
    starts = [0]
    for previous, mention in pairwise(mentions):
        start = max(text.clause(mention.span).start, previous.span.end)
        sentence = text.sentence(mention.span)
        trails = not sentence.holds(previous.span) and not any(act > mention.span for act in acts)
        if trails and any(sentence.holds(act) and not act.is_english for act in acts):
            starts.append(sentence.start)  # "취소해 주세요, 콜드브루요"
            continue
        between = [act for act in acts if start <= act.start < mention.span.start]
        if between:  # English puts the verb before its object, Korean after
            last = between[-1]
            start = last.start if last.is_english else max(last.end, last.start + 1)
        starts.append(start)
    stretches = [Span(start, end) for start, end in zip(starts, [*starts[1:], len(text.flat)], strict=True)]
    return Subjects(scope, tuple(mentions), tuple(stretches[: len(mentions)]))


def _meant(text: Text, mentions: list[Mention], acts: list[Span]) -> list[Mention]:
    """Drops products that are ruled out ("A 말고 B"), corrected, or only named in passing."""
    ruled_out = _ruled_out(text, mentions, acts)
    # "You sent boots instead of the sneakers" rules out nothing.
    if any(m.key not in ruled_out and (m.is_known or not text.has("reason.wrong")) for m in mentions):
        mentions = [m for m in mentions if m.key not in ruled_out]
    return [m for m in mentions if not _in_passing(text, m, mentions[0])] or mentions


def _ruled_out(text: Text, mentions: list[Mention], acts: list[Span]) -> set[tuple[str, ...]]:
    keys = {
        m.key
        for m in mentions
        if text.after(m.span, "mention.rejected_after") or text.before(m.span, "mention.rejected_before")
    }
    for correction in text.find("hedge.correction"):
        meant = [
            m
            for m in mentions
            if m.key not in keys and m.is_known and 0 <= m.span.start - correction.end < _NEAR
        ]
        if meant and acts and all(act.start < correction.start for act in acts):
            keys |= {m.key for m in mentions if m.span.start < meant[-1].span.start} - {meant[-1].key}
    return keys


def _in_passing(text: Text, mention: Mention, first: Mention) -> bool:
    """The coffee that leaks from the tumbler, or the thing that came in place of the one ordered."""
    span = mention.span
    if text.after(span, "mention.incidental_after") or text.before(span, "mention.incidental_before"):
        return True
    arrivals = text.find("reason.instead") + text.find("reason.wrong")
    return (
        mention is not first
        and (first.is_known or not mention.is_known)
        and any(arrival.holds(span) for arrival in arrivals)
    )


def _is_object(mention: Mention, acts: list[Span]) -> bool:
    span = mention.span
    return any(
        (0 <= act.start - span.end <= 2 and not mention.words.isascii())
        or (act.is_english and 0 < span.start - act.end <= 5)
        for act in acts
    )


def _numbered(text: Text, mentions: list[Mention]) -> list[Mention]:
    """An order number speaks for the product names around it, unless they are a list of orders."""
    numbers = {m.order_id for m in mentions if m.order_id}
    named = {m.key for m in mentions if not m.order_id}
    if len(numbers) == 1 and len(named) == 1:
        number = next(m for m in mentions if m.order_id)
        name = next(m for m in mentions if not m.order_id)
        first, second = sorted((number, name), key=lambda m: m.span)
        between = text.flat[first.span.end : second.span.start]
        listed = between.strip(", ") not in ("", "the", "my") and _joined(text, first, second)
        if len(between) < 40 and not listed:
            return [replace(number, products=name.products, words=name.words)]
    return mentions


def _joined(text: Text, first: Mention, second: Mention) -> bool:
    between = text.flat[first.span.end : second.span.start]
    return not between or bool(cue("mention.joined").pattern.match(between))


def _distinct(mentions: tuple[Mention, ...]) -> list[Mention]:
    return list({(mention.order_id, mention.key): mention for mention in mentions}.values())


def _names_something_else(text: Text, span: Span) -> bool:
    """Whether the verb's object is a noun that the vocabulary does not know, and so maybe another product."""
    if span.is_english:
        match = re.match(r" (?:for |on )?(?:my|the) ([a-z]+)", text.flat[span.end :])
        return bool(match and not cue("mention.plain").pattern.match(match[1]))
    nouns = [noun for noun in text.nouns(text.clause(span)) if noun.start + 1 < noun.end <= span.start]
    known = [
        s
        for name in ("reason.defect", "reason.mind", "option.same", "object.address")
        for s in text.find(name)
    ]
    return any(
        re.fullmatch("(주문)?[을를은는도]?좀?", text.flat[noun.end : span.start])
        and not cue("mention.plain").pattern.search(text.flat[: noun.end])
        and not any(noun.overlaps(other) for other in known)
        for noun in nouns
    )
