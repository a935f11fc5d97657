"""Step one: words into meaning. Customers' messages and the supervisor's delegations are read alike."""

from dataclasses import replace
from functools import lru_cache
from typing import Literal

from haru.models.offline.understand.acts import Act, find_acts
from haru.models.offline.understand.changes import details, read_changes
from haru.models.offline.understand.details import Scope, option_spans
from haru.models.offline.understand.meaning import Product, Reading, Want
from haru.models.offline.understand.products import find_mentions
from haru.models.offline.understand.subjects import Subjects, find_subjects
from haru.models.offline.understand.text import Text
from haru.models.offline.understand.questions import read_questions
from haru.models.offline.understand.tickets import read_tickets
from haru.models.offline.vocabulary import cue

_TALK = ("identity", "elsewhere", "thanks", "greeting")
_STRAY_LETTERS = 3  # of a reply that may go unexplained

prepared = lru_cache(maxsize=256)(Text)


@lru_cache(maxsize=256)
def understand(message: str, products: tuple[Product, ...] = (), order_ids: tuple[str, ...] = ()) -> Reading:
    """What the message wants. Given the customer's products and orders, it also knows them by name."""
    text = prepared(message)
    if text.has("talk.override"):
        return Reading((), Want("", "story"), talk="override")
    scope = Scope(text, (text.whole,), tuple(find_mentions(text, products, order_ids)), products)
    acts = find_acts(scope)
    subjects = find_subjects(scope, [act.span for act in acts])
    mention = subjects.mentions[-1] if subjects.mentions else None
    found = details(subjects, scope, mention, text.whole, Want("", "story", words=text.raw))
    terse = _is_terse(scope, found)
    return Reading(
        wants=tuple(_wants(subjects, acts)),
        details=found,
        reply=_reply(text, terse),
        terse=terse,
        asks=text.has("form.asking"),
        holds_back=text.has("hedge.hold") or text.has("hedge.later") or _keeps(text),
        elliptic=text.has("reply.elliptic") and len(text.flat) < 40,
        resolved=text.has("form.resolved"),
        waiting=text.has("order_fact.overdue"),
        talk=next((kind for kind in _TALK if text.has(f"talk.{kind}")), ""),
    )


def _wants(subjects: Subjects, acts: list[Act]) -> list[Want]:
    text = subjects.scope.text
    tickets = read_tickets(text, acts)
    if tickets and text.quotations(text.whole) and tickets[0].words != text.raw:
        acts = [act for act in acts if act.intent != "other"]
    requested = [act.span for act in acts if act.form in ("request", "desire")]
    # "환불 접수됐나요?" asks after a request that was made; it is no question about refunds.
    follow_ups = [text.sentence(span) for span in text.find("topic.requests")]
    acts = [act for act in acts if act.span in requested or not any(s.holds(act.span) for s in follow_ups)]
    changes = read_changes(subjects, acts)
    asked = [act.span for act in acts if act.form == "question" and act.intent != "other"]
    asked = [text.sentence(span) for span in asked]
    asked += [s for s in text.sentences for want in changes if want.aspects and text.words(s) == want.words]
    faults = [*text.find("fault.trouble"), *text.find("fault.parcel")] if tickets else []
    questions = read_questions(subjects, requested + faults, asked)
    if tickets and tickets[0].subject == "계정결제":
        questions = [want for want in questions if want.intent not in ("policy", "product")]
        changes = [want for want in changes if want.mood == "request" and not _about_a_charge(want)]
    withdrawals = [
        Want("withdraw", "request", words=text.raw)
        for a in acts
        if a.intent == "withdraw" and a.span in requested
    ]
    live = [want for want in changes if want.mood in ("request", "question", "musing")]
    if any(want.mood == "request" for want in live):
        withdrawals = []
        live = [want for want in live if want.mood == "request" or want.aspects]
    if any(want.intent == "policy" for want in questions):
        live = [
            want
            for want in live
            if want.mood == "request" or not any(q.words == want.words for q in questions)
        ]
    others = [*questions, *withdrawals[:1], *tickets]
    return [*live, *others] or changes


def _about_a_charge(want: Want) -> bool:
    """ "Refund the double charge" is for a person: it asks for no order to be taken back."""
    return (
        want.intent in ("refund", "cancel") and not want.reason and prepared(want.words).has("fault.charge")
    )


def _keeps(text: Text) -> bool:
    return text.has("hedge.keep") and not text.has("hedge.of_the_rest")


def _reply(text: Text, terse: bool) -> Literal["yes", "go", "no", ""]:
    opening = (
        text.flat.lstrip("아헉음흠오앗., ")
        if not text.flat.startswith(("아니", "아뇨", "아냐", "아녀", "아닙", "오케", "오키"))
        else text.flat
    )
    says_no = any(span.start <= len(text.flat) - len(opening) + 4 for span in text.find("reply.no"))
    go = [span for span in text.find("reply.go") if not text.has("form.doubt", text.sentence(span))]
    if text.has("hedge.hold") or _keeps(text):
        return "no"
    harmless = text.find("hedge.harmless")
    conditional = any(not any(c.overlaps(h) for h in harmless) for c in text.find("hedge.condition"))
    if (
        go
        and not text.has("hedge.later")
        and (terse or not (says_no or conditional or text.has("hedge.reported")))
    ):
        return "go"
    if says_no:
        return "no"
    says_yes = cue("reply.yes").pattern.match(opening) or cue("reply.yes").pattern.match(text.flat)
    return "yes" if says_yes and terse and "?" not in text.flat else ""


def _is_terse(scope: Scope, found: Want) -> bool:
    """Whether the message holds nothing but a reply, the details of a request, and padding."""
    text = scope.text
    cues = (
        "reply.yes",
        "reply.go",
        "reply.padding",
        "option.same",
        "option.bigger",
        "option.smaller",
        "count.word",
        "object.address",
    )
    known = [span for name in cues for span in text.find(name)]
    known += [*option_spans(scope), *(mention.span for mention in scope.mentions)]
    if found.reason and not text.has("form.past_or_other"):
        known += [
            text.clause(s)
            for name in ("reason.mind", "reason.defect", "reason.about_fit")
            for s in text.find(name)
        ]
    covered = {at for span in known for at in range(span.start, span.end)}
    return (
        sum(letter.isalpha() and at not in covered for at, letter in enumerate(text.flat)) <= _STRAY_LETTERS
    )
