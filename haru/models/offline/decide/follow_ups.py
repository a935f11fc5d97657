"""Messages that lean on the last turn: a question continued, a request corrected or repeated."""

from dataclasses import replace

from haru.models.offline.decide.drafts import merged
from haru.models.offline.decide.situation import Memory
from haru.models.offline.understand.meaning import ABOUT_AN_ORDER, MIND, Reading, Want, is_vague
from haru.models.offline.understand.moods import commands_address
from haru.models.offline.understand.text import prepared
from haru.models.offline.vocabulary import names

_ASPECTS_OF = {"membership": "club_rule", "product": "product", "orders": "order"}


def question_continued(memory: Memory, reading: Reading) -> Want | None:
    """The last question again, with what this message changes in it."""
    last, found = memory.question, reading.details
    if last is None or not (reading.asks or reading.elliptic) or reading.talk in ("elsewhere", "identity"):
        return None
    own = [want for want in reading.wants if not is_vague(want)]
    if len(own) > 1 or (own and not _is_incomplete(own[0], last.intent, reading.elliptic)):
        return None
    kinds = names(_ASPECTS_OF.get(last.intent, "aspect"))
    aspects = tuple(aspect for aspect in found.aspects if aspect in kinds and aspect != "able")
    changes_something = aspects or found.reason or found.subject or found.option.named
    goes_on = last.intent in ABOUT_AN_ORDER and not found.pointer.names_order
    if not own and ("feature" in found.aspects or not (reading.elliptic or changes_something or goes_on)):
        return None
    another = not (own or changes_something or reading.elliptic) and reading.hunch is not None
    if last.intent in ("policy", "unknown", "requests") or (another and reading.also):
        return None
    intent = (
        own[0].intent if own and own[0].intent in ("exchange", "refund", "cancel", "address") else last.intent
    )
    want = replace(found, intent=intent, mood="question", aspects=aspects or last.aspects)
    if intent == "membership":
        mine = ("mine",) * ("mine" in last.aspects and not found.subject)
        return replace(want, aspects=(*mine, *(aspect for aspect in want.aspects if aspect != "mine")))
    return want if found.pointer.names_order else merged(want, replace(last, order_id=""))


def _is_incomplete(want: Want, last_intent: str, elliptic: bool) -> bool:
    if want.intent == "membership":
        other_grade = last_intent == "membership" and bool(want.subject)
        return elliptic and want.aspects == ("mine",) and other_grade
    if last_intent not in ABOUT_AN_ORDER:
        return False
    if want.intent in ("policy", "either"):
        return want.mood == "question" and bool(want.aspects) and not want.subject
    return want.intent in ABOUT_AN_ORDER and elliptic and not want.aspects and want.mood != "request"


def request_asked_after(memory: Memory, reading: Reading) -> list[Want]:
    """ "How much will I get back, and when?", just after a request was filed."""
    last, found = memory.request, reading.details
    if last is None or memory.drafts or not reading.asks or found.pointer.names_order or found.subject:
        return []
    if any(
        want.intent not in (last.intent, "refund", "either", "policy", "unknown") for want in reading.wants
    ):
        return []
    topics = {*found.aspects, reading.hunch.topic if reading.hunch and reading.hunch.chance > 0.5 else ""}
    timing = replace(found, intent="refund", mood="question", aspects=("timing",))
    if "timing" in topics and last.intent in ("refund", "cancel"):
        return [timing]
    return [Want("requests", aspects=("fee",))] * bool(topics & {"fee", "amount"})


def request_repeated(memory: Memory, reading: Reading) -> Want | None:
    """The last request again, for another order: as a correction, or in addition."""
    last, found = memory.request, reading.details
    if last is None or reading.asks or reading.holds_back:
        return None
    if not found.pointer.names_order:  # only a new address needs no product to correct the last one
        corrects = last.intent == "address" and found.address and (reading.corrects or reading.terse)
        return (
            merged(replace(found, intent="address", mood="request", aspects=()), last) if corrects else None
        )
    want = replace(found, intent=last.intent, mood="request", aspects=())
    if reading.corrects:
        return merged(want, replace(last, order_id=""))
    if reading.also and (reading.terse or reading.same_address):
        meant = reading.commands or reading.same_address
        return replace(want, mood="request" if meant else "musing", address=found.address or last.address)
    return None


def implied(reading: Reading) -> list[Want]:
    """What a message with no want of its own calls for: a complaint an offer, an order its status."""
    found = reading.details
    named = found.pointer.names_order
    if reading.talk == "elsewhere":
        return []
    if found.address and reading.asks and "able" not in found.aspects:  # "it is going to …, isn't it?"
        return [replace(found, intent="orders", mood="question", aspects=("address",))]
    if found.address or (reading.same_address and named):
        # A product and an address with nothing else can mean only one thing.
        meant = (
            commands_address(prepared(found.words))
            if reading.commands
            else reading.terse and not found.reason
        )
        plain = named and meant and not (reading.asks or reading.holds_back or reading.wavers)
        return [replace(found, intent="address", mood="request" if plain else "musing", aspects=())]
    if (
        named
        and found.reason
        and found.option.firm
        and reading.commands
        and not (reading.asks or reading.holds_back)
    ):
        return [replace(found, intent="exchange", mood="request" if reading.terse else "musing", aspects=())]
    complains = (
        found.reason and (named or not found.faint) and (found.reason != MIND or reading.talk != "thanks")
    )
    if complains:
        return [
            replace(found, intent="exchange" if found.option.firm else "either", mood="musing", aspects=())
        ]
    if reading.talk == "thanks" and not reading.overdue:
        return []
    status = replace(found, intent="orders", mood="question", aspects=("status",))
    return [status] * (reading.overdue or (named and (reading.terse or reading.elliptic)))
