"""Another supervisor's delegation: "The customer wants…", a list of fields, JSON."""

import json
import re

from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import table

_VERBS = ("/VV", "/VA", "/XSV", "/XSA")
_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\u[\da-f]{4}|\\["n\\])*"')


def in_plain_words(message: str) -> str:
    if re.search(r'"\s*:', message):  # JSON, however nested or wrapped, becomes one field on each line
        message = re.sub(r'[{}\[\]]|,(?=\s*["{])', "\n", message)
        message = _JSON_STRING.sub(lambda string: json.loads(string[0], strict=False), message)
    for field, words in table("instruction_fields").items():
        message = re.sub(field, words, message, flags=re.IGNORECASE)
    return message


def instructed_form(text: Text, act: Span, form: str) -> str:
    """An act is to be done if a delegation lists it, or says that it is wanted. Telling of it is not."""
    sentence, rest = text.sentence(act), Span(act.end, text.whole.end)
    if text.has("instruction.veto") or (form != "request" and text.has("instruction.given_up", rest)):
        return "story"
    after = [m.value for m in text.morphemes if act.end <= m.start < text.clause(act).end]
    listed = not (any(word.endswith(_VERBS) for word in after) or text.has("instruction.subject", sentence))
    wanted = listed or text.has("instruction.wanted", Span(sentence.start, rest.end))
    meant = wanted and text.has("instruction.mark") and not text.has("instruction.enquiry", sentence)
    return "request" if meant and form in ("story", "musing", "question") else form
