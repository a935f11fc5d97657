"""Reads the reports that call for a ticket: wanting a person, an account fault, what no tool can do."""

from haru.models.offline.understand.acts import ASKING, Act
from haru.models.offline.understand.meaning import Mood, Want
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.understand.topics import topic_chances

_CATEGORY_OF = {"human": "상담원연결", "compensate": "보상", "other": "기타"}
_PRECEDENCE = ("계정결제", "상담원연결", "배송", "보상", "기타")
_LEAST_LIKELY, _SURE, _NO_REPORT, _CERTAIN = 0.15, 0.6, 0.7, 0.9
_NO_REPORTS = ("team", "identity", "limits", "again", "why", "service", "elsewhere")
_ASKS = "form.commanding|form.asking|asked.handing_on"
_MOST_PARTS, _LEAD = 16, 30  # the lead: how far before its sentence a fault's subject may stand


def read_ticket(scope: Scope, acts: list[Act]) -> Want | None:
    """At most one: a person who is called about a fault needs only the one ticket."""
    text = scope.text
    urgent = text.has("fault.urgent")
    if categories := text.find_any("ticket_kind"):  # a delegation that spells the ticket out
        return Want("ticket", "request", subject=categories[0].value, urgent=urgent, words=text.raw)
    found: dict[str, Mood] = {}
    for act in acts:
        if act.intent in _CATEGORY_OF and (mood := _mood(text, act)):
            category = _CATEGORY_OF[act.intent]
            found[category] = "request" if found.get(category) == "request" else mood
    troubles = [] if text.has("fault.past") else text.find("fault.trouble")
    troubles = [span for span in troubles if not any(map(span.overlaps, text.find("reason.mind")))]
    for span in troubles:
        sentence, of_goods = text.sentence(span), any(map(span.overlaps, text.find("reason.defect")))
        if text.has("fault.account", Span(sentence.start - (0 if of_goods else _LEAD), sentence.end)):
            found["계정결제"] = "request"
    found = _reconsidered(scope, acts, found)
    if text.has("fault.parcel"):
        found["배송"] = "request" if text.has("form.commanding") and "보상" not in found else "musing"
    if not found:
        return None
    category = min(found, key=lambda name: (found[name] != "request", _PRECEDENCE.index(name)))
    return Want("ticket", found[category], subject=category, urgent=urgent, words=text.raw)


def _reconsidered(scope: Scope, acts: list[Act], found: dict[str, Mood]) -> dict[str, Mood]:
    """The topic classifier adds a ticket that it is sure of, and offers or drops one that it doubts."""
    text, odds = scope.text, topic_chances(scope)
    # Beside a request, the report may have only a clause to itself.
    parts = text.clauses if any(act.form in ASKING for act in acts) else []
    views = [scope, *(scope.only(part) for part in [*text.sentences, *parts][:_MOST_PARTS])]
    about = {
        "fault": text.has("fault.account") and not text.has("fault.past"),
        "person": text.has("object.person|fault.machine") and not text.has("talk.identity"),
    }
    for topic, category in (("fault", "계정결제"), ("person", "상담원연결")):
        if odds[topic] < _LEAST_LIKELY and sum(odds[each] for each in _NO_REPORTS) > _NO_REPORT:
            found.pop(category, None)
        elif category in found and max(topic_chances(view)[topic] for view in views) < _LEAST_LIKELY:
            found = found | {category: "musing"}
        elif about[topic] and odds[topic] > _SURE:
            asked = category in found or odds[topic] > _CERTAIN or text.has(_ASKS)
            found = found | {category: "request" if asked else "musing"}
    return found


def _mood(text: Text, act: Act) -> Mood | None:
    sentence = text.sentence(act.span)
    passed_on = act.form != "refusal" and text.has("fault.pass_on", text.clause(act.span))
    if act.form in ASKING or (passed_on and act.intent == "compensate"):
        return "request"
    wonders = act.form in ("musing", "question") and act.intent != "other"
    if not wonders or text.has("talk.identity") or text.has("service.any", sentence):
        return None
    # Whoever asks whether a person can be reached wants one.
    return "request" if act.intent == "human" and text.has("fault.reach", sentence) else "musing"
