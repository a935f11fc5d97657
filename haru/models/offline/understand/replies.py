"""Reads a message as a reply: yes, no, just the detail that was asked for, or talk of something else."""

from dataclasses import replace

from haru.models.offline.learned import chances
from haru.models.offline.understand.hedges import is_conditional, is_put_off, keeps_it
from haru.models.offline.understand.meaning import Option, Reply, Want
from haru.models.offline.understand.options import option_spans, read_option
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.terms import PLAIN_WORDS
from haru.models.offline.understand.text import Span, Text

Wants = tuple[Want, ...]
_PADDING = "reply.yes|reply.go|reply.padding|lead.relief"
_DETAILS = "count.word|object.address|option.same|option.bigger|option.smaller"
_STRAY_LETTERS = 3  # that a terse reply may leave unexplained
_LEAST_YES, _SURE_PLEASE, _SURE_YES, _MAYBE_ASIDE, _SURELY_ASIDE = 0.1, 0.8, 0.9, 0.45, 0.9
_CONTENT = ("/NNG", "/VV", "/VCN", "/MAG", "/IC")
_ASSENTING = ("맞/VV", "원하/VV", "하/VV", "그러/VV", "되/VV", "부탁/NNG")
_HINTS = "of_goods.hint|of_goods.pronoun|leaning.part|leaning.body"
_REASONS = "reason.named_mind|reason.mind|reason.defect|reason.wrong|reason.sound|leaning.any"
_USUAL = "of_goods.talk|mention.plain|reply.padding|reply.yes|reply.go|count.word|when.any|talk.thanks"
_STRANGE_NOUNS, _STRANGE_ENGLISH_WORDS = 1, 2  # that may stand beside a hint of the goods


def read_reply(scope: Scope, terse: bool) -> Reply:
    """The listed words, unless the classifier of replies is sure of the opposite."""
    text = scope.text
    listed = _by_its_words(text, terse)
    plain = terse or text.has("form.commanding") or opens_with(text, "reply.yes|reply.go")
    if listed != "no" and not plain and _off_topic(scope) > _SURELY_ASIDE:
        return ""  # "the judge gave it the go-ahead"
    if listed in ("yes", "go"):
        gives = scope.mentions or option_spans(scope) or (terse and text.has("of_goods.answer"))
        return listed if gives or chances("replies", scope)["yes"] > _LEAST_YES else ""
    hedged = "?" in text.flat or is_conditional(text, text.whole) or text.has("hedge.unsure")
    hedged = hedged or any(not is_go_ahead(text, span) for span in text.find("reply.go"))
    names_more = scope.mentions or option_spans(scope) or text.addresses(text.whole)
    sure = _SURE_PLEASE if text.has("form.commanding") else _SURE_YES
    return listed or ("yes" if not (hedged or names_more) and chances("replies", scope)["yes"] > sure else "")


def _by_its_words(text: Text, terse: bool) -> Reply:
    """A yes must be the whole message: "좋아요, 배송 빠르네요" agrees to nothing."""
    go = [*text.find("reply.go"), *(s for s in text.find("reply.do_it") if text.clause(s).start == s.start)]
    go = [span for span in go if is_go_ahead(text, span)]
    if text.has("hedge.hold") or keeps_it(text, Span(max(go).start if go else 0, len(text.flat))):
        return "no"
    says_no = opens_with(text, "reply.no")
    doubtful = says_no or is_conditional(text, text.whole) or any(text.after(s, "hedge.reported") for s in go)
    if go and not text.has("hedge.later") and (terse or not doubtful):
        return "go"
    if says_no:
        return "no"
    only_noted = text.has("reply.noted") and not text.has("reply.keen")  # "네 알겠습니다", "ok thanks"
    if any(not any(map(str.isalpha, text.flat[no.end :])) for no in text.find("reply.no") if no.is_english):
        return "no"  # "yeah, no"
    agrees = terse and opens_with(text, "reply.yes") and "?" not in text.flat
    return "yes" if agrees and not only_noted else ""


def is_go_ahead(text: Text, span: Span) -> bool:
    """Whether a "go ahead" is meant now, and of the matter in hand."""
    clause = text.clause(span)
    unsure = any(word.start < span.end or span.is_english for word in text.find("hedge.unsure", clause))
    wonders = unsure or text.has("form.doubt", clause)
    denied = text.before(span, "hedge.other_errand") or text.before(span, "hedge.not_asked")
    return not (wonders or denied or is_put_off(text, span))


def opens_with(text: Text, name: str) -> bool:
    """Whether the cue comes first, after any "oh" or "well"."""
    whole_words = [span for span in text.find(name) if text.starts_word(span.end)]  # 콜, but not 콜드브루
    start = max((span.end for span in text.find("lead.relief")), default=0)
    return any(text.before(span, "reply.interjection", start=start) for span in whole_words)


def is_terse(scope: Scope) -> bool:
    """Whether the message holds nothing but a reply, the details of a request, and padding."""
    text = scope.text
    details = [*option_spans(scope), *(m.span for m in scope.mentions), *text.addresses(text.whole)]
    known = text.find(f"{_PADDING}|{_DETAILS}") + details
    if not text.has("form.past_or_other"):
        known += map(text.clause, text.find("reason.named_mind|reason.mind|reason.defect"))
    covered = {at for span in known for at in range(span.start, span.end)}
    # With no detail, a word with a meaning of its own counts however short: "네 안 해요", "네 잠시만요".
    left = [m.value for m in text.morphemes if m.end - 1 not in covered and "가" <= m.value[0] <= "힣"]
    says_more = not details and any(word.endswith(_CONTENT) and word not in _ASSENTING for word in left)
    stray = sum(letter.isalpha() and at not in covered for at, letter in enumerate(text.flat))
    return stray <= _STRAY_LETTERS and not (says_more or text.has("hedge.unsure"))


def without_asides(scope: Scope, wants: Wants, details: Want, only_tells: bool) -> tuple[Wants, Want]:
    """A reason, option or count said of something else is dropped. If it only may be, it is doubted."""
    stray = details.reason or details.option.named or details.quantity or any(want.loose for want in wants)
    off_topic = _off_topic(scope, only_tells) if stray else 0
    if only_tells and off_topic > _SURELY_ASIDE:
        details = replace(details, reason="", reason_words="", option=Option(), quantity=None)
        return tuple(want for want in wants if want.mood != "story"), details
    aside = ("aside",) * (bool(details.reason) and off_topic > _MAYBE_ASIDE)
    details, *doubted = (replace(want, doubts=want.doubts + aside) for want in (details, *wants))
    return tuple(doubted), details


def _off_topic(scope: Scope, only_tells: bool = True) -> float:
    """The chance that a message which names no product is about something else. Strange words add to it."""
    text, option = scope.text, read_option(scope)
    if (option.color and option.size) or any(m.is_known or not scope.knows_orders for m in scope.mentions):
        return 0
    known = text.find(f"{_HINTS}|{_REASONS}") + option_spans(scope)
    words = text.nouns(text.whole) if text.morphemes else text.matches("[a-z]{3,}")
    known += [w for w in words for s in text.find(_USUAL) if s.holds(w) and w.end <= s.end]
    strange = [w for w in words if text.words(w) not in PLAIN_WORDS and not any(map(w.overlaps, known))]
    allowed = (_STRANGE_NOUNS if text.morphemes else _STRANGE_ENGLISH_WORDS) * text.has(_HINTS)
    if only_tells and len(strange) > allowed and not text.has("of_goods.answer"):
        return 1
    return chances("asides", scope)["other"] ** (1 / min(1 + len(strange), 3)) if only_tells or strange else 0
