"""Turns the acts of a message into wants: one for each order that is to be changed or is asked about."""

from dataclasses import dataclass, replace
from typing import cast

from haru.models.offline.understand.acts import Act
from haru.models.offline.understand.details import (
    Scope,
    read_address,
    read_option,
    read_quantity,
    read_reason,
)
from haru.models.offline.understand.meaning import CHANGES, Mood, Want
from haru.models.offline.understand.products import Mention
from haru.models.offline.understand.subjects import Subjects
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.understand.times import read_when
from haru.models.offline.vocabulary import names

_STRENGTH = ("refusal", "story", "musing", "question", "either", "desire", "request")


@dataclass
class _Matter:
    """The acts that say the same thing about the same product."""

    intent: str
    mention: Mention | None
    acts: list[Act]
    company: int  # how many products were listed together


def read_changes(subjects: Subjects, acts: list[Act]) -> list[Want]:
    matters: dict[tuple[object, ...], _Matter] = {}
    for act in (act for act in acts if act.intent in CHANGES):
        named = subjects.at(act.span)
        mentions: list[Mention | None] = [*named] or [None]
        when = read_when(replace(subjects.scope, parts=(subjects.scope.text.clause(act.span),)))
        for mention in mentions:
            kind = "refund" if act.intent == "cancel" else act.intent
            time = when.words if when and when.anchored and not mention and len(acts) > 1 else ""
            key = (kind, mention and (mention.order_id or mention.key), time)
            matters.setdefault(key, _Matter(act.intent, mention, [], len(named))).acts.append(act)
    wants = [_want(subjects, matter, len(matters)) for matter in matters.values()]
    return _without_rivals(subjects.scope.text, wants, list(matters.values()))


def details(subjects: Subjects, scope: Scope, mention: Mention | None, span: Span, want: Want) -> Want:
    """The want with every detail that its scope gives."""
    stated = read_reason(scope)
    reason, words = read_reason(scope, supposed=True) if want.mood != "request" else stated
    return replace(
        want,
        pointer=subjects.pointer(mention, scope, span),
        reason=reason,
        reason_words=words,
        supposed=reason != stated[0],
        option=read_option(scope),
        address=read_address(scope),
        quantity=read_quantity(scope),
    )


def _want(subjects: Subjects, matter: _Matter, matters: int) -> Want:
    text = subjects.scope.text
    scope = subjects.about(matter.mention) if matter.company < 2 else _shared(subjects, matter)
    act = max(matter.acts, key=lambda act: _STRENGTH.index(act.form))
    aspects, asked_in = _aspects(text, scope, matter, matters)
    form = act.form
    last = matter.acts[-1]
    if last.form == "refusal" and last.intent == act.intent and not (aspects and form != "request"):
        form = "refusal"
    elif form != "request" and form != "refusal" and _told_to_go_ahead(text, act):
        form = "request"
    elif form in ("desire", "musing", "story", "refusal") and aspects and (form != "story" or matters == 1):
        form = "question"
    mood = cast(Mood, "request" if form in ("desire", "either") else form)
    want = Want(
        "either" if form == "either" else act.intent, mood, aspects=aspects, words=text.words(asked_in)
    )
    payments = text.find_any("payment", asked_in)
    if "timing" in aspects and payments:
        want = replace(want, subject=payments[0].value)
    return details(subjects, scope, matter.mention, act.span, want)


def _shared(subjects: Subjects, matter: _Matter) -> Scope:
    """Products listed together share the words around the list, unless each has a reason of its own."""
    own = subjects.about(matter.mention)
    return own if read_reason(own)[0] and matter.intent != "address" else subjects.scope


def _aspects(text: Text, scope: Scope, matter: _Matter, matters: int) -> tuple[tuple[str, ...], Span]:
    """What is asked about the matter, in its own sentence or a later one, and where."""
    first = text.sentence(matter.acts[0].span)
    requests = [act.span for act in matter.acts if act.form == "request"]
    found: list[str] = []
    asked_in = first
    for sentence in text.sentences:
        own = any(sentence.holds(act.span) for act in matter.acts)
        follows = sentence > first and (matters == 1 or scope.holds(sentence))
        other_topic = not own and (text.has("club.subject", sentence) or text.has("product.stock", sentence))
        if not (own or follows) or other_topic or not text.has("form.asking", sentence):
            continue
        here = [name for name in names("aspect") if text.has(f"aspect.{name}", sentence)]
        if any(sentence.holds(span) for span in requests):
            here = [name for name in here if name in ("fee", "timing")]
        if "timing" in here:
            here = [
                name
                for name in here
                if name != "window" and (name != "fee" or text.has("idea.fee", sentence))
            ]
        if here and not found:
            asked_in = sentence
        found += here
    return tuple(dict.fromkeys(found)), asked_in


def _told_to_go_ahead(text: Text, act: Act) -> bool:
    """ "교환 되나요? 되면 접수해 주세요": the request comes without naming the act again."""
    if act.form == "story" or text.has("hedge.hold"):
        return False
    for span in text.find("reply.go", Span(text.clause(act.span).end, len(text.flat))):
        sentence = text.sentence(span)
        harmless = text.find("hedge.harmless", sentence)
        conditional = any(
            not any(c.overlaps(h) for h in harmless) for c in text.find("hedge.condition", sentence)
        )
        if not conditional and not text.has("form.asking", sentence):
            return True
    return False


def _without_rivals(text: Text, wants: list[Want], matters: list[_Matter]) -> list[Want]:
    """An exchange and a refund of one product: a correction picks the later, otherwise the customer must choose."""
    kept: list[tuple[Want, _Matter]] = []
    for want, matter in zip(wants, matters, strict=True):
        rival = next(
            (
                pair
                for pair in kept
                if pair[1].mention == matter.mention
                or (
                    matter.mention
                    and pair[1].mention
                    and pair[1].mention.key == matter.mention.key
                    and pair[1].mention.order_id == matter.mention.order_id
                )
                if pair[0].pointer.when == want.pointer.when or matter.mention
            ),
            None,
        )
        if rival is None or "request" not in (rival[0].mood, want.mood):
            kept.append((want, matter))
        elif want.mood == "request" and rival[0].intent != "either":
            between = Span(rival[1].acts[0].span.end, matter.acts[-1].span.start)
            implied = all(act.implied for act in matter.acts)
            undecided = rival[0].mood == "request" and not text.has("hedge.correction", between)
            if not (implied and undecided):
                kept.remove(rival)
                sends_back = rival[0].intent == "refund" and rival[1].acts[0].span.value not in (
                    "환불",
                    "refund",
                )
                is_swap = sends_back and want.intent == "exchange" and want.option.named
                kept.append((replace(want, intent="either") if undecided and not is_swap else want, matter))
    return [want for want, _ in kept]
