"""Messages that lean on the last turn: a question continued, a request corrected or repeated."""

from dataclasses import replace

from haru.models.offline.decide.drafts import merged
from haru.models.offline.decide.situation import Memory
from haru.models.offline.understand.meaning import ABOUT_AN_ORDER, CHANGES, MIND, Reading, Want
from haru.models.offline.understand.text import prepared
from haru.models.offline.vocabulary import names

_ASPECTS_OF = {"membership": "club_rule", "product": "product", "orders": "order"}


def followed_up(memory: Memory, reading: Reading) -> list[Want]:
    return _repeated(memory, reading) or _asked_after(memory, reading) or _continued(memory, reading)


def _continued(memory: Memory, reading: Reading) -> list[Want]:
    """The last question again, with what this message changes in it."""
    last, found = memory.question, reading.details
    if last is None or last.intent in ("policy", "unknown", "requests") or reading.talk == "elsewhere":
        return []
    own = [want for want in reading.wants if not want.is_vague]
    kinds = names(_ASPECTS_OF.get(last.intent, "aspect"))
    aspects = tuple(aspect for aspect in found.aspects if aspect in kinds and aspect != "able")
    varies = aspects or found.reason or found.subject or found.option.named
    goes_on = last.intent in ABOUT_AN_ORDER and not found.pointer.names_order and not reading.novel
    if own:
        continues = len(own) == 1 and _is_incomplete(own[0], last.intent, reading.elliptic)
    else:
        continues = "feature" not in found.aspects and bool(reading.elliptic or varies or goes_on)
    if not (continues and (reading.asks or reading.elliptic)):
        return []
    intent = own[0].intent if own and own[0].intent in CHANGES else last.intent
    aspects = aspects or tuple(aspect for aspect in last.aspects if aspect != "mine" or not found.subject)
    want = replace(found, intent=intent, mood="question", aspects=aspects or last.aspects)
    return [want if found.pointer.names_order else merged(want, replace(last, order_id=""))]


def _is_incomplete(want: Want, last_intent: str, elliptic: bool) -> bool:
    if want.intent == "membership":  # "and for gold?"
        return elliptic and last_intent == want.intent and want.aspects == ("mine",) and bool(want.subject)
    if want.intent in ("policy", "either"):
        return last_intent in ABOUT_AN_ORDER and bool(want.aspects) and not want.subject
    return {want.intent, last_intent} <= set(ABOUT_AN_ORDER) and elliptic and not want.aspects


def _asked_after(memory: Memory, reading: Reading) -> list[Want]:
    """ "How much will I get back, and when?", just after a request was filed."""
    last, found = memory.request, reading.details
    just_now = found.pointer.when and found.pointer.when.kind == "today"
    elsewhere = found.subject or (found.pointer.names_order and not just_now)
    if last is None or memory.drafts or not reading.asks or elsewhere:
        return []
    if {want.intent for want in reading.wants} - {last.intent, "refund", "either", "policy", "unknown"}:
        return []
    topics = {*found.aspects, reading.hunch.topic if reading.hunch and reading.hunch.chance > 0.5 else ""}
    if "timing" in topics and last.intent in ("refund", "cancel"):
        return [replace(found, intent="refund", mood="question", aspects=("timing",))]
    # Just after a request, a question that names nothing new asks after it.
    bare = not (reading.wants or reading.novel or reading.talk) and memory.verdict[0] == "filed"
    return [Want("requests", aspects=("fee",))] * bool(bare or topics & {"fee", "amount"})


def _repeated(memory: Memory, reading: Reading) -> list[Want]:
    """The last request again, for another order: as a correction, or in addition."""
    last, found = memory.request, reading.details
    if last is None or reading.asks or reading.holds_back:
        return []
    want = replace(found, intent=last.intent, mood="request", aspects=())
    if not found.pointer.names_order:  # only a new address needs no product to correct the last one
        corrects = last.intent == "address" and found.address and (reading.corrects or reading.terse)
        return [merged(want, last)] if corrects else []
    if reading.corrects:
        return [merged(want, replace(last, order_id=""))]
    meant = reading.commands or reading.same_address
    want = replace(want, mood="request" if meant else "musing", address=found.address or last.address)
    return [want] if reading.also and (reading.terse or reading.same_address) else []


def implied(reading: Reading) -> list[Want]:
    """What a message with no want of its own calls for: a complaint an offer, an order its status."""
    found, named = replace(reading.details, mood="musing", aspects=()), reading.details.pointer.names_order
    status = replace(found, intent="orders", mood="question", aspects=("status",))
    if reading.talk == "elsewhere":
        return []
    if found.address and reading.asks and "able" not in reading.details.aspects:  # "it goes to …, right?"
        return [replace(status, aspects=("address",))]
    # A product with an address, or with a fault and a new option, and nothing else can mean only one thing.
    plain = named and reading.terse and not (reading.asks or reading.holds_back or reading.wavers)
    if found.address or (reading.same_address and named):
        bare = not (found.reason or reading.commands)  # a "please" with no known verb may be for anything
        return [replace(found, intent="address", mood="request" if plain and bare else "musing")]
    if found.reason and found.option.firm:
        return [replace(found, intent="exchange", mood="request" if plain and reading.commands else "musing")]
    if found.reason and (named or not found.faint) and (found.reason != MIND or reading.talk != "thanks"):
        return [replace(found, intent="either")]
    asks_after = named and (reading.terse or reading.elliptic) and reading.talk != "thanks"
    return [status] * (asks_after or prepared(found.words).has("order_fact.overdue"))
