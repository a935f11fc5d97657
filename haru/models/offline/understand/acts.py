"""Finds the words that name something to be done, and whether it is being asked for now.

Only a listed form of asking makes a request. Every other form, known or not, changes nothing in the shop.
"""

import re
from dataclasses import dataclass, replace

from haru.models.offline.understand.details import Scope, read_option
from haru.models.offline.understand.meaning import CHANGES
from haru.models.offline.understand.text import Span, Text
from haru.models.offline.vocabulary import cue, names

_QUOTATION = re.compile(r"\"[^\"]+\"|“[^”]+”|‘[^']+'")
_END_OF_ENDING = re.compile(r"[.,!?:\n(]|그리고|근데|아(?=아니|ㄴ|맞다|참|잠깐)|(?=§$)|사유[는:]|이유는")
_LONGEST_ENDING = 50
_LONGEST_BARE = 60  # a longer message that ends on a bare noun is more likely a note than an order


@dataclass(frozen=True)
class Act:
    span: Span
    intent: str
    # A Mood; or desire ("I want to", a request unless a question follows); or, until the next act
    # settles it, chain ("… and") or either ("… or").
    form: str = "story"
    implied: bool = False  # by "send" or "make it", not by a word of its own


def find_acts(scope: Scope) -> list[Act]:
    text = scope.text
    found = [
        Act(span, intent, implied=word == "send")
        for word in names("act")
        for span in text.find(f"act.{word}")
        if scope.holds(span) and (intent := _intent(scope, word, span))
    ]
    found.sort(key=lambda act: (act.span.start, act.implied, -act.span.end))
    acts: list[Act] = []
    for act in found:
        if not acts or (act.span.start >= acts[-1].span.end and act.span.start > acts[-1].span.start):
            acts.append(act)
    settled: list[Act] = []
    for act in reversed(acts):
        settled.insert(0, _with_form(scope, act, settled[0] if settled else None))
    return [
        act for act in settled if not act.implied or act.form in ("request", "desire", "question", "musing")
    ]


def _intent(scope: Scope, word: str, span: Span) -> str:
    text = scope.text
    clause, sentence = text.clause(span), text.sentence(span)
    english = span.value[:1].isascii() and bool(span.value)
    near = Span(span.start, sentence.end) if english else Span(sentence.start, span.start + 1)
    if word == "cancel":
        of_request = text.after(span, "object.request") if english else text.before(span, "object.request")
        return "withdraw" if of_request else "cancel"
    if word not in ("change", "send", "exchange"):
        return word
    objects = [
        Span(s.start, s.end, kind) for kind in names("object")[:3] for s in text.find(f"object.{kind}", near)
    ]
    option = read_option(replace(scope, parts=(near,)))
    if word == "exchange":
        return (
            "address"
            if any(o.value == "address" and clause.holds(o) for o in objects) and not option.named
            else word
        )
    close = [o for o in objects if scope.holds(o) and (clause.holds(o) or o.value == "address")]
    if english and not close:
        close = [Span(s.start, s.end, "address") for s in text.find("object.address", clause)]
    nearest = min(close, key=lambda o: abs(o.start - span.start), default=None)
    in_clause = read_option(replace(scope, parts=(clause,)))
    if nearest and nearest.value == "address" and not (in_clause.firm and not clause.holds(nearest)):
        return "address"
    if word == "send":
        wanted = in_clause.firm or in_clause.same or text.has("option.different", clause)
        return "exchange" if wanted else "address" if text.addresses(text.whole) and not nearest else ""
    if nearest and not option.firm:
        return {"person": "human", "other": "other"}[nearest.value]
    if not option.named and text.has("object.address"):
        return "address"
    return (
        ""
        if re.match("correct|fix|edit|updat|forward|고쳐|옮겨|정정", text.flat[span.start :])
        and not option.firm
        else "exchange"
    )


def _with_form(scope: Scope, act: Act, following: Act | None) -> Act:
    text = scope.text
    english = act.span.value[:1].isascii() and bool(act.span.value)
    form = _english_form(scope, act) if english else _korean_form(scope, act, following)
    if form in ("chain", "either"):
        if following and form == "either" and following.form in ("request", "desire"):
            return replace(act, form="either")
        form = (
            following.form
            if following and text.sentence(act.span).holds(following.span)
            else _unchained(text, act)
        )
    if form in ("request", "desire"):
        form = _weakened(scope, act, following) or form
    return replace(act, form=form)


def _korean_form(scope: Scope, act: Act, following: Act | None) -> str:
    text, span = scope.text, act.span
    sentence = text.sentence(span)
    rest = text.flat[span.end : min(sentence.end, span.end + _LONGEST_ENDING)]
    ending = _END_OF_ENDING.split(rest)[0].strip()
    asked = rest[len(ending) :].lstrip().startswith("?")
    if _is("ending.refused", ending) or (text.flat[: span.start].endswith(("안", "못")) and not asked):
        return "refusal"
    if following and sentence.holds(following.span):
        product = next(
            (m.span.start for m in scope.mentions if span.end <= m.span.start < following.span.start), None
        )
        between = text.flat[span.end : following.span.start if product is None else product].strip(", ")
        if _is("ending.either", between):
            return "either"
        if _is("ending.bare", between) and not between.endswith("요"):
            return "chain"
    if matched := cue("ending.request").pattern.match(ending):
        polite_question = re.search("주|줄|줘|부탁", matched[0]) and not matched[0].endswith(("줘", "줘요"))
        if text.after(Span(0, span.end + matched.end()), "hedge.reported"):
            return "story"
        return "question" if asked and not polite_question and len(ending) - matched.end() < 2 else "request"
    if _is("ending.bare", ending):
        note = len(text.flat) > _LONGEST_BARE or text.has("hedge.telling") or _is_past(text, span)
        return "question" if asked else "musing" if note and not ending.endswith(("요", "좀")) else "desire"
    if _is("ending.desire", ending):
        return "question" if asked else "musing" if text.has("hedge.telling") else "desire"
    if _is("ending.declared", ending) and not asked:
        meant = (scope.mentions or act.intent not in CHANGES or text.addresses(text.whole)) and not text.has(
            "hedge.telling"
        )
        return "desire" if meant else "musing"
    if _is("ending.chain", ending):
        return "chain"
    if act.intent == "human" and (
        _is("ending.summons", ending)
        or (
            text.has("form.commanding", sentence)
            and not _is("ending.over", ending)
            and not text.has("form.asking", sentence)
        )
    ):
        return "request"
    if _is("ending.over", ending) and not text.has("form.asking", Span(span.end, sentence.end)):
        return "story"
    if text.has("form.asking", sentence):
        return "question"
    return "musing" if _is("ending.musing", ending) else "story"


