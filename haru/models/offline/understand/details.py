"""Reads the details of a request from the parts of the message that are about its product."""

import re
from dataclasses import dataclass

from haru.models.offline.understand.meaning import FURTHEST, SOME, Option, Product
from haru.models.offline.understand.products import Mention
from haru.models.offline.understand.text import Span, Text, without_overlaps
from haru.models.offline.vocabulary import cue, names

_WORD_BEFORE_EXCHANGE = re.compile(
    r"([가-힣a-z\d]+?)(?:색상|색|사이즈|옵션)? ?으?로 ?(?:좀 )?(?:교환|교체|바꿔|바꾸|바꿀)"
)
_LATE_UNIT = re.compile(r"(?:\d+동 ?|\d+층 ?)*\d+호(?=이?요|예요|에요|입니다|[.!]|$)")
_NEAR = 9  # characters


@dataclass(frozen=True)
class Scope:
    """The stretches of a message that belong to one want."""

    text: Text
    parts: tuple[Span, ...]
    mentions: tuple[Mention, ...]
    products: tuple[Product, ...]

    def holds(self, span: Span) -> bool:
        """Within the scope, and not inside a product's name ("콜드브루 원액 500ml 2병")."""
        named = any(m.span.holds(span) and span.end > span.start for m in self.mentions)
        return not named and any(part.holds(span) for part in self.parts)

    def find(self, name: str) -> list[Span]:
        return [span for span in self.text.find(name) if self.holds(span)]

    def find_any(self, group: str) -> list[Span]:
        return [span for span in self.text.find_any(group) if self.holds(span)]


def read_option(scope: Scope) -> Option:
    text = scope.text
    for quotation in (q for part in scope.parts for q in text.quotations(part)):
        if text.flat[quotation.end :].startswith("옵션") or text.flat[: quotation.start].endswith("for "):
            return Option(other=quotation.value, firm=True)
    chosen: dict[str, tuple[bool, str]] = {}
    undecided = set()
    for group in _groups_in_question(scope):
        role = _role(scope, group)
        if role in ("wanted", "plain") and text.after(group[-1][0], "option.either"):
            undecided.add(group[-1][1])
        corrects = any(c.start < text.sentence(group[0][0]).end for c in scope.find("hedge.correction"))
        for span, kind in group if role == "rejected" else []:
            if chosen.get(kind, (False, ""))[1] == span.value:
                del chosen[kind]
        for span, kind in group if role in ("wanted", "plain") else []:
            if role == "wanted" or corrects or not chosen.get(kind, (False, ""))[0]:
                chosen[kind] = (role == "wanted", span.value)
    firm = any(wanted for wanted, _ in chosen.values())
    for kind, (wanted, _) in list(chosen.items()):
        if kind in undecided or (firm and not wanted and scope.find(f"option.keep_{kind}")):
            del chosen[kind]
    step = _steps(scope, "bigger") - _steps(scope, "smaller")
    step = step or FURTHEST * (bool(scope.find("option.biggest")) - bool(scope.find("option.smallest")))
    same = bool(scope.find("option.same")) and not scope.find("option.different")
    color, size = (chosen.get(kind, (False, ""))[1] for kind in ("color", "size"))
    other = "" if chosen or undecided or same or step else _unknown_option(scope)
    sized = bool(size or step or scope.find("option.sized"))
    lacks_size = (
        color and not (size or step or scope.find("option.keep_size")) and scope.find("option.some_size")
    )
    lacks_color = (size or step) and not color and scope.find("option.some_color")
    is_open = bool(undecided or lacks_size or lacks_color)
    return Option(color, size, other, same, 0 if size else step, sized, firm or bool(step), is_open)


def _groups_in_question(scope: Scope) -> list[list[tuple[Span, str]]]:
    """Leaves out second choices, and colours or sizes that another sentence only chats about."""
    text = scope.text
    groups = [
        group
        for group in _groups(scope)
        if not text.before(group[0][0], "option.passing_before")
        and not text.after(group[-1][0], "option.passing_after")
    ]
    asking = {text.sentence(group[0][0]) for group in groups if _role(scope, group) == "wanted"}
    return [
        group
        for group in groups
        if not asking
        or text.has("hedge.correction", Span(min(asking).end, text.sentence(group[0][0]).end))
        or text.sentence(group[0][0]) in asking
        or _role(scope, group) != "plain"
        or text.after(group[-1][0], "option.added_after")
    ]


def _steps(scope: Scope, direction: str) -> int:
    """How many sizes are asked for in one direction."""
    spans = [s for s in scope.find(f"option.{direction}") if not scope.text.after(s, "option.step_told")]
    return 1 + bool(cue("option.two_steps").pattern.match(spans[-1].value)) if spans else 0


def read_owned_option(scope: Scope) -> tuple[str, ...]:
    """The colour or size that the customer says they have."""
    return tuple(
        span.value for group in _groups(scope) if _role(scope, group) == "owned" for span, _ in group
    )


def option_spans(scope: Scope) -> list[Span]:
    return [span for span, _ in _options(scope)]


