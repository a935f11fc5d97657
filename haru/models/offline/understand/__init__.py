"""Step one: words into meaning."""

from dataclasses import replace
from functools import lru_cache

from haru.models.offline.understand.acts import ASKING, Act, find_acts, in_plain_words
from haru.models.offline.understand.changes import asked_aspects, read_changes
from haru.models.offline.understand.hedges import is_undone, keeps_it
from haru.models.offline.understand.meaning import ABOUT_AN_ORDER, Product, Reading, Want
from haru.models.offline.understand.questions import read_questions
from haru.models.offline.understand.replies import is_terse, opens_with, read_reply, without_asides
from haru.models.offline.understand.scope import Scope, whole_of
from haru.models.offline.understand.subjects import Subjects, find_subjects
from haru.models.offline.understand.terms import novel_words
from haru.models.offline.understand.text import prepared
from haru.models.offline.understand.tickets import read_ticket
from haru.models.offline.understand.topics import as_question, read_topic
from haru.models.offline.vocabulary import table

_TALK = ("identity", "elsewhere", "greeting", "thanks")
_ABOUT_ITSELF, _POLITE = ("identity", "limits"), ("greeting", "thanks")
_NO_TOOL = {"beyond": "beyond", "identity": "identity", "limits": "limits", "team": "", "again": ""}
_DETAILS = ("option", "address", "quantity")
_LONGEST_ELLIPSIS, _MOST_PRODUCTS, _MOST_OF_A_KIND = 40, 6, 24
_UNLIKELY, _LIKELY, _CERTAIN = 0.1, 0.6, 0.95
_WEIGHED = ("act.any", "color.any", "size.any", "option.number", "count.word", "reason.defect", "reason.mind")


@lru_cache(maxsize=4096)
def understand(message: str, products: tuple[Product, ...] = (), order_ids: tuple[str, ...] = ()) -> Reading:
    """What the message wants. Given the customer's products and orders, it also knows them by name."""
    return _read(whole_of(prepared(message), products, order_ids))


@lru_cache(maxsize=256)
def understand_instruction(message: str, products: tuple[Product, ...], ids: tuple[str, ...]) -> Reading:
    """The same for a specialist. Whoever delegates has settled that it is meant, but not its details."""
    text = prepared(in_plain_words(message))
    reading = _read(whole_of(text, products, ids), instructed=True)
    handed_on = text.has("instruction.hand_on") and not text.has("instruction.veto")
    requests = [w for w in reading.wants if w.asks_for_a_change and text.has("instruction.mark")]
    meant = [replace(w, doubts=tuple(d for d in w.doubts if d in _DETAILS)) for w in requests]
    tickets = [want for want in reading.wants if want.intent in ("ticket", "withdraw")]
    if handed_on and not (meant or tickets):
        tickets = [Want("ticket", subject="기타", words=text.raw)]
    reported = text.has("instruction.mark") and not text.has("instruction.veto|instruction.enquiry")
    for ticket in (each for each in tickets if handed_on or reported or each.mood == "request"):
        kinds = text.cues("ticket_about") * (ticket.subject == "기타" and not text.has("ticket_kind.any"))
        meant.append(replace(ticket, mood="request", subject=next(iter(kinds), ticket.subject)))
    return replace(reading, wants=tuple(meant) or reading.wants)


