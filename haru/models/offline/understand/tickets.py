"""Reads the reports that call for a ticket: wanting a person, an account fault, what no tool can do."""

from haru.models.offline.understand.acts import Act
from haru.models.offline.understand.meaning import Mood, Want
from haru.models.offline.understand.text import Span, Text

_TICKETS = {"human": "상담원연결", "compensate": "보상", "other": "기타"}
_CATEGORIES = ("계정결제", "상담원연결", "배송", "보상", "기타")


def read_tickets(text: Text, acts: list[Act]) -> list[Want]:
    """At most one ticket: a person who is called about a fault needs only the one."""
    if (labelled := text.quotations(text.whole)) and (category := _named_category(text)):
        return [
            Want(
                "ticket",
                "request",
                subject=category,
                urgent=text.has("fault.urgent"),
                words=labelled[0].value,
            )
        ]
    found: dict[str, Mood] = {}
    for act in (act for act in acts if act.intent in _TICKETS):
        sentence = text.sentence(act.span)
        asks_for_person = (
            act.intent == "human" and act.form == "question" and text.has("fault.reach", sentence)
        )
        if act.form in ("request", "desire") or (asks_for_person and not text.find_any("service", sentence)):
            found[_TICKETS[act.intent]] = "request"
        elif act.form in ("musing", "question") and act.intent != "other" and not text.has("talk.identity"):
            found.setdefault(_TICKETS[act.intent], "musing")
    if _account_fault(text):
        found["계정결제"] = "request"
    if text.has("fault.parcel"):
        found["배송"] = "request" if text.has("form.commanding") and "보상" not in found else "musing"
    if not found:
        return []
    category = min(found, key=lambda name: (found[name] != "request", _CATEGORIES.index(name)))
    return [
        Want("ticket", found[category], subject=category, urgent=text.has("fault.urgent"), words=text.raw)
    ]


def _named_category(text: Text) -> str:
    kinds = text.find_any("ticket_kind")
    return kinds[0].value if kinds and text.has("act.other") else ""


def _account_fault(text: Text) -> bool:
    if text.has("fault.past"):
        return False
    for trouble in text.find("fault.trouble"):
        sentence = text.sentence(trouble)
        near = Span(max(sentence.start - 20, 0), sentence.end)
        of_goods = any(trouble.overlaps(span) for span in text.find("reason.defect")) and not text.has(
            "fault.account", sentence
        )
        if text.has("fault.account", near) and not of_goods:
            return True
    return False
