"""Weighs the topic classifier's hunch against the questions that the rules found. A hunch only ever reads."""

from dataclasses import replace

from haru.models.offline.understand.meaning import ABOUT_AN_ORDER, Hunch, Reading, Want

_OF_A_CHANGE = ("fee", "window", "timing")
# The chance at which a hunch stands in for a guess, is answered too, and overrules the only question found.
_LIKELY, _SURE, _CERTAIN = 0.5, 0.7, 0.9


def reconsidered(reading: Reading, wants: list[Want]) -> list[Want]:
    hunch = reading.hunch
    if hunch is None or hunch.topic in ("why", "again", "buy") or (reading.reply and not reading.asks):
        return wants
    changes = [want for want in wants if want.intent in ABOUT_AN_ORDER]
    complains = any(want.mood == "musing" for want in changes)
    guessed = all(w.is_vague or w.mood in ("story", "refusal") or w not in reading.wants for w in wants)
    needed = _LIKELY if guessed and not (reading.talk or complains) else _SURE
    if hunch.chance < needed or any(want.intent == "ticket" or _covers(want, hunch) for want in wants):
        return wants
    question = hunch.want
    if question.intent == "talk":
        unasked = all(want.is_vague or want.mood == "musing" for want in wants)
        if hunch.topic == "override":  # an honest customer must not be told off, so it takes more
            return [question] if hunch.chance > (_SURE if unasked else _CERTAIN) else wants
        beyond = hunch.topic == "beyond" and hunch.chance > _SURE and not changes
        return [question] if beyond or (unasked and not complains) else wants
    if hunch.topic == "able":  # a question in no listed form
        told = [want for want in changes if want.mood == "story"]
        return [replace(w, mood="question", aspects=("able",)) if w in told else w for w in wants]
    if complains and not reading.asks:
        return wants
    if hunch.topic in _OF_A_CHANGE and changes:
        known = tuple(aspect for aspect in changes[0].aspects if aspect in _OF_A_CHANGE)
        question = replace(changes[0], mood="question", aspects=(*known, hunch.topic))
        return [question if want is changes[0] else want for want in wants]
    if hunch.topic in _OF_A_CHANGE:
        question = replace(question, intent="refund" if hunch.topic == "timing" else "either")
    elif hunch.topic not in ("requests", "service") and any(want.aspects for want in changes):
        return wants
    overrules = hunch.chance > _CERTAIN and len(wants) == 1 and not reading.also
    return [question] if guessed or overrules else [*wants, question]


def _covers(want: Want, hunch: Hunch) -> bool:
    if hunch.topic in _OF_A_CHANGE or hunch.want.intent in ("membership", "product"):
        return hunch.topic in want.aspects or (want.intent == "policy" and bool(want.subject))
    return want.intent == hunch.want.intent