@lru_cache(maxsize=256)
def _read(scope: Scope, instructed: bool = False) -> Reading:
    text, bare = scope.text, Want("", "story", words=scope.text.raw)
    # Each of these is weighed against the others, so a limit keeps the time in line with the length.
    crowds = (scope.mentions, text.clauses[::3], text.addresses(text.whole), *map(text.find, _WEIGHED))
    if max(map(len, crowds)) > _MOST_OF_A_KIND:
        return Reading((), bare, talk="too_long")
    (topic, odds), asks = read_topic(scope), text.has("form.asking")
    wonders = asks and odds["team"] + odds["limits"] + odds["identity"] > _LIKELY
    if text.has("talk.override") and not wonders:  # "do you make your answers up?" tries nothing
        return Reading((), bare, talk="override")
    acts = [] if text.has("reply.change_it") else find_acts(scope, instructed)
    subjects = find_subjects(scope, [act.span for act in acts])
    terse, details = is_terse(scope), _details(subjects)
    wants, hunch = tuple(_wants(subjects, acts)), as_question(topic, scope, details)
    likely = topic if hunch and odds[topic] > _LIKELY else ""
    # Not "what are you charging for the fan?", nor "what is your best price?".
    outweighed = {k: asks and odds[k] < _UNLIKELY for k in _POLITE} | {"identity": bool(scope.mentions)}
    said = [kind for kind in _TALK if text.has(f"talk.{kind}") and not outweighed.get(kind)]
    talk = likely if likely in _ABOUT_ITSELF else next(iter(said), "")
    # "Send it to…" beside a wish to buy is about the new purchase, and so are the colour and the size.
    named = instructed or any(act.form in ASKING and act.word not in ("send", "change") for act in acts)
    named = named or any(want.intent == "ticket" and want.mood == "request" for want in wants)
    asks_facts = asks and text.has("product.stock|product.price|product.options|service.any")
    rules = [w for w in wants if w.mood == "question" and w.intent in ("membership", *ABOUT_AN_ORDER)]
    applied = odds["no_sums"] > _LIKELY / 2 and rules and not details.option.named
    applied = applied or bool(scope.mentions and all(want.intent == "membership" for want in wants))
    detailed = details.option.firm or details.pointer.order_id or text.has("object.address|service.any")
    no_tool = text.has("asked.beyond") or (likely in _NO_TOOL and not detailed)
    changes = ((details.address or terse) and not scope.mentions) or (details.reason and details.option.firm)
    if (text.has("asked.buy") or (likely == "buy" and not changes)) and not (named or asks_facts):
        wants, talk, details = (), "buy", bare
    elif no_tool and not (named or details.address):
        wants, talk, details = (), _NO_TOOL.get(likely, "beyond"), bare
    elif talk in _ABOUT_ITSELF and all(want.is_vague for want in wants):
        wants = ()
    elif wants and (text.has("asked.working") or applied):  # it can give a rate, but not apply it
        wants = (*wants, Want("talk", aspects=("no_sums",)))
    elif odds["membership"] < _CERTAIN and all(w.mood != "request" and w.intent != "requests" for w in wants):
        wants = _sums(scope, details, odds) or wants
    wants, details = without_asides(scope, wants, details, all(act.form == "story" for act in acts))
    enquires = asks or odds["service"] + odds["membership"] > _LIKELY
    several = {mention.key: mention for mention in subjects.mentions[:_MOST_PRODUCTS]}
    return Reading(
        wants=wants,
        details=details,
        meta=next((kind for kind in table("meta") if text.has(f"meta.{kind}") or likely == kind), ""),
        novel=novel_words(text, (m.span for m in scope.mentions)) if enquires else frozenset(),
        each=tuple(subjects.filled(bare, m, m.span) for m in several.values() if len(several) > 1),
        topic=topic,
        odds=odds,
        hunch=hunch,
        reply=read_reply(scope, terse),
        talk=talk,
        terse=terse,
        opens_with_yes=opens_with(text, "reply.yes"),
        asks=asks,
        commands=text.has("form.commanding"),
        holds_back=text.has("hedge.hold|hedge.later") or bool(keeps_it(text, text.whole)),
        wavers=not (terse and len(text.sentences) == 1) and (is_undone(scope) or text.has("hedge.unsure")),
        elliptic=text.has("reply.elliptic") and len(text.flat) < _LONGEST_ELLIPSIS,
        corrects=text.has("reply.meant"),
        also=text.has("reply.also"),
        same_address=text.has("reply.same_address"),
    )


def _sums(scope: Scope, details: Want, odds: dict[str, float]) -> tuple[Want, ...]:
    """What is to be worked out over orders or products, if anything, or else is known to be beyond it."""
    text, kind = scope.text, next(iter(scope.text.cues("sums")), "")
    if len({m.key for m in scope.mentions}) > 1 and text.has("asked.compared") and not text.cues("feature"):
        kind = "stock" if text.has("product.stock") else kind or "most" * text.has("product.price|order.paid")
    elif scope.mentions and (details.quantity or 0) > 1 and not (kind or text.has("order.paid")):
        kind = "priced" * text.has("product.price|aspect.fee")
    sure = odds["sums"] > _LIKELY and not text.has("act.any")
    kind = kind or "total" * (sure and text.has("asked.amount"))
    kind = kind * (text.has("form.asking") or odds["sums"] > 2 * _UNLIKELY)
    of_orders = sure or details.pointer.words or (text.has("asked.orders") and kind != "each")
    known = kind == "each" or details.pointer.state or details.pointer.when  # a narrowing that it can do
    other = odds["service"] + odds["beyond"] + odds["elsewhere"] + odds["no_sums"] * (not known)
    if other > _LIKELY or not (kind and of_orders) or (kind != "stock" and text.has("asked.not_sums")):
        return ()
    intent = "talk" if kind == "no_sums" else "sums"
    return (replace(details, intent=intent, mood="question", aspects=(kind,)),)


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
    others = list(questions)
    if ticket and (reported or all(want.is_vague for want in questions)):
        others.append(ticket)
    requests = any(want.mood == "request" for want in changes)
    if not requests and any(act.intent == "withdraw" and act.form in ASKING for act in acts):
        others.append(Want("withdraw", "request", words=text.raw))
    # Stories and refusals drop out, as does a musing or bare question that something outweighs.
    service = any(want.intent == "policy" for want in questions) and not text.has("reply.also")
    timed = [want for want in changes if {"window", "timing"} & set(want.aspects)]
    asked = timed if service else [want for want in changes if want.aspects or not requests]
    live = [w for w in changes if w.mood == "request" or (w.mood in ("question", "musing") and w in asked)]
    return [*live, *others] or [replace(want, aspects=()) for want in changes]
