"""Step one: words into meaning."""

from dataclasses import replace
from functools import lru_cache

from haru.models.offline.understand.acts import ASKING, Act, find_acts
from haru.models.offline.understand.asides import is_an_aside, is_said_of_another
from haru.models.offline.understand.changes import asked_aspects, read_changes
from haru.models.offline.understand.doubts import is_undone
from haru.models.offline.understand.hedges import keeps_it
from haru.models.offline.understand.instructions import in_plain_words
from haru.models.offline.understand.meaning import Option, Product, Reading, Want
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
_DETAILS = ("option", "address", "quantity")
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
def understand_instruction(message: str, products: tuple[Product, ...], ids: tuple[str, ...]) -> Reading:
    """The same for a specialist. Whoever delegates has settled that it is meant, but not its details."""
    text = prepared(in_plain_words(message))
    reading = _read(whole_of(text, products, ids), instructed=True)
    requests = [want for want in reading.wants if want.mood == "request" and text.has("instruction.mark")]
    meant = [replace(w, doubts=tuple(d for d in w.doubts if d in _DETAILS)) for w in requests]
    return replace(reading, wants=tuple(meant) or reading.wants)


@lru_cache(maxsize=256)
def _read(scope: Scope, instructed: bool = False) -> Reading:
    text, bare = scope.text, Want("", "story", words=scope.text.raw)
    if text.has("talk.override"):
        return Reading((), bare, talk="override")
    # Each of these is weighed against the others, so a limit keeps the time in line with the length.
    crowds = (scope.mentions, text.clauses[::3], text.addresses(text.whole), *map(text.find, _WEIGHED))
    if max(map(len, crowds)) > _MOST_OF_A_KIND:
        return Reading((), bare, talk="too_long")
    acts = [] if text.has("reply.change_it") else find_acts(scope, instructed)
    subjects = find_subjects(scope, [act.span for act in acts])
    terse, details = is_terse(scope), _details(subjects)
    wants, hunch = tuple(_wants(subjects, acts)), read_hunch(scope, details)
    likely = hunch.topic if hunch and hunch.chance > _LIKELY else ""
    talk = next((kind for kind in _TALK if text.has(f"talk.{kind}") or likely == kind == "identity"), "")
    talk = "" if talk == "identity" and scope.mentions else talk  # "what are you charging for the fan?"
    # "Send it to…" beside a wish to buy is about the new purchase, and so are the colour and the size.
    named = any(act.form in ASKING and act.word not in ("send", "change") for act in acts)
    asks_facts = text.has("form.asking") and text.has("product.stock|product.price|product.options")
    if (text.has("asked.buy") or (likely == "buy" and not acts)) and not (named or asks_facts or instructed):
        wants, talk, details = (), "buy", bare
    elif not any(want.mood == "request" for want in wants):
        sums = _sums(text, details)
        of_points = text.has("club.subject") and not scope.mentions
        if text.has("asked.beyond") or (sums == "other" and not (acts or of_points)):
            wants, talk = (), "not_understood"
        elif sums not in ("", "other"):
            wants = (replace(details, intent="sums", mood="question", aspects=(sums,)),)
        elif talk == "identity" and (likely == talk or all(w.is_vague for w in wants)):
            wants = ()
        elif wants and text.has("asked.working"):  # it can give the rate or the limit, but not apply it
            wants = (*wants, Want("talk", aspects=("no_sums",)))
    idle = all(act.form == "story" for act in acts)
    reply = read_reply(scope, terse)
    plain_yes = terse or text.has("form.commanding") or opens_with(text, "reply.yes|reply.go")
    if reply in ("yes", "go") and not plain_yes and is_an_aside(scope):
        reply = ""  # "the judge gave it the go-ahead"
    stray = details.reason or details.option.named or details.quantity or any(want.loose for want in wants)
    if idle and stray and is_an_aside(scope):
        details = replace(details, reason="", reason_words="", option=Option(), quantity=None)
        wants = tuple(want for want in wants if want.mood != "story")
    elif idle and details.reason and is_said_of_another(scope, details.reason_words):
        details = replace(details, doubts=(*details.doubts, "aside"))
    goods = [mention.span for mention in scope.mentions]
    of_a_rule = not any(want.intent == "orders" for want in wants)
    several = {mention.key: mention for mention in subjects.mentions[:_MOST_PRODUCTS]}
    return Reading(
        wants=wants,
        details=details,
        meta=next((kind for kind in names("meta") if text.has(f"meta.{kind}") or likely == kind), ""),
        novel=novel_words(text, goods, of_a_rule) if text.has("form.asking") else frozenset(),
        each=tuple(subjects.filled(bare, m, m.span) for m in several.values() if len(several) > 1),
        hunch=hunch,
        reply=reply,
        talk=talk,
        terse=terse,
        opens_with_yes=opens_with(text, "reply.yes"),
        asks=text.has("form.asking"),
        commands=text.has("form.commanding"),
        holds_back=text.has("hedge.hold|hedge.later") or bool(keeps_it(text, text.whole)),
        wavers=not (terse and len(text.sentences) == 1) and (is_undone(scope) or text.has("hedge.unsure")),
        elliptic=text.has("reply.elliptic") and len(text.flat) < _LONGEST_ELLIPSIS,
        corrects=text.has("reply.meant"),
        also=text.has("reply.also"),
        same_address=text.has("reply.same_address"),
    )