def _is_past(text: Text, span: Span) -> bool:
    return text.flat[: span.start].endswith(("했다가", "하고", "받고"))


def _unchained(text: Text, act: Act) -> str:
    """ "교환해 주시고 …" asks if the sentence goes on to ask, and thanks if it goes on to thank."""
    rest = Span(act.span.end, len(text.flat))
    asks_on = text.has("form.commanding", Span(act.span.end + 4, text.sentence(act.span).end)) or (
        text.has("form.asking", rest) and "주" in text.flat[act.span.end : act.span.end + 8]
    )
    if asks_on and not text.has("talk.thanks", rest):
        return "request"
    return "question" if text.has("form.asking", text.sentence(act.span)) else "story"


def _english_form(scope: Scope, act: Act) -> str:
    text, span = scope.text, act.span
    sentence, clause = text.sentence(span), text.clause(span)
    lead = text.flat[clause.start : span.start]
    earlier = text.flat[sentence.start : span.start]
    asked = text.has("form.asking", sentence) and not text.has("form.commanding", clause)
    please = bool(re.search(r"\bplease\b", text.flat[sentence.start : sentence.end]))
    participle = re.match(r"\w+(?:ed|ing|s)\b|sent", span.value) and not re.match("address|need", span.value)
    if _has("lead.refused", lead) and not re.search(r"why not|not (\w+ )?(you|i) ", lead):
        return "question" if asked else "refusal"
    if text.after(span, "lead.statement"):
        return "question" if asked else "story"
    if _has("lead.desire", lead):
        return "desire"
    if _has("lead.permission", lead):
        return "request" if please or act.intent not in CHANGES else "question"
    if _has("lead.request", lead) and not (participle and not re.search(r"have|get|mind", lead)):
        opens_clause = not re.search(r"please|you|\bi |let ", lead)
        if opens_clause and lead.startswith(("and ", "then ")) and clause.start > sentence.start:
            before = text.flat[sentence.start : clause.start]
            if _has("lead.over", before) or _has("lead.musing", before) or (asked and "you" not in before):
                return "question" if asked else "story"
        return (
            "question"
            if opens_clause and text.flat[clause.end - 2 : clause.end].strip().endswith("?") and asked
            else "request"
        )
    if re.search(r"\bor (?:an? )?$", lead):
        return "musing"
    if (
        please
        and re.fullmatch(r"(?:[\w-]+ ){1,4}", lead)
        and not participle
        and not re.search(r"\b(?:i|you|how|what|about)\b", lead)
    ):
        return "desire"
    if not participle and not asked and _runs_on(scope, span):
        return "desire"
    if re.fullmatch(r"(?:so |and )?i am ", lead) and participle and scope.mentions and not asked:
        return "desire"
    if act.intent == "human" and text.has("form.commanding", sentence) and not _has("lead.over", earlier):
        return "request"
    if text.has("form.asking", sentence):
        return "question"
    return "musing" if _has("lead.musing", lead) and not _has("lead.over", lead) else "story"


def _runs_on(scope: Scope, span: Span) -> bool:
    """An order with no punctuation before it: "too small swap for 260"."""
    text = scope.text
    before = [m.span for m in scope.mentions] + [
        s for name in ("mind", "defect") for s in text.find(f"reason.{name}")
    ]
    return any(span.start - other.end == 1 for other in before) and text.after(span, "lead.object")


def _weakened(scope: Scope, act: Act, following: Act | None) -> str:
    """What a request comes to when it is quoted, conditional, put off or taken back."""
    text, span = scope.text, act.span
    sentence = text.sentence(span)
    if any(
        q.start() < span.start < q.end() and q.end() - q.start() < len(text.flat) - 2
        for q in _QUOTATION.finditer(text.flat)
    ):
        return "story"
    if act.intent not in CHANGES:
        return ""
    afterwards = Span(max(span.end, span.start + 1), following.span.start if following else len(text.flat))
    taken_back = [s for s in text.find("hedge.keep", afterwards) if not text.before(s, "hedge.of_the_rest")]
    if any(
        not any(text.clause(s).holds(m.span) and m.span.start > span.end + 8 for m in scope.mentions)
        for s in taken_back
    ):
        return "refusal"
    if text.has("hedge.hold"):
        return "question"
    lead = sentence if span.value[:1].isascii() and span.value else Span(sentence.start, span.start)
    harmless = text.find("hedge.harmless", lead)
    conditions = [s for s in text.find("hedge.condition", lead) if not any(s.overlaps(h) for h in harmless)]
    return "musing" if conditions or text.has("hedge.later", lead) else ""


def _is(name: str, words: str) -> bool:
    return bool(cue(name).pattern.match(words))


def _has(name: str, words: str) -> bool:
    return bool(cue(name).pattern.search(words[-120:]))
