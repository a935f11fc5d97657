"""Step one: words into meaning. Customers' messages and the supervisor's delegations are read alike."""

from dataclasses import replace
from functools import lru_cache

from haru.models.offline.understand.acts import ASKING, Act, find_acts
from haru.models.offline.understand.changes import asked_aspects, read_changes
from haru.models.offline.understand.doubts import is_undone
from haru.models.offline.understand.hedges import keeps_it
from haru.models.offline.understand.meaning import Product, Reading, Want
from haru.models.offline.understand.questions import guess_questions, read_questions
from haru.models.offline.understand.replies import is_terse, opens_with, read_reply
from haru.models.offline.understand.scope import Scope, whole_of
from haru.models.offline.understand.subjects import Subjects, find_subjects
from haru.models.offline.understand.text import Text
from haru.models.offline.understand.tickets import read_ticket
from haru.models.offline.understand.topics import read_hunch
from haru.models.offline.vocabulary import names

_TALK = ("identity", "elsewhere", "greeting", "thanks")
_LONGEST_ELLIPSIS = 40
_MOST_PRODUCTS = 6

prepared = lru_cache(maxsize=256)(Text)


@lru_cache(maxsize=256)
def understand(message: str, products: tuple[Product, ...] = (), order_ids: tuple[str, ...] = ()) -> Reading:
    """What the message wants. Given the customer's products and orders, it also knows them by name."""
    text = prepared(message)
    if text.has("talk.override"):
        return Reading((), Want("", "story"), talk="override")
    scope = whole_of(text, products, order_ids)
    acts = find_acts(scope)
    subjects = find_subjects(scope, [act.span for act in acts])
    terse = is_terse(scope)
    wants = tuple(_wants(subjects, acts))
    return Reading(
        wants=wants,
        guesses=() if wants else tuple(guess_questions(subjects)),
        details=_details(subjects),
        each=tuple(_own_details(subjects)),
        hunch=read_hunch(subjects),
        reply=read_reply(scope, terse),
        talk=next((kind for kind in _TALK if text.has(f"talk.{kind}")), ""),
        terse=terse,
        opens_with_yes=opens_with(text, "reply.yes"),
        asks=text.has("form.asking"),
        commands=text.has("form.commanding"),
        holds_back=text.has("hedge.hold") or text.has("hedge.later") or bool(keeps_it(text, text.whole)),
        wavers=not (terse and len(text.sentences) == 1) and (is_undone(scope) or text.has("hedge.unsure")),
        resolved=text.has("form.resolved"),
        elliptic=text.has("reply.elliptic") and len(text.flat) < _LONGEST_ELLIPSIS,
        corrects=text.has("reply.meant"),
        also=text.has("reply.also"),
        same_address=text.has("reply.same_address"),
        as_before=text.has("reply.as_before"),
        overdue=text.has("order_fact.overdue"),
    )


def _details(subjects: Subjects) -> Want:
    text = subjects.scope.text
    cues = [
        name
        for group in ("club_rule", "product", "order")
        for name in names(group)
        if text.has(f"{group}.{name}")
    ]
    cues += ["feature"] * text.has("product_fact.feature") + ["amount"] * text.has("order_fact.amount")
    aspects = (*asked_aspects(text, text.whole), *cues)
    cases = text.find_any("grade") or text.find_any("payment")
    want = Want("", "story", aspects=aspects, subject=cases[-1].value if cases else "", words=text.raw)
    return subjects.filled(
        want, subjects.mentions[-1] if subjects.mentions else None, text.whole, subjects.scope
    )


def _own_details(subjects: Subjects) -> list[Want]:
    mentions = {mention.key: mention for mention in subjects.mentions[:_MOST_PRODUCTS]}
    want = Want("", "story", words=subjects.scope.text.raw)
    return [subjects.filled(want, m, m.span) for m in mentions.values() if len(mentions) > 1]


def _wants(subjects: Subjects, acts: list[Act]) -> list[Want]:
    text = subjects.scope.text
    ticket = read_ticket(subjects.scope, acts)
    requested = [act.span for act in acts if act.form in ASKING]
    # "환불 접수됐나요?" asks after a request that was made; it is no question about refunds.
    follow_ups = [text.sentence(span) for span in text.find("topic.requests")]
    acts = [act for act in acts if act.span in requested or not any(s.holds(act.span) for s in follow_ups)]
    changes = read_changes(subjects, acts)

    about_changes = [
        text.sentence(act.span) for act in acts if act.form == "question" and act.intent != "other"
    ]
    about_changes += [s for s in text.sentences for w in changes if w.aspects and text.words(s) == w.words]
    reported = ticket and (ticket.mood == "request" or ticket.subject == "배송")
    faults = [s for name in ("trouble", "parcel", "pass_on") for s in text.find(f"fault.{name}") if reported]
    questions = read_questions(subjects, requested + faults, about_changes)
    if reported and ticket and ticket.subject == "계정결제":
        changes = [w for w in changes if w.mood == "request" and not _is_of_a_charge(subjects.scope, w)]
        questions = [want for want in questions if want.intent not in ("policy", "product")]

    live = _still_meant(text, changes, questions)
    if (
        ticket
        and ticket.mood != "request"
        and any(want.intent in ("requests", "policy", "membership", "orders") for want in questions)
        and ticket.subject != "배송"
    ):
        ticket = None
    others = [*questions, *([ticket] if ticket else [])]
    if any(act.intent == "withdraw" and act.form in ASKING for act in acts) and not any(
        w.mood == "request" for w in live
    ):
        others.append(Want("withdraw", "request", words=text.raw))
    return [*live, *others] or [replace(want, aspects=()) for want in changes]


def _is_of_a_charge(scope: Scope, want: Want) -> bool:
    """ "Refund the double charge" is for a person: it asks for no order to be taken back."""
    if want.intent not in ("refund", "cancel") or (want.reason and not want.faint):
        return False
    if len({mention.key for mention in scope.mentions}) > 1 and scope.text.has("reply.also"):
        return False
    return bool(
        scope.find("fault.overcharge") or (scope.find("fault.charge") and not want.pointer.names_order)
    )


def _still_meant(text: Text, changes: list[Want], questions: list[Want]) -> list[Want]:
    """Stories and refusals drop out, as does a musing or bare question that something outweighs."""
    outweighed = any(want.mood == "request" for want in changes)
    # In "what does a return from abroad cost?" the fee is the service's; in "the fee, and do you…" it is not.
    fees, services = text.find("idea.fee"), text.find("service.any")
    listed = (
        bool(fees and services)
        and fees[0] < services[0]
        and (text.has("reply.also") or text.has("form.listing"))
    )
    other_policy = any(want.intent == "policy" for want in questions) and not listed
    live = []
    for want in changes:
        asks = {"window", "timing"} & set(want.aspects) if other_policy else want.aspects or not outweighed
        if want.mood == "request" or (want.mood in ("question", "musing") and asks):
            live.append(want)
    return live
