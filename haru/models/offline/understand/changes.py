"""Turns the acts of a message into wants: one for each order that is to be changed or is asked about."""

from dataclasses import replace
from typing import NamedTuple, cast

from haru.models.offline.learned import chances
from haru.models.offline.understand.acts import Act
from haru.models.offline.understand.details import read_when
from haru.models.offline.understand.hedges import find_doubts, is_conditional
from haru.models.offline.understand.meaning import CHANGES, Mood, Want
from haru.models.offline.understand.products import Mention
from haru.models.offline.understand.reasons import read_reason
from haru.models.offline.understand.replies import is_go_ahead
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.subjects import Subjects
from haru.models.offline.understand.text import Span, Text

_STRENGTH = ("refusal", "story", "musing", "question", "either", "desire", "request")
_SOUNDS_LIKE_A_REQUEST = 0.75


class _Matter(NamedTuple):
    """The acts that say the same thing about the same order."""

    order: tuple[object, ...]  # equal for matters about one order
    mention: Mention | None
    listed: bool  # its product was listed together with others
    acts: list[Act]


def read_changes(subjects: Subjects, acts: list[Act]) -> list[Want]:
    text = subjects.scope.text
    matters: dict[tuple[object, ...], _Matter] = {}
    for act in (act for act in acts if act.intent in CHANGES):
        mentions: list[Mention | None] = [*subjects.at(act.span)] or [None]
        when = read_when(subjects.scope.only(text.clause(act.span)))
        for mention in mentions:
            time = when.words if when and when.anchored else ""
            order: tuple[object, ...] = (mention.order_id, mention.key) if mention else (time,)
            if order == ("",) and matters:
                order = next(reversed(matters.values())).order
            kind = "refund" if act.intent == "cancel" else act.intent
            matters.setdefault((kind, order), _Matter(order, mention, len(mentions) > 1, [])).acts.append(act)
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
        form = "request" if _told_to_go_ahead(text, act) else "musing"  # an unlisted form is only offered
    want = Want(
        intent="either" if form == "either" else act.intent,
        mood=cast(Mood, "request" if form in ("desire", "either") else form),
        aspects=aspects,
        subject=text.only_one("payment", asked_in) * ("timing" in aspects),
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
    asked: list[tuple[str, Span]] = []
    for sentence in text.sentences:
        own = [act for act in matter.acts if sentence.holds(act.span)]
        follows = sentence > first and (alone or scope.holds(sentence))
        follows = follows and not text.has("topic.not_a_change|order.paid", sentence)
        if (own or follows) and text.has("form.asking|form.enquiring", sentence):
            # "교환비는 얼마고 환불은 며칠 걸려요?": of several matters, each may have its own question.
            apart = [] if alone or not own else asked_aspects(text, text.clause(own[-1].span))
            here = apart if set(apart) - {"able"} else asked_aspects(text, sentence)
            if any(act.form == "request" for act in own):  # its "can you" and "how" are only manners
                here = [n for n in here if n == "timing" or (n == "fee" and text.has("idea.fee", sentence))]
            asked += [(name, sentence) for name in here]
    return tuple(dict.fromkeys(name for name, _ in asked)), asked[0][1] if asked else first


def asked_aspects(text: Text, within: Span) -> list[str]:
    found = text.cues("aspect", within)
    if "timing" in found:  # "how much" and "how many days" then mean the wait for the money
        unmeant = {"window": "idea.window", "fee": "idea.fee"}
        return [name for name in found if name not in unmeant or text.has(unmeant[name], within)]
    return found


def _told_to_go_ahead(text: Text, act: Act) -> bool:
    """ "교환 되나요? 되면 접수해 주세요": the request comes without naming the act again."""
    later = text.find("reply.go", Span(text.clause(act.span).end, len(text.flat)))
    plain = [s for s in later if not is_conditional(text, Span(text.sentence(s).start, text.clause(s).end))]
    return not text.has("hedge.hold") and any(is_go_ahead(text, span) for span in plain)


def _one_request_per_order(text: Text, wants: list[tuple[_Matter, Want]]) -> list[Want]:
    """Of two requests for one order, a correction picks the later. Otherwise the customer must choose."""
    requests: dict[object, tuple[Span, Want]] = {}
    for matter, want in sorted(wants, key=lambda pair: pair[1].mood != "request"):
        span = matter.acts[-1].span
        earlier, rival = requests.get(matter.order, (span, None))
        corrects = text.has("hedge.correction", Span(earlier.end, span.start))
        # "Send these back and give me the 270" is one exchange.
        swaps = want.option.named and text.after(Span(0, earlier.start), "object.sending_back")
        if want.mood == "request" and (not rival or corrects or (swaps and want.intent == "exchange")):
            requests[matter.order] = span, want
        elif rival and (want.mood == "request" or (corrects and want.mood in ("story", "musing"))):
            requests[matter.order] = span, replace(rival, intent="either")
    others = [want for matter, want in wants if matter.order not in requests]
    return [want for _, want in requests.values()] + others
