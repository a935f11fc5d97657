"""Reads the details of a request from the parts of the message that are about its product."""

import re
from dataclasses import dataclass

from haru.models.offline.understand.meaning import FURTHEST, Option, Product
from haru.models.offline.understand.products import Mention
from haru.models.offline.understand.text import Span, Text, without_overlaps
from haru.models.offline.vocabulary import cue, names

_WORD_BEFORE_EXCHANGE = re.compile(
    r"([가-힣a-z\d]+?)(?:색상|색|사이즈|옵션)? ?으?로 ?(?:좀 )?(?:교환|교체|바꿔|바꾸|바꿀)"
)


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
    for group in _groups(scope):
        role = _role(scope, group)
        corrects = any(c.start < text.sentence(group[0][0]).end for c in scope.find("hedge.correction"))
        for span, kind in group if role == "rejected" else []:
            if chosen.get(kind, (False, ""))[1] == span.value:
                del chosen[kind]
        for span, kind in group if role in ("wanted", "plain") else []:
            if role == "wanted" or corrects or not chosen.get(kind, (False, ""))[0]:
                chosen[kind] = (role == "wanted", span.value)
    step = bool(scope.find("option.bigger")) - bool(scope.find("option.smaller"))
    step = step or FURTHEST * (bool(scope.find("option.biggest")) - bool(scope.find("option.smallest")))
    same = bool(scope.find("option.same")) and not scope.find("option.different")
    color, size = (chosen.get(kind, (False, ""))[1] for kind in ("color", "size"))
    other = "" if chosen or same or step else _unknown_option(scope)
    firm = any(wanted for wanted, _ in chosen.values()) or bool(step)
    return Option(
        color, size, other, same, 0 if size else step, bool(size or step or scope.find("option.sized")), firm
    )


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
        if not text.after(span, "count.not_units") and not text.before(span, "count.not_before")
    ]
    only = [
        span for span in counts if text.after(span, "count.only") or text.before(span, "count.only_before")
    ]
    if only:
        return _number(only[-1])
    faulty, everything = scope.find("count.the_faulty"), scope.find("count.all")
    fewer = [span for span in counts + faulty if not any(span.overlaps(all_) for all_ in everything)]
    if everything and everything[-1] > max(fewer, default=Span(0, 0)):
        return None
    return _number(counts[-1]) if counts else 1 if faulty else None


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
    ]
    return kept[-1].value if kept else ""
