"""Turns the acts of a message into wants: one for each order that is to be changed or is asked about."""

from dataclasses import dataclass, field, replace
from typing import cast

from haru.models.offline.learned import chances
from haru.models.offline.understand.acts import Act
from haru.models.offline.understand.doubts import find_doubts
from haru.models.offline.understand.hedges import is_conditional
from haru.models.offline.understand.meaning import CHANGES, Mood, Want
from haru.models.offline.understand.products import Mention
from haru.models.offline.understand.reasons import read_reason
from haru.models.offline.understand.replies import is_go_ahead
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.subjects import Subjects
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.understand.times import read_when
from haru.models.offline.vocabulary import names

_STRENGTH = ("refusal", "story", "musing", "question", "either", "desire", "request")
_SOUNDS_LIKE_A_REQUEST = 0.75


@dataclass
class _Matter:
    """The acts that say the same thing about the same order."""

    order: tuple[object, ...]  # equal for matters about one order
    mention: Mention | None
    listed: bool  # its product was listed together with others
    acts: list[Act] = field(default_factory=list)


def read_changes(subjects: Subjects, acts: list[Act]) -> list[Want]:
    text = subjects.scope.text
    matters: dict[tuple[object, ...], _Matter] = {}
    for act in (act for act in acts if act.intent in CHANGES):
        mentions: list[Mention | None] = [*subjects.at(act.span)] or [None]
        when = read_when(subjects.scope.only(text.clause(act.span)))
        for mention in mentions:
            order: tuple[object, ...] = (
                (mention.order_id, mention.key)
                if mention
                else (when.words if when and when.anchored else "",)
            )
            if order == ("",) and matters:
                order = next(reversed(matters.values())).order
            kind = "refund" if act.intent == "cancel" else act.intent
            matters.setdefault((kind, order), _Matter(order, mention, len(mentions) > 1)).acts.append(act)
    wants = [(matter, _want(subjects, matter, acts, alone=len(matters) == 1)) for matter in matters.values()]
    return _one_request_per_order(text, wants)


def _want(subjects: Subjects, matter: _Matter, acts: list[Act], alone: bool) -> Want:
    text = subjects.scope.text
    scope = subjects.about(matter.mention)
    if matter.listed and not read_reason(scope).category:
        scope = subjects.shared(matter.mention)
    act = max(matter.acts, key=lambda act: _STRENGTH.index(act.form))
    aspects, asked_in = _aspects(scope, matter, alone)
    form = act.form
    if matter.acts[-1].form == "refusal" and not (aspects and form != "request"):
        form = "refusal"
    elif form in ("musing", "question", "desire") and _told_to_go_ahead(text, act):
        form = "request"
    elif aspects and form not in ("request", "either") and (form != "story" or alone):
        form = "question"
    elif form == "story" and chances("requests", scope)["now"] > _SOUNDS_LIKE_A_REQUEST:
        form = "musing"  # no listed form of asking, so it is only offered
    payments = text.find_any("payment", asked_in) if "timing" in aspects else []
    want = Want(
        intent="either" if form == "either" else act.intent,
        mood=cast(Mood, "request" if form in ("desire", "either") else form),
        aspects=aspects,
        subject=payments[0].value if payments else "",
        words=text.words(asked_in),
    )
    if want.mood == "request":
        last = matter.acts[-1].span
        until = next((other.span.start for other in acts if other.span > last), text.whole.end)
        want = replace(want, doubts=tuple(find_doubts(scope, act.span, Span(text.clause(last).end, until))))
    want = subjects.filled(want, matter.mention, act.span, scope)
    return replace(want, loose=all(act.word == "change" for act in matter.acts) and not want.option.named)


def _aspects(scope: Scope, matter: _Matter, alone: bool) -> tuple[tuple[str, ...], Span]:
    """What is asked about the matter, in its own sentence or a later one, and where it is first asked."""
    text = scope.text
    first = text.sentence(matter.acts[0].span)
    past = all(act.form in ("story", "refusal") for act in matter.acts)
    asked: list[tuple[str, Span]] = []
    for sentence in text.sentences:
        own = [act for act in matter.acts if sentence.holds(act.span)]
        follows = (
            sentence > first
            and (alone or scope.holds(sentence))
            and not text.has("topic.not_a_change", sentence)
        )
        # After "I nearly returned them", a question of the price or the points is no question about returns.
        follows = follows and not (
            past and (text.has("order.paid", sentence) or text.has("club.subject", sentence))
        )
        asks = text.has("form.asking", sentence) or text.has("form.enquiring", sentence)
        if (own or follows) and (asks or (follows and (asked or matter.acts[0].form == "question"))):
            here = asked_aspects(text, sentence)
            if any(act.form == "request" for act in own):
                here = [
                    name
                    for name in here
                    if name == "timing" or (name == "fee" and text.has("idea.fee", sentence))
                ]
            asked += [(name, sentence) for name in here]
    return tuple(dict.fromkeys(name for name, _ in asked)), asked[0][1] if asked else first


def asked_aspects(text: Text, within: Span) -> list[str]:
    found = [name for name in names("aspect") if text.has(f"aspect.{name}", within)]
    if "timing" in found:  # "how much" and "how many days" then mean the wait for the money
        unmeant = {"window": "idea.window", "fee": "idea.fee"}
        return [name for name in found if name not in unmeant or text.has(unmeant[name], within)]
    return found


def _told_to_go_ahead(text: Text, act: Act) -> bool:
    """ "교환 되나요? 되면 접수해 주세요": the request comes without naming the act again."""
    later = text.find("reply.go", Span(text.clause(act.span).end, len(text.flat)))
    return not text.has("hedge.hold") and any(
        is_go_ahead(text, span)
        and not is_conditional(text, Span(text.sentence(span).start, text.clause(span).end))
        for span in later
    )


def _one_request_per_order(text: Text, wants: list[tuple[_Matter, Want]]) -> list[Want]:
    """Of two requests for one order, a correction picks the later. Otherwise the customer must choose."""
    requests: dict[object, tuple[_Matter, Want]] = {}
    for matter, want in (pair for pair in wants if pair[1].mood == "request"):
        if matter.order not in requests:
            requests[matter.order] = matter, want
            continue
        earlier, rival = requests[matter.order]
        corrects = text.has("hedge.correction", Span(earlier.acts[0].span.end, matter.acts[-1].span.start))
        # "Send these back and give me the 270" is one exchange.
        swaps = (
            want.option.named
            and want.intent == "exchange"
            and text.after(Span(0, earlier.acts[0].span.start), "object.sending_back")
        )
        if rival.intent != "either" and (corrects or swaps):
            requests[matter.order] = matter, want
        elif any(act.word != "send" for act in matter.acts):
            requests[matter.order] = matter, replace(want, intent="either")
    for matter, want in wants:
        if matter.order in requests and want.mood in ("story", "musing"):
            earlier, request = requests[matter.order]
            if text.has("hedge.correction", Span(earlier.acts[-1].span.end, matter.acts[-1].span.start)):
                requests[matter.order] = earlier, replace(request, intent="either")
    others = [want for matter, want in wants if matter.order not in requests]
    return [want for _, want in requests.values()] + others