def _sums(text: Text, details: Want) -> str:
    """What is to be worked out over the customer's orders, if anything."""
    kind = next(iter(text.cues("sums")), "")
    of_orders = text.has("asked.orders") or details.pointer.words
    return kind if of_orders and (kind in ("other", "stock") or not text.has("asked.not_sums")) else ""


def _details(subjects: Subjects) -> Want:
    text = subjects.scope.text
    cues = [name for group in ("club_rule", "product", "order") for name in text.cues(group)]
    cues += ["feature"] * text.has("product_fact.feature") + ["amount"] * text.has("order_fact.amount")
    aspects = (*asked_aspects(text, text.whole), *cues)
    cases = text.find_any("grade") or text.find_any("payment")
    want = Want("", "story", aspects=aspects, subject=cases[-1].value if cases else "", words=text.raw)
    return subjects.filled(want, next(reversed(subjects.mentions), None), text.whole, subjects.scope)


def _wants(subjects: Subjects, acts: list[Act]) -> list[Want]:
    text = subjects.scope.text
    ticket = read_ticket(subjects.scope, acts)
    requested = [act.span for act in acts if act.form in ASKING]
    # "환불 접수됐나요?" asks after a request that was made; it is no question about refunds.
    follow_ups = [text.sentence(span) for span in text.find("topic.requests")]
    acts = [act for act in acts if act.span in requested or not any(s.holds(act.span) for s in follow_ups)]
    changes = read_changes(subjects, acts)

    of_changes = [text.sentence(act.span) for act in acts if act.form == "question" and act.intent != "other"]
    of_changes += [s for s in text.sentences for w in changes if w.aspects and text.words(s) == w.words]
    reported = ticket.subject if ticket and (ticket.mood == "request" or ticket.subject == "배송") else ""
    faults = text.find("fault.trouble|fault.parcel|fault.pass_on") if reported else []
    questions = read_questions(subjects, requested + faults, of_changes)
    if reported == "계정결제":  # "refund the double charge" asks for no order to be taken back
        goods = [w for w in changes if w.intent in ("exchange", "address") or (w.reason and not w.faint)]
        apart = goods if text.has("fault.overcharge|fault.charge") else changes
        changes = [want for want in apart if want.mood == "request"]
        questions = [want for want in questions if want.intent not in ("policy", "product")]
    others = (
        [*questions, ticket] if ticket and (reported or all(w.is_vague for w in questions)) else questions
    )
    requests = any(want.mood == "request" for want in changes)
    if not requests and any(act.intent == "withdraw" and act.form in ASKING for act in acts):
        others.append(Want("withdraw", "request", words=text.raw))
    # Stories and refusals drop out, as does a musing or bare question that something outweighs.
    service = any(want.intent == "policy" for want in questions) and not text.has("reply.also")
    timed = [want for want in changes if {"window", "timing"} & set(want.aspects)]
    asked = timed if service else [want for want in changes if want.aspects or not requests]
    live = [w for w in changes if w.mood == "request" or (w.mood in ("question", "musing") and w in asked)]
    return [*live, *others] or [replace(want, aspects=()) for want in changes]
