"""Works out which product each part of a message is about."""

import re
from collections.abc import Iterable
from dataclasses import replace
from itertools import pairwise
from typing import NamedTuple

from haru.models.offline.understand.details import read_address, read_quantity, read_when
from haru.models.offline.understand.meaning import Pointer, Want
from haru.models.offline.understand.options import read_option, read_owned_option
from haru.models.offline.understand.products import Mention
from haru.models.offline.understand.reasons import read_reason
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import cue

_NEAR = 20  # characters


class Subjects(NamedTuple):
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
        # "All of them" means every product so far, unless an earlier one has had its own request.
        apart = text.has("act.any", Span(0, self.stretches[index].start))
        if text.has("count.all", clause) and not (clause.holds(self.mentions[index].span) or apart):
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
        return self.scope.only(*own)

    def shared(self, mention: Mention | None) -> Scope:
        """The words about a product and about any list of products, but not those about another alone."""
        text = self.scope.text
        listed = [m for pair in pairwise(self.mentions) if _joined(text, *pair) for m in pair]
        parts = [s for m, s in zip(self.mentions, self.stretches, strict=True) if m in listed]
        parts += [Span(s.start, text.sentence(s).end) for s in text.find("count.all")]
        return self.scope.only(*sorted({*parts, *self.about(mention).parts}))

    def filled(self, want: Want, mention: Mention | None, span: Span, scope: Scope | None = None) -> Want:
        """The want at the span, with every detail that the words about its product give."""
        scope = scope or self.about(mention)
        stated = read_reason(scope)
        reason = stated if want.mood == "request" else read_reason(scope, supposed=True)
        option = read_option(scope)
        (address, rivalled), (quantity, uncounted) = read_address(scope), read_quantity(scope)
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
        pronouns = [word for word in scope.find("mention.pronoun") if not mention or word < mention.span]
        return Pointer(
            order_id=mention.order_id if mention else "",
            products=mention.products if mention else (),
            words=mention.words if mention else "",
            when=nearest if nearest and nearest.anchored else read_when(scope),
            state=states[-1].value if states else "",
            option=read_owned_option(scope),
            ordinal=int(ordinals[-1].value) if ordinals else 0,
            every=clause.has("count.all"),
            pronoun=bool(pronouns) and not (mention and text.before(mention.span, "mention.determiner")),
            unsure=self._is_unsure(mention, span),
        )

    def _is_unsure(self, mention: Mention | None, span: Span) -> bool:
        """The verb has another object, the product is excluded, or a sentence before it names two."""
        text = self.scope.text
        if mention is None:
            return not text.has("mention.this_order") and _names_something_else(text, span)
        if text.after(mention.span, "mention.excluded") and not text.has("color.any|reason.wrong"):
            return True
        source = text.sentence(mention.span)
        rivals = {m.key for m in self.mentions if source.holds(m.span)}
        if len(rivals) > 1 and not (source.holds(span) or text.has("count.all", text.sentence(span))):
            return len(self.at(span)) > 1 or text.clause(mention.span).start == source.start
        elsewhere = not any(text.clause(span).holds(m.span) for m in self.scope.mentions)
        return elsewhere and not mention.order_id and _names_something_else(text, span)


def find_subjects(scope: Scope, acts: list[Span]) -> Subjects:
    text = scope.text
    mentions = _meant(text, list(scope.mentions), acts)
    if any(m.products for m in mentions):  # the bed that the blanket is for is no subject
        objects = [Span(a.end, a.end + 6) if a.is_english else Span(a.start - 3, a.start) for a in acts]
        mentions = [m for m in mentions if m.is_known or any(map(m.span.overlaps, objects))]
    mentions = _numbered(text, mentions)
    starts = [0]
    for previous, mention in pairwise(mentions):
        joints = [m.end for m in text.morphemes if m.value.endswith("/JC") and m.end <= mention.span.start]
        start = max(text.clause(mention.span).start, previous.span.end, *joints)  # "우산 두 개랑 | 마우스"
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
    out = {m.key for m in mentions if text.beside(m.span, "mention.rejected")}
    for correction in text.find("hedge.correction", Span(acts[-1].start, len(text.flat))) if acts else ():
        near = Span(correction.end, correction.end + _NEAR)
        for meant in [m for m in mentions if m.key not in out and m.is_known and near.holds(m.span)][-1:]:
            out |= {m.key for m in mentions if m.span < meant.span} - {meant.key}
    # "You sent boots instead of the sneakers" rules out nothing.
    if any(m.key not in out and (m.is_known or not text.has("reason.wrong")) for m in mentions):
        mentions = [m for m in mentions if m.key not in out]
    # The coffee that leaks from the tumbler, or the thing that came in place of the one ordered.
    arrivals = text.find("reason.instead|reason.wrong")
    came = [m for m in mentions[1:] if mentions[0].is_known and any(a.holds(m.span) for a in arrivals)]
    subjects = [m for m in mentions if m not in came and not text.beside(m.span, "mention.incidental")]
    return subjects or mentions


def _numbered(text: Text, mentions: list[Mention]) -> list[Mention]:
    """An order number speaks for the product's name beside it, unless they are a list of orders."""
    numbers, named = [m for m in mentions if m.order_id], [m for m in mentions if not m.order_id]
    if len(_distinct(numbers)) == len(_distinct(named)) == 1:
        first, second = sorted((numbers[0], named[0]), key=lambda m: m.span)
        between = text.flat[first.span.end : second.span.start]
        listed = between.strip(", ") not in ("", "the", "my") and _joined(text, first, second)
        if len(between) < 2 * _NEAR and not listed:
            return [numbers[0]._replace(products=named[0].products, words=named[0].words)]
    return mentions


def _joined(text: Text, first: Mention, second: Mention) -> bool:
    between = text.flat[first.span.end : second.span.start]
    return not between or cue("mention.joined").opens(between)


def _distinct(mentions: Iterable[Mention]) -> list[Mention]:
    return list({(mention.order_id, mention.key): mention for mention in mentions}.values())


def _names_something_else(text: Text, span: Span) -> bool:
    """Whether the verb's object is a noun that the vocabulary does not know, and so maybe another product."""
    if span.is_english:
        match = re.match(r" (?:for |on )?(?:my|the) ([a-z]+)", text.flat[span.end :])
        return bool(match and not cue("mention.plain").opens(match[1]))
    nouns = [noun for noun in text.nouns(text.clause(span)) if noun.start + 1 < noun.end <= span.start]
    known = text.find("reason.defect|reason.mind|option.same|object.address|when.any")
    return any(
        re.fullmatch("(주문)?[을를은는도]?좀?", text.flat[noun.end : span.start])
        and not cue("mention.plain").occurs(text.flat[: noun.end])
        and not any(noun.overlaps(other) for other in known)
        for noun in nouns
    )
