"""Finds the products and order numbers that a message names."""

import re
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from haru.models.offline.understand.meaning import Product
from haru.models.offline.understand.text import Span, Text, one_slip_apart, without_overlaps
from haru.models.offline.vocabulary import cue, table

_ORDER_ID = re.compile(
    r"(?<![a-z\d])(?![at]\d{5}(?!\d))(?:[a-z]{1,4}[- ]?(?=\d{9})|[a-z]{1,4}-?|(?=20\d{9}))\d{4,}(?:-\d+)*"
)
_GOODS = [[w.replace("_", " ") for w in line.split()] for line in table("goods").splitlines() if line]
_PARTICLE = re.compile(r"[은는이가을를도만요]|랑|하고|주문|교환|환불|반품|취소|배송|주소|재고|\W|$")


class Mention(NamedTuple):
    span: Span
    words: str
    products: tuple[str, ...] = ()  # empty for goods that are not among the known products
    order_id: str = ""

    @property
    def is_known(self) -> bool:
        return bool(self.products or self.order_id)

    @property
    def key(self) -> tuple[str, ...]:
        return self.products or (self.order_id or self.words,)


def find_mentions(text: Text, products: tuple[Product, ...], order_ids: tuple[str, ...]) -> list[Mention]:
    """In the order of the text. Part of a name counts only if nothing names a product outright."""
    names, parts = _terms(products)
    spans = _occurrences(text, names)
    named = {product for span in spans for product in names[span.value]}
    others = [name for name, fitting in names.items() if fitting and named.isdisjoint(fitting)]
    spans = sorted(spans + [s for s in _misspelt(text, others) if not any(map(s.overlaps, spans))])
    mentions = [Mention(span, text.words(span), names[span.value]) for span in spans]
    loose = [span for span in _occurrences(text, parts) if not spans and _stands_alone(text, span)]
    mentions = _fused(text, mentions) + [Mention(s, text.words(s), parts[s.value]) for s in loose]
    return sorted(mentions + _order_numbers(text, order_ids), key=lambda mention: mention.span)


def korean_name(words: str) -> str:
    """The usual Korean word for goods named in English, for searching a catalogue without English names."""
    return next((group[0] for group in _GOODS if {words, words.removesuffix("s")} & set(group)), words)


def unusual_keywords(product: Product) -> list[str]:
    """The keywords that the product's name does not imply."""
    names, _ = _terms((replace(product, keywords=()),))
    implied = {name for name, fitting in names.items() if fitting}
    return [word for word in product.keywords if not {_flat(word), word.removesuffix("s")} & implied]


@lru_cache(maxsize=512)
def _terms(products: tuple[Product, ...]) -> tuple[dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]:
    """Whole names and parts of names, each with the products that it fits."""
    names: dict[str, tuple[str, ...]] = {}
    akin: dict[str, tuple[str, ...]] = {word: () for group in _GOODS for word in group}
    parts: dict[str, tuple[str, ...]] = {}
    for product in products:
        words, english = _name_words(product.name), _name_words(product.name_en)
        own = {product.name, product.name_en, "".join(words), *product.keywords, *words[-1:]}
        for name in {_flat(name) for name in own if name}:
            names[name] = (*names.get(name, ()), product.name)
        for name in _kind_of(words):
            akin[name] += (product.name,)
        for word in {*words, *english}:
            parts[word] = (*parts.get(word, ()), product.name)
    for name, fitting in akin.items():
        names.setdefault(name, names.get(f"{name}s", fitting))
    return names, parts


def _name_words(name: str) -> list[str]:
    noise = table("name_noise").split()
    words = re.findall(r"(?<![\w])[가-힣]{2,}|(?<![\w])[a-z-]{3,}", name.lower())
    return [word for word in words if word not in noise and not cue("color.any").pattern.fullmatch(word)]


def _kind_of(words: list[str]) -> list[str]:
    """The everyday names of a product. Korean puts the kind last: a 노트북 백팩 is no laptop."""
    fits = [(at, len(n), g) for at, word in enumerate(words) for g in _GOODS for n in g if word.endswith(n)]
    return max(fits, key=lambda fit: fit[:2])[2] if fits else []


def _flat(name: str) -> str:
    return re.sub(r"(?<=[가-힣]) +| +(?=[가-힣])", "", name.lower())


def _occurrences(text: Text, terms: dict[str, tuple[str, ...]]) -> list[Span]:
    found = []
    for term in (term for term in terms if term in text.flat):
        pattern = rf"(?<![a-z]){re.escape(term)}(?:e?s)?(?![a-z])" if term.isascii() else re.escape(term)
        spans = [span._replace(value=term) for span in text.matches(pattern)]
        # A short Korean name must be a word of its own: 모자라요 holds no 모자.
        found += [s for s in spans if len(term) > 2 or (_is_unbroken(text, s) and text.starts_word(s.end))]
    return without_overlaps(found)


def _is_unbroken(text: Text, span: Span) -> bool:
    return text.starts_word(span.start) and text.spaces.isdisjoint(range(span.start + 1, span.end))


def _misspelt(text: Text, names: list[str]) -> list[Span]:
    """Names with one slip in them. Hangul is compared letter by letter, not by syllable."""
    found, english = [], text.matches("[a-z]{6,}")
    for name in (name for name in names if len(name) > 2 + 3 * name.isascii()):
        if name.isascii():
            typed = [(span.start, span.value) for span in english]
        else:
            typed = [(at, text.flat[at : at + len(name)]) for at in text.edges if at < len(text.flat)]
        found += [Span(at, at + len(word), name) for at, word in typed if one_slip_apart(word, name)]
    return without_overlaps([span for span in found if _is_unbroken(text, span)])


def _fused(text: Text, mentions: list[Mention]) -> list[Mention]:
    """Names side by side are one name: "cold brew bottles" is the coffee, and "coffee mug" the mug."""
    fused = mentions[:1]
    for mention in mentions[1:]:
        last = fused[-1]
        shared = tuple(name for name in last.products if name in mention.products)
        listed = not shared and last.products and mention.products and not mention.words.isascii()
        if listed or text.flat[last.span.end : mention.span.start].strip():  # a Korean list needs no "and"
            fused.append(mention)
        else:
            is_packaging = mention.words in table("name_noise").split() or not mention.products
            products = shared or (last if is_packaging else mention).products
            span = Span(last.span.start, mention.span.end)
            fused[-1] = Mention(span, text.words(span), products)
    return fused


def _stands_alone(text: Text, span: Span) -> bool:
    if span.is_english:
        return text.flat[: span.start].endswith(("the ", "my "))
    return bool(_PARTICLE.match(text.flat, span.end)) and not text.after(span, "reason.defect")


def _order_numbers(text: Text, known: tuple[str, ...]) -> list[Mention]:
    typed = [span for number in known for span in text.matches(rf"(?a)\b{re.escape(number.lower())}\b")]
    numbers = {s: s.value.replace(" ", "").upper() for s in without_overlaps(text.matches(_ORDER_ID) + typed)}
    return [
        Mention(span, "", order_id=next((i for i in known if i.upper().endswith(number)), number))
        for span, number in numbers.items()
    ]
