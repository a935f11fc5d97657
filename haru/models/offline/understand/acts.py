"""Finds the words that name something to be done, what each refers to, and in what mood."""

import json
import re
from typing import NamedTuple

from haru.models.offline.understand.hedges import is_quoted, weakened
from haru.models.offline.understand.meaning import CHANGES
from haru.models.offline.understand.moods import english_form, governs, korean_form, unchained
from haru.models.offline.understand.options import read_option
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.terms import novel_words
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import table

ASKING = ("request", "desire")
_OBJECTS = {"address": "address", "person": "human", "other": "other"}
_VERBS = ("/VV", "/VA", "/XSV", "/XSA")
_JSON_STRING = re.compile(r'"(?:[^"\\\n]|\\u[\da-f]{4}|\\["n\\])*"')


class Act(NamedTuple):
    span: Span
    word: str  # the cue that found it
    intent: str
    form: str = "story"  # a mood, or one of the passing forms of `moods`


def find_acts(scope: Scope, instructed: bool = False) -> list[Act]:
    found = [
        Act(span, word, intent)
        for word in table("act")
        for span in scope.find(f"act.{word}")
        if (intent := _intent(scope, word, span))
    ]
    acts: list[Act] = []
    for act in sorted(found, key=lambda act: (act.span.start, act.word == "send", -act.span.end)):
        if not acts or act.span.start >= max(acts[-1].span.end, acts[-1].span.start + 1):
            acts.append(act)
    settled: list[Act] = []
    for act in reversed(acts):
        form = _form(scope, act, settled[0] if settled else None)
        form = instructed_form(scope.text, act.span, form) if instructed else form
        settled.insert(0, act._replace(form=form))
    # "Send" and "make it" are such common words that they count only when something is wanted.
    idle = ("story",) if scope.text.has("hedge.retraction") else ("story", "refusal")
    return [act for act in settled if act.word != "send" or act.form not in idle]


def _intent(scope: Scope, word: str, span: Span) -> str:
    text = scope.text
    if word == "void":  # of a product it cancels the order; otherwise it takes back what was said
        ordered = scope.mentions and text.has("object.ordering") and not text.has("idea.any|act.change")
        return "cancel" if ordered or any(0 <= span.start - m.span.end <= 1 for m in scope.mentions) else ""
    if word == "cancel" and text.before(span, "object.option"):
        return ""
    if word == "cancel":
        of_a_request = text.after if span.is_english else text.before
        return "withdraw" if of_a_request(span, "object.request") else "cancel"
    if word == "send" and (text.before(span, "object.medium") or text.before(span, "object.as_it_is")):
        return ""
    return _by_its_object(scope, word, span) if word in ("change", "send", "exchange") else word


def _by_its_object(scope: Scope, word: str, span: Span) -> str:
    """바꾸다, "change" and "send" mean an exchange, a new address or a person, depending on what of."""
    text = scope.text
    clause, sentence = text.clause(span), text.sentence(span)
    side = Span(span.start, sentence.end) if span.is_english else Span(sentence.start, span.start + 1)
    objects = [
        (abs(found.start - span.start), intent, clause.holds(found))
        for kind, intent in _OBJECTS.items()
        for found in scope.find(f"object.{kind}")
        if (side.holds(found) or (clause.holds(found) and (span.is_english or found.value == "§")))
        and (kind == "address" or (side.holds(found) and clause.holds(found)))
    ]
    _, nearest, in_clause = min(objects, default=(0, "", False))
    option = read_option(scope.only(clause))
    if nearest == "address" and (in_clause or not (option.firm or word == "exchange")):
        return "address"
    if option.firm or (word == "exchange" and not (nearest == "other" and text.words(span).startswith("새"))):
        return "exchange"
    if word == "send" and (option.same or text.has("option.different", clause)):
        return "exchange"
    if word == "send":
        somewhere = text.addresses(text.whole) or text.before(span, "object.place")
        return "address" if somewhere and not nearest else ""
    if nearest or (not option.named and text.has("object.address")):
        return nearest or "address"
    # "인덕션으로 바꿨어요. 이 팬도 되나요?": a story of changing something else may lead up to the point.
    of_goods = any(sentence.holds(m.span) for m in scope.mentions) or text.has("form.commanding", sentence)
    others = [Span(0, sentence.start), Span(span.start, text.whole.end)]
    background = sentence != text.sentences[-1] and not of_goods and novel_words(text, others)
    return "" if background or text.after(Span(0, span.start), "object.mending") else "exchange"


def _form(scope: Scope, act: Act, following: Act | None) -> str:
    text, span = scope.text, act.span
    for_a_person = act.intent not in CHANGES
    if span.is_english:
        form = english_form(scope, span, for_a_person)
    else:
        form = korean_form(scope, span, following.span if following else None, act.intent == "human")
    if act.word == "send" and form in ("story", "musing", "question") and governs(text, span):
        form = "request"
    if form == "chain" and following and following.intent == "withdraw":
        return "story"  # it names the request that is to be taken back
    if form == "either" and following and following.form in ASKING:
        return form
    if form in ("chain", "either"):
        runs_on = following and not re.search(r"[.!?\n]|요", text.flat[span.end : following.span.start])
        next_form = following.form if following and runs_on else ""
        form = next_form if next_form in ASKING else unchained(scope, span)
    if form in ASKING and is_quoted(text, span):
        return "story"
    if act.intent == "other" and text.has("form.asking", text.sentence(span)) and not scope.mentions:
        return "question" if text.has("service.any") else form  # "can you gift wrap?" asks about the service
    if form in ASKING and for_a_person:
        return "refusal" if text.after(span, "hedge.second_thought") else form
    if form in ASKING:
        return weakened(scope, span, following.span.start if following else len(text.flat)) or form
    return form


def in_plain_words(message: str) -> str:
    """Another supervisor's delegation, which may be a list of fields or JSON, as a customer would put it."""
    if re.search(r'"\s*:', message):  # JSON, however nested or wrapped, becomes one field on each line
        message = re.sub(r'[{}\[\]]|,(?=\s*["{])', "\n", message)
        message = _JSON_STRING.sub(lambda string: json.loads(string[0], strict=False), message)
    for field, words in table("instruction_fields").items():
        message = re.sub(field, words, message, flags=re.IGNORECASE)
    return message


def instructed_form(text: Text, act: Span, form: str) -> str:
    """An act is to be done if a delegation lists it, or says that it is wanted. Telling of it is not."""
    sentence, rest = text.sentence(act), Span(act.end, text.whole.end)
    vetoes = [v for v in text.find("instruction.veto") if not text.before(v, "instruction.of_one_act")]
    if vetoes or text.beside(act, "instruction.declined"):
        return "refusal"
    if form != "request" and text.has("instruction.given_up", rest):
        return "story"
    after = [m.value for m in text.morphemes if act.end <= m.start < text.clause(act).end]
    listed = not (any(word.endswith(_VERBS) for word in after) or text.has("instruction.subject", sentence))
    wanted = listed or text.has("instruction.wanted", Span(sentence.start, rest.end))
    meant = wanted and text.has("instruction.mark") and not text.has("instruction.enquiry", sentence)
    return "request" if meant and form in ("story", "musing", "question") else form
