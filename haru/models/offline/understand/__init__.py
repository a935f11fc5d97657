"""Step one: words into meaning."""

from dataclasses import replace
from functools import lru_cache

from haru.models.offline.learned import chances_of
from haru.models.offline.understand.acts import ASKING, Act, find_acts
from haru.models.offline.understand.asides import is_an_aside
from haru.models.offline.understand.changes import asked_aspects, read_changes
from haru.models.offline.understand.doubts import is_undone
from haru.models.offline.understand.hedges import keeps_it
from haru.models.offline.understand.instructions import in_plain_words
from haru.models.offline.understand.meaning import Option, Product, Reading, Want, is_vague
from haru.models.offline.understand.questions import read_questions
from haru.models.offline.understand.replies import is_terse, opens_with, read_reply
from haru.models.offline.understand.scope import Scope, whole_of
from haru.models.offline.understand.subjects import Subjects, find_subjects
from haru.models.offline.understand.terms import novel_words
from haru.models.offline.understand.text import Text, prepared
from haru.models.offline.understand.tickets import read_ticket
from haru.models.offline.understand.topics import read_hunch
from haru.models.offline.vocabulary import names

_TALK = ("identity", "elsewhere", "greeting", "thanks")
_LONGEST_ELLIPSIS = 40
_MOST_PRODUCTS = 6
_LIKELY = 0.6
_WEIGHED = ("act.any", "color.any", "size.any", "option.number", "count.word", "reason.defect", "reason.mind")
_MOST_OF_A_KIND = 24


@lru_cache(maxsize=4096)
def understand(message: str, products: tuple[Product, ...] = (), order_ids: tuple[str, ...] = ()) -> Reading:
    """What the message wants. Given the customer's products and orders, it also knows them by name."""
    return _read(whole_of(prepared(message), products, order_ids))


@lru_cache(maxsize=256)
def understand_instruction(
    message: str, products: tuple[Product, ...], order_ids: tuple[str, ...]
) -> Reading:
    """The same for a specialist. Whoever delegates has settled that it is meant, but not its details."""
    text = prepared(in_plain_words(message))
    reading = _read(whole_of(text, products, order_ids), instructed=True)
    requests = [
        replace(want, doubts=tuple(d for d in want.doubts if d in ("option", "address", "quantity")))
        for want in reading.wants
        if want.mood == "request" and text.has("instruction.mark")
    ]
    return replace(reading, wants=tuple(requests) or reading.wants)


def forget() -> None:
    """Drops every reading, so that a benchmark meets each message for the first time."""
    for cached in (understand, understand_instruction, prepared, _read, chances_of):
        cached.cache_clear()


@lru_cache(maxsize=256)
def _read(scope: Scope, instructed: bool = False) -> Reading:
    text = scope.text
    if text.has("talk.override"):
        return Reading((), Want("", "story"), talk="override")
    # Each of these is weighed against the others, so a limit keeps the time in line with the length.
    crowds = (scope.mentions, text.clauses[::3], text.addresses(text.whole), *map(text.find, _WEIGHED))
    if max(map(len, crowds)) > _MOST_OF_A_KIND:
        return Reading((), Want("", "story"), talk="too_long")
    acts = find_acts(scope, instructed)
    subjects = find_subjects(scope, [act.span for act in acts])
    terse, details, hunch = is_terse(scope), _details(subjects), read_hunch(subjects)
    wants = tuple(_wants(subjects, acts))
    likely = hunch.topic if hunch and hunch.chance > _LIKELY else ""
    talk = next((kind for kind in _TALK if text.has(f"talk.{kind}") or likely == kind == "identity"), "")
    talk = "" if talk == "identity" and scope.mentions else talk  # "what are you charging for the fan?"
    # "Send it to…" beside a wish to buy is about the new purchase, and so are the colour and the size.
    named = any(act.form in ASKING and act.word not in ("send", "change") for act in acts)
    asks_facts = text.has("form.asking") and any(
        {"stock", "price", "options"} & set(w.aspects) for w in wants
    )
    if (text.has("asked.buy") or (likely == "buy" and not acts)) and not (named or asks_facts or instructed):
        wants, talk, details = (), "buy", Want("", "story", words=text.raw)
    elif not any(want.mood == "request" for want in wants):
        sums = _sums(text, details)
        if text.has("asked.beyond") or (
            sums == "other" and not acts and (scope.mentions or not text.has("club.subject"))
        ):
            wants, talk = (), "not_understood"
        elif sums not in ("", "other"):
            wants = (replace(details, intent="sums", mood="question", aspects=(sums,)),)
        elif talk == "identity" and (likely == talk or all(map(is_vague, wants))):
            wants = ()
    idle = all(act.form == "story" for act in acts)
    reply = read_reply(scope, terse)
    plain_yes = text.has("form.commanding") or opens_with(text, "reply.yes") or opens_with(text, "reply.go")
    if reply in ("yes", "go") and not (terse or plain_yes) and is_an_aside(scope):
        reply = ""  # "the judge gave it the go-ahead"
    if idle and (details.reason or details.option.named or details.quantity) and is_an_aside(scope):
        details = replace(details, reason="", reason_words="", option=Option(), quantity=None)
        wants = tuple(want for want in wants if want.mood != "story")
    goods = [mention.span for mention in scope.mentions]
    of_a_rule = not any(want.intent == "orders" for want in wants)
    return Reading(
        wants=wants,
        details=details,
        meta=next((kind for kind in names("meta") if text.has(f"meta.{kind}") or likely == kind), ""),
        novel=novel_words(text, goods, of_a_rule) if text.has("form.asking") else frozenset(),
        each=tuple(_own_details(subjects)),
        hunch=hunch,
        reply=reply,
        talk=talk,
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


def _sums(text: Text, details: Want) -> str:
    """What is to be worked out over the customer's orders, if anything."""
    kind = next((name for name in names("sums") if text.has(f"sums.{name}")), "")
    of_orders = text.has("asked.orders") or details.pointer.words
    return kind if of_orders and (kind == "other" or not text.has("asked.not_sums")) else ""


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
