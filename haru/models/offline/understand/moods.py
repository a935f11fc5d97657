"""Whether a word such as 환불 or "exchange" is being asked for now. Korean says so after it, English before.

Only a listed form of asking makes a request. Every other form, known or not, changes nothing in the shop.
Besides the moods there are three passing forms: `desire` ("I want to", a request unless a question follows),
and `chain` ("… and") and `either` ("… or"), which depend on the next act.
"""

import re

from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import cue

_LONGEST_ENDING, _LONGEST_LEAD, _LONGEST_BARE = 50, 120, 60  # a long message that ends on a noun is a note
_WITHIN_A_VERB = ("어/EC", "아/EC", "어다/EC", "다/EC", "어서/EC", "게/EC", "도록/EC", "을/ETM", "ᆯ/ETM")


def korean_form(scope: Scope, span: Span, following: Span | None, for_a_person: bool) -> str:
    text = scope.text
    sentence = text.sentence(span)
    rest = text.flat[span.end : min(sentence.end, span.end + _LONGEST_ENDING)]
    stop = cue("ending.stop").pattern.search(rest)
    polite_ends = [at - span.end for at in text.spaces if text.flat.endswith(("요", "니다"), span.end, at)]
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
    matched = cue("ending.request").pattern.match(ending)
    ends = [len(ending)] * ending.endswith(("요", "다")) + ([matched.end()] if matched else [])
    if any(text.after(Span(0, span.end + end), "hedge.reported") for end in ends):
        return "story"
    if matched:
        polite = _has("ending.polite_question", matched[0])
        return "question" if asked and not polite and len(ending) - matched.end() < 2 else "request"
    meant = not text.has("hedge.telling")
    if _is("ending.bare", ending):
        meant = ending.endswith(("요", "좀")) or (meant and len(text.flat) <= _LONGEST_BARE)
    elif _is("ending.declared", ending):
        meant = meant and bool(scope.mentions or for_a_person or text.has("mention.this_order|when.any"))
    elif not _is("ending.desire", ending):
        return ""
    return "question" if asked else "desire" if meant else "musing"


def governs(text: Text, span: Span) -> bool:
    """Whether the next "please" belongs to the verb at the span, with no clause or question in between."""
    verb = cue("ending.any_verb").pattern.match(text.flat[span.end : span.end + _LONGEST_ENDING])
    within = [m.value for m in text.morphemes if verb and 0 <= m.start - span.end < verb.end()]
    endings = {m for m in within if m.endswith(("/EC", "/EF", "/ETM", "/ETN"))}
    return bool(verb) and endings.issubset(_WITHIN_A_VERB)


def unchained(scope: Scope, span: Span) -> str:
    """ "교환해 주시고 …" with no act after it asks if it goes on to ask, and not if it goes on to thank."""
    text = scope.text
    rest, sentence = Span(span.end + 4, len(text.flat)), text.sentence(span)
    asks_on = text.after(span, "ending.polite_chain") and text.has("form.asking|form.commanding", rest)
    goes_on = text.has("form.commanding|ending.resolve", Span(rest.start, sentence.end))
    errand = goes_on and not text.has("hedge.consequence")
    moves_on = len({m.key for m in scope.mentions}) > 1 and scope.mentions[-1].span > span
    unrelated = moves_on or text.has("club.subject|product.stock|order.list", Span(span.end, rest.end))
    if asks_on or (errand and (unrelated or not text.has("form.asking", sentence))):
        return "request"
    return "question" if text.has("form.asking", sentence) else "story"


def english_form(scope: Scope, span: Span, for_a_person: bool) -> str:
    text = scope.text
    sentence, clause = text.sentence(span), text.clause(span)
    lead = text.flat[clause.start : span.start][-_LONGEST_LEAD:]
    errand = text.has("form.commanding", clause) or _is("lead.errand", text.words(sentence))
    asked = text.has("form.asking", sentence) and not errand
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
    if not asked and _is_terse_order(scope, span, lead, please, inflected):
        return "desire"
    if text.has("form.asking", sentence):
        return "question"
    return "musing" if _has("lead.musing", lead) and not _has("lead.over", lead) else "story"


def _imperative(text: Text, span: Span, asked: bool) -> str:
    """A verb that opens its clause is an order, unless it goes on from "I had to go and…" or is asked."""
    clause = text.clause(span)
    before, words = text.flat[text.sentence(span).start : clause.start], text.flat[clause.start : clause.end]
    goes_on = bool(before) and words.startswith(("and ", "then "))
    if asked and (words.rstrip().endswith("?") or (goes_on and "you" not in before)):
        return "question"
    return "story" if goes_on and (_has("lead.over", before) or _has("lead.musing", before)) else "request"


def _is_terse_order(scope: Scope, span: Span, lead: str, please: bool, inflected: bool) -> bool:
    """ "I am returning the shoes", "shoes refund please", "too small swap for 260"."""
    if inflected:
        return bool(scope.mentions) and _is("lead.declared", lead)
    named = [*(mention.span for mention in scope.mentions), *scope.find("reason.mind|reason.defect")]
    runs_on = any(each.end + 1 == span.start for each in named) and scope.text.after(span, "lead.object")
    short = lead.count(" ") < 5 and not re.search(r"\b(?:i|you|how|what|about)\b", lead)
    return runs_on or (please and short)


def _is(name: str, words: str) -> bool:
    return bool(cue(name).pattern.match(words))


def _has(name: str, words: str) -> bool:
    return bool(cue(name).pattern.search(words[-_LONGEST_LEAD:]))
