"""Messages whose own words do not say enough: they lean on the last turn, or on the topic classifier."""

from dataclasses import replace

from haru.models.offline.decide.drafts import merged
from haru.models.offline.decide.plan import Memory
from haru.models.offline.understand.meaning import ABOUT_AN_ORDER, CHANGES, MIND, Reading, Want
from haru.models.offline.vocabulary import table

_ASPECTS_OF = {"membership": "club_rule", "product": "product", "orders": "order"}
_OF_A_CHANGE = ("fee", "window", "timing")
_NOT_FOR_A_TOOL = ("beyond", "buy", "identity", "limits", "again", "team", "override")
_LOOK_UPS = ("orders", "product", "membership", "requests")
# The chance at which a hunch stands in for a guess, is answered too, and overrules the only question found.
_LIKELY, _SURE, _CERTAIN = 0.5, 0.7, 0.9
_DOUBTFUL, _LEAST_SUPPORT = 0.44, 0.2


def followed_up(memory: Memory, reading: Reading) -> list[Want]:
    return _repeated(memory, reading) or _asked_after(memory, reading) or _continued(memory, reading)


def _continued(memory: Memory, reading: Reading) -> list[Want]:
    """The last question again, with what this message changes in it."""
    last, found = memory.question, reading.details
    new = reading.topic in ("elsewhere", "beyond") and not reading.elliptic
    new = new or reading.talk == "elsewhere" or max(reading.odds["no_sums"], reading.odds["beyond"]) > _LIKELY
    if last is None or last.intent in ("policy", "unknown", "requests") or new:
        return []
    own = [want for want in reading.wants if not want.is_vague]
    kinds = table(_ASPECTS_OF.get(last.intent, "aspect"))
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
    topics = {*found.aspects, *(topic for topic in ("timing", "fee") if reading.odds[topic] > 0.5)}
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
    return [status] * (asks_after or found.says("order_fact.overdue"))


def reconsidered(reading: Reading, wants: list[Want]) -> list[Want]:
    """Weighs the classifier's hunch against the questions that the rules found. A hunch only ever reads."""
    hunch, chance = reading.hunch, reading.odds[reading.topic]
    only_replies = reading.reply and not reading.asks and chance < _SURE
    if only_replies or any(want.intent in ("ticket", "talk") for want in wants):
        return wants
    listed = any(want.intent == "policy" and want.subject for want in wants)
    least = _CERTAIN if any(want.intent in CHANGES for want in wants) else _SURE
    if hunch and reading.odds["service"] > least and reading.novel and not listed:
        return [hunch]  # its fee or its deadline is not that of a return
    if wants and not (listed or wants[0].pointer.state) and _is_beside_the_point(reading, wants):
        sure = chance > (_CERTAIN if reading.topic == "override" else _LIKELY)
        return [hunch if hunch and hunch.intent == "talk" and sure else Want("unknown")]
    if hunch is None or hunch.intent == "meta" or any(_covers(want, hunch) for want in wants):
        return wants
    complains = any(want.mood == "musing" for want in wants)
    firm = [w for w in wants if w in reading.wants and (w.intent != "policy" or w.subject or w.aspects)]
    guessed = all(want.is_vague or want.mood in ("story", "refusal") for want in firm)
    if chance < (_LIKELY if (reading.asks if complains else guessed) and not reading.talk else _SURE):
        return wants
    if hunch.intent == "talk":
        unasked = all(want.is_vague or want.mood == "musing" for want in wants)
        meant = chance > _CERTAIN if reading.topic in ("override", "thanks") else unasked and not complains
        return [hunch] if meant else wants  # an honest customer must not be told off
    return wants if complains and not reading.asks else _with(hunch, reading, wants, guessed)


def _is_beside_the_point(reading: Reading, wants: list[Want]) -> bool:
    """The rules found a question, but the message may well be one that no tool answers."""
    odds, first = reading.odds, wants[0]
    asked = all(want.mood != "musing" and want.intent != "requests" for want in wants)
    weak = all(want.is_vague or (want.aspects == ("status",) and not want.pointer.order_id) for want in wants)
    support = max(odds["policy"], reading.chance(*_LOOK_UPS))
    worked_out = first.pointer.when or (first.intent in ABOUT_AN_ORDER and "fee" in first.aspects)
    doubt = reading.chance(*_NOT_FOR_A_TOOL) + odds["elsewhere"] * (not first.pointer.words)
    doubt += odds["why"] * weak + reading.chance("sums", "no_sums") * (not worked_out)
    deed = reading.commands and not reading.details.says("part.asking_verb")  # no look-up does one
    errand = deed and odds["beyond"] > _LEAST_SUPPORT and all(want.intent in _LOOK_UPS for want in wants)
    own = support if odds[reading.topic] > _LIKELY else odds.get(first.intent, support)
    unsupported = weak and own < _LEAST_SUPPORT * (3 - bool(first.pointer.words) if reading.novel else 1)
    return errand or unsupported or doubt > max(_DOUBTFUL if asked else _CERTAIN, 1.5 * support)


def _with(hunch: Want, reading: Reading, wants: list[Want], guessed: bool) -> list[Want]:
    """The wants, with the hunch's question in the place of a weaker one, or else after them."""
    topic, changes = reading.topic, [want for want in wants if want.intent in ABOUT_AN_ORDER]
    if topic == "able":  # a question in no listed form
        told = [want for want in changes if want.mood == "story"]
        return [replace(w, mood="question", aspects=("able",)) if w in told else w for w in wants]
    if topic in _OF_A_CHANGE and changes:
        known = tuple(aspect for aspect in changes[0].aspects if aspect in _OF_A_CHANGE)
        hunch = replace(changes[0], mood="question", aspects=(*known, topic))
        return [hunch if want is changes[0] else want for want in wants]
    if topic in _OF_A_CHANGE:
        hunch = replace(hunch, intent="refund" if topic == "timing" else "either")
    elif topic not in ("requests", "service") and any(want.aspects for want in changes):
        return wants
    overrules = reading.odds[topic] > _CERTAIN or (topic == "service" and not changes)
    return [hunch] if guessed or (overrules and len(wants) == 1 and not reading.also) else [*wants, hunch]


def _covers(want: Want, question: Want) -> bool:
    topic = question.aspects[-1]
    if topic in _OF_A_CHANGE and want.intent in ABOUT_AN_ORDER and want.says("detail.any"):
        return True
    if topic in _OF_A_CHANGE or question.intent in ("membership", "product"):
        sold = topic == "stock" and "sold" in want.aspects
        return sold or topic in want.aspects or (want.intent == "policy" and bool(want.subject))
    return want.intent == question.intent
