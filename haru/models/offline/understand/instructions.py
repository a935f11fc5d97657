"""Another supervisor's delegation: "The customer wants…", a list of fields, JSON."""

import json
import re

from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import table

_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\u[\da-f]{4}|\\["n\\])*"')


def in_plain_words(message: str) -> str:
    if re.search(r'"\s*:', message):  # JSON, however nested or wrapped, becomes one field on each line
        message = re.sub(r'[{}\[\]]|,(?=\s*["{])', "\n", message)
        message = _JSON_STRING.sub(lambda string: json.loads(string[0], strict=False), message)
    for field, words in table("instruction_fields").items():
        message = re.sub(field, words, message, flags=re.IGNORECASE)
    return message


def instructed_form(text: Text, act: Span, form: str) -> str:
    """An act that a delegation names is to be done, unless it is reported as only asked about."""
    if text.has("instruction.veto"):
        return "story"
    meant = text.has("instruction.mark") and not text.has("instruction.enquiry", text.sentence(act))
    return "request" if meant and form in ("story", "musing", "question") else form
