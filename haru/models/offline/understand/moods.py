"""Whether a word such as 환불 or "exchange" is being asked for now. Korean says so after it, English before.

Only a listed form of asking makes a request. Every other form, known or not, changes nothing in the shop.
Besides the moods there are three passing forms: `desire` ("I want to", a request unless a question follows),
and `chain` ("… and") and `either` ("… or"), which depend on the next act.
"""

import re

from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import cue

_LONGEST_ENDING = 50
_LONGEST_LEAD = 120
_LONGEST_BARE = 60  # a longer message that ends on a bare noun is more likely a note than an order
_WITHIN_A_VERB = ("어/EC", "아/EC", "어다/EC", "다/EC", "어서/EC", "게/EC", "도록/EC", "을/ETM", "ᆯ/ETM")


def korean_form(scope: Scope, span: Span, following: Span | None, for_a_person: bool) -> str:
    text = scope.text
    sentence = text.sentence(span)
    rest = text.flat[span.end : min(sentence.end, span.end + _LONGEST_ENDING)]
    stop = cue("ending.stop").pattern.search(rest)
    polite_ends = [
        at - span.end for at in text.spaces if 0 < at - span.end <= len(rest) and text.flat[at - 1] == "요"
    ]
    length = min([*polite_ends, stop.start() if stop else len(rest)])
    ending, asked = rest[:length].strip(), rest[length:].startswith("?")
    if _is("ending.refused", ending) or (text.before(span, "ending.negated") and not asked):
        return "refusal"
    if text.before(span, "ending.rhetorical") and not text.has("form.commanding", text.clause(span)):
        return "question" if asked else "story"
    if following and sentence.holds(following) and (link := _link(scope, span, following)):
        return link
    if form := _asking_form(scope, span, ending, asked, for_a_person):
        return form
    if _is("ending.chain", ending):
        return "chain"
    over = _is("ending.over", ending)
    commands = text.has("form.commanding", sentence) and not (over or text.has("form.asking", sentence))
    if for_a_person and (commands or _is("ending.summons", ending)):
        return "request"
    if text.has("form.asking", Span(span.end, sentence.end) if over else sentence):
        return "question"
    return "musing" if _is("ending.musing", ending) and not over else "story"


def _link(scope: Scope, span: Span, following: Span) -> str:
    """How a bare noun joins the next act: "교환이나 환불", "커피는 취소 운동화는 교환"."""
    products = [m.span.start for m in scope.mentions if span.end <= m.span.start < following.start]
    between = scope.text.flat[span.end : min(products, default=following.start)].strip(", ")
    if _is("ending.either", between):
        return "either"
    return "chain" if _is("ending.bare", between) and not between.endswith("요") else ""


def _asking_form(scope: Scope, span: Span, ending: str, asked: bool, for_a_person: bool) -> str:
    text = scope.text
    telling = text.has("hedge.telling")
    if ending.endswith(("요", "다")) and text.after(Span(0, span.end + len(ending)), "hedge.reported"):
        return "story"
    if matched := cue("ending.request").pattern.match(ending):
        if text.after(Span(0, span.end + matched.end()), "hedge.reported"):
            return "story"
        polite = cue("ending.polite_question").pattern.search(matched[0])
        return "question" if asked and not polite and len(ending) - matched.end() < 2 else "request"
    if _is("ending.named", ending) and text.before(span, "ending.contrast", text.sentence(span).start):
        meant = not telling
    elif _is("ending.bare", ending):
        meant = ending.endswith(("요", "좀")) or not (telling or len(text.flat) > _LONGEST_BARE)
    elif _is("ending.desire", ending):
        meant = not telling
    elif _is("ending.declared", ending):
        meant = not telling and bool(
            scope.mentions
            or for_a_person
            or text.has("mention.this_order")
            or text.has("when.any")
            or text.addresses(text.whole)
        )
    else:
        return ""
    return "question" if asked else "desire" if meant else "musing"


def governs(text: Text, span: Span) -> bool:
    """Whether the next "please" belongs to the verb at the span, with no clause or question in between."""
    verb = cue("ending.any_verb").pattern.match(text.flat[span.end : span.end + _LONGEST_ENDING])
    return verb is not None and _is_one_verb(text, Span(span.end, span.end + verb.end()))


def _is_one_verb(text: Text, within: Span) -> bool:
    endings = ("/EC", "/EF", "/ETM", "/ETN")
    return all(
        m.value in _WITHIN_A_VERB for m in text.morphemes if within.holds(m) and m.value.endswith(endings)
    )


