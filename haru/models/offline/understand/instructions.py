"""Another supervisor's delegation: "The customer wants…", a list of fields, JSON."""

import json
import re
from contextlib import suppress

from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import table


def in_plain_words(message: str) -> str:
    with suppress(ValueError, AttributeError, RecursionError):
        message = "\n".join(f"{name}: {value}" for name, value in json.loads(message).items())
    for field, words in table("instruction_fields").items():
        message = re.sub(field, words, message, flags=re.IGNORECASE)
    return message


def instructed_form(text: Text, act: Span, form: str) -> str:
    """An act that a delegation names is to be done, unless it is reported as only asked about."""
    sentence = text.sentence(act)
    if text.has("instruction.veto"):
        return "story"
    enquires = text.has("instruction.enquiry", sentence) or "?" in text.flat[sentence.start : sentence.end]
    return (
        "request"
        if form in ("story", "musing", "question") and text.has("instruction.mark") and not enquires
        else form
    )