def _options(scope: Scope) -> list[tuple[Span, str]]:
    """Each colour and size, with its kind. A known product's own option names count too."""
    text = scope.text
    colors = scope.find_any("color")
    sizes = scope.find_any("size")
    sizes += [Span(s.start, s.end, re.sub(r"\D", "", s.value)) for s in scope.find("option.number")]
    for name in {name for product in scope.products for name in product.options if len(name) > 1}:
        typed = re.finditer(rf"(?<![a-z\d]){re.escape(name.lower().replace(' ', ''))}(?![a-z\d])", text.flat)
        spans = [Span(*match.span(), name) for match in typed if text.starts_word(match.start())]
        (sizes if re.search(r"\d", name) or name in names("size") else colors).extend(
            filter(scope.holds, spans)
        )
    return [(span, "size" if span in sizes else "color") for span in without_overlaps(colors + sizes)]


def _groups(scope: Scope) -> list[list[tuple[Span, str]]]:
    """A colour and a size side by side share one role."""
    groups: list[list[tuple[Span, str]]] = []
    for span, kind in _options(scope):
        last = groups[-1] if groups else []
        gap = scope.text.flat[last[-1][0].end : span.start] if last else "."
        beside = re.fullmatch(r"(?:색상?|사이즈|에|[ /,]|in|a|size|ones?)*", gap)
        if beside and len(last) == 1 and last[0][1] != kind:
            last.append((span, kind))
        else:
            groups.append([(span, kind)])
    return groups


def _role(scope: Scope, group: list[tuple[Span, str]]) -> str:
    text = scope.text
    span = Span(group[0][0].start, group[-1][0].end)
    product = next((m.span for m in scope.mentions if 0 <= m.span.start - span.end <= 1), None)
    phrase = Span(span.start, product.end) if product else span
    if text.after(phrase, "option.rejected_after") or text.before(span, "option.rejected_before"):
        return (
            "owned"
            if text.after(phrase, "option.origin") or text.before(span, "option.origin")
            else "rejected"
        )
    if text.before(span, "option.wanted_before"):
        return "wanted"
    if text.after(phrase, "option.owned_after") or text.before(span, "option.owned_before"):
        return "owned"
    if product:
        return "wanted" if text.flat[product.end :].startswith(("로", "으로")) else "owned"
    return "wanted" if text.after(span, "option.wanted_after") else "plain"


def _unknown_option(scope: Scope) -> str:
    """In "라벤더향으로 교환", the word that must be an option although the vocabulary lacks it."""
    for part in scope.parts:
        for match in _WORD_BEFORE_EXCHANGE.finditer(scope.text.words(part)):
            word = match[1]
            if len(word) > 1 and not cue("mention.plain").pattern.search(word) and word[-1] not in "걸거것른":
                return word
    return ""


def read_quantity(scope: Scope) -> int | None:
    """How many units, if only some are meant."""
    text = scope.text
    counts = [
        span
        for span in scope.find("count.word")
        if not text.after(span, "count.not_units")
        and not text.before(span, "count.not_before")
        and not _counts_something_else(scope, span)
    ]
    only = [
        span for span in counts if text.after(span, "count.only") or text.before(span, "count.only_before")
    ]
    faulty, everything = scope.find("count.the_faulty"), scope.find("count.all")
    if only and not (everything and _is_asked_for(text, everything[-1], only[-1])):
        return _number(only[-1])
    if scope.find("count.some"):
        return SOME
    everything = sorted(everything + [s for s in scope.find("count.the_other") if _is_faulty(text, s)])
    fewer = [span for span in counts + faulty if not any(span.overlaps(all_) for all_ in everything)]
    if everything and everything[-1] > max(fewer, default=Span(0, 0)):
        return None
    return _number(counts[-1]) if counts else 1 if faulty else None


def _counts_something_else(scope: Scope, span: Span) -> bool:
    """ "책 한 권이 젖었어요", "it leaks after one sip"."""
    text = scope.text
    goods = [mention.span for mention in scope.mentions]
    if span.is_english:
        of_goods = text.after(span, "count.of_them") or any(0 < s.start - span.end < _NEAR for s in goods)
        return text.before(span, "count.measure_before") and not of_goods
    noun = next((noun for noun in text.nouns(text.clause(span)) if noun.end == span.start), None)
    if noun is None or any(noun.overlaps(other) for other in goods):
        return False
    return not cue("count.of_units").pattern.search(text.flat[: noun.end])


def _is_asked_for(text: Text, everything: Span, only: Span) -> bool:
    """ "Only one is dented, but refund both": the later words stand beside the request."""
    clause = text.clause(everything)
    return everything > only and any(text.has(f"act.{act}", clause) for act in ("refund", "exchange"))


def _is_faulty(text: Text, span: Span) -> bool:
    rest = Span(span.end, text.clause(span).end)
    return text.has("reason.defect", rest) and not text.has("count.unharmed", rest)


def _number(span: Span) -> int:
    if digits := re.match(r"\d+", span.value):
        return int(digits[0])
    return next(int(n) for n in names("number") if cue(f"number.{n}").pattern.match(span.value))


def read_address(scope: Scope) -> str:
    """The last address that is not the one being left."""
    text = scope.text
    found = [address for part in scope.parts for address in text.addresses(part)]
    kept = [
        address
        for address in found
        if not text.after(address, "option.old_address")
        and not text.before(address, "option.rejected_before")
        and not text.before(address, "option.old_address_before")
    ]
    if not kept:
        return ""
    address = kept[-1]
    if address == found[-1] and not address.value.endswith("호"):  # the unit may come as an afterthought
        unit = _LATE_UNIT.search(text.words(Span(address.end, scope.parts[-1].end)))
        return f"{address.value} {unit[0]}" if unit else address.value
    return address.value