def commands_address(text: Text) -> bool:
    """Whether a "please" in a message that names no act can be about the address in it."""
    if text.has("part.asking_verb") or text.has("hedge.unsure"):
        return False
    return all(
        _is_one_verb(text, Span(address.end, please.start))
        for address in text.addresses(text.whole)
        for please in text.find("form.commanding", Span(address.end, len(text.flat)))[:1]
    )


def unchained(text: Text, span: Span) -> str:
    """ "교환해 주시고 …" with no act after it asks if it goes on to ask, and not if it goes on to thank."""
    rest, sentence = Span(span.end, len(text.flat)), text.sentence(span)
    commands = text.has("form.commanding", Span(span.end + 4, sentence.end))
    asks_on = text.after(span, "ending.polite_chain") and (
        text.has("form.asking", rest) or text.has("form.commanding", rest)
    )
    another_matter = text.has("club.subject", rest) or not text.has("form.asking", sentence)
    of_its_effect = text.has("hedge.consequence", Span(span.end, sentence.end))
    if (commands and another_matter and not of_its_effect) or asks_on:
        return "story" if text.has("talk.thanks", Span(span.end, sentence.end)) else "request"
    return "question" if text.has("form.asking", sentence) else "story"


def english_form(scope: Scope, span: Span, for_a_person: bool) -> str:
    text = scope.text
    sentence, clause = text.sentence(span), text.clause(span)
    lead = text.flat[clause.start : span.start][-_LONGEST_LEAD:]
    asked = text.has("form.asking", sentence) and not (
        text.has("form.commanding", clause) or _is("lead.errand", text.flat[sentence.start : sentence.end])
    )
    please = text.has("lead.please", sentence)
    inflected = _is("lead.inflected", span.value)
    if _has("lead.refused", lead):
        return "question" if asked else "refusal"
    earlier = text.flat[sentence.start : span.start]
    embedded = _has("lead.embedded", earlier) or (asked and _is("lead.inquiry", lead))
    if (embedded and not for_a_person) or text.after(span, "lead.statement"):
        return "question" if asked else "story"
    if _has("lead.desire", lead) or _is("lead.wanting", lead + span.value):
        return "desire"
    if _has("lead.would_you", lead) and not please and not text.after(span, "lead.definite"):
        return "question"  # "would you refund shoes that…?" asks about the shop's practice
    if _has("lead.permission", lead):
        return "request" if please or for_a_person else "question"
    if _has("lead.request", lead) and (not inflected or _has("lead.causative", lead)):
        return "request" if _has("lead.addressed", lead) else _imperative(text, span, asked)
    if _has("lead.alternative", lead):
        return "musing"
    if not asked and _is_terse_order(scope, span, lead, please, inflected):
        return "desire"
    if for_a_person and text.has("form.commanding", sentence) and not _has("lead.over", earlier):
        return "request"
    if text.has("form.asking", sentence):
        return "question"
    return "musing" if _has("lead.musing", lead) and not _has("lead.over", lead) else "story"


def _imperative(text: Text, span: Span, asked: bool) -> str:
    """A verb that opens its clause is an order, unless it goes on from "I had to go and…" or ends in "?"."""
    sentence, clause = text.sentence(span), text.clause(span)
    before = text.flat[sentence.start : clause.start]
    if text.flat[clause.start :].startswith(("and ", "then ")):
        unmeant = _has("lead.over", before) or _has("lead.musing", before) or (asked and "you" not in before)
        if before and unmeant:
            return "question" if asked else "story"
    words = text.flat[clause.start : clause.end].rstrip()
    return "question" if asked and words.endswith("?") and not words.endswith("for me?") else "request"


def _is_terse_order(scope: Scope, span: Span, lead: str, please: bool, inflected: bool) -> bool:
    """ "I am returning the shoes", "shoes refund please", "too small swap for 260"."""
    text = scope.text
    if inflected:
        return bool(scope.mentions) and _is("lead.declared", lead)
    ends = [m.span.end for m in scope.mentions] + [
        s.end for s in text.find("reason.mind") + text.find("reason.defect")
    ]
    runs_on = span.start - 1 in ends and text.after(span, "lead.object")
    return runs_on or (
        please and lead.count(" ") < 5 and not re.search(r"\b(?:i|you|how|what|about)\b", lead)
    )


def _is(name: str, words: str) -> bool:
    return bool(cue(name).pattern.match(words))


def _has(name: str, words: str) -> bool:
    return bool(cue(name).pattern.search(words[-_LONGEST_LEAD:]))
