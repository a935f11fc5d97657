"""Finds the products and order numbers that a message names."""

import re
import unicodedata
from dataclasses import dataclass, replace
from functools import cache, lru_cache

from haru.models.offline.understand.meaning import Product
from haru.models.offline.understand.spelling import one_slip_apart
from haru.models.offline.understand.text import Span, Text, without_overlaps
from haru.models.offline.vocabulary import cue, table

_ORDER_ID = re.compile(
    r"(?<![a-z\d])(?![at]\d{5}(?!\d))(?:[a-z]{1,4}[- ]?(?=\d{9})|[a-z]{1,4}-?|(?=20\d{9}))\d{4,}(?:-\d+)*"
)
_LONGEST_NOUN = 5
_PARTICLE = re.compile(r"[은는이가을를도만요]|랑|하고|주문|교환|환불|반품|취소|배송|주소|재고")


@dataclass(frozen=True)
class Mention:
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
    others = {name: fitting for name, fitting in names.items() if not named & set(fitting)}
    spans = sorted(spans + [s for s in _misspelt(text, others) if not any(map(s.overlaps, spans))])
    mentions = [Mention(span, text.words(span), names[span.value]) for span in spans]
    loose = [Mention(span, text.words(span), parts[span.value]) for span in _occurrences(text, parts)]
    mentions = [_narrowed(mention, loose) for mention in _fused(text, mentions)]
    if not mentions:
        mentions = [m for m in loose if _stands_alone(text, m.span)]
    return sorted(mentions + _order_numbers(text, order_ids), key=lambda mention: mention.span)


def korean_name(words: str) -> str:
    """The usual Korean word for goods named in English, for searching a catalogue without English names."""
    return next((group[0] for group in _goods() if {words, words.removesuffix("s")} & set(group)), words)


def unusual_keywords(product: Product) -> list[str]:
    """The keywords that the product's name does not imply."""
    names, _ = _terms((replace(product, keywords=()),))
    return [
        word for word in product.keywords if not names.get(_flat(word), names.get(word.removesuffix("s")))
    ]


@cache
def _goods() -> list[list[str]]:
    return [[w.replace("_", " ") for w in line.split()] for line in table("goods").splitlines() if line]


@lru_cache(maxsize=512)
def _terms(products: tuple[Product, ...]) -> tuple[dict[str, tuple[str, ...]], dict[str, tuple[str, ...]]]:
    """Whole names and parts of names, each with the products that it fits."""
    names: dict[str, tuple[str, ...]] = {}
    akin: dict[str, tuple[str, ...]] = {word: () for group in _goods() for word in group}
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
    for word in reversed(words):
        fitting = [(len(name), group) for group in _goods() for name in group if word.endswith(name)]
        if fitting:
            return max(fitting, key=lambda fit: fit[0])[1]
    return []


def _flat(name: str) -> str:
    return re.sub(r"(?<=[가-힣]) +| +(?=[가-힣])", "", name.lower())


def _occurrences(text: Text, terms: dict[str, tuple[str, ...]]) -> list[Span]:
    found = []
    for term in terms:
        if term not in text.flat:
            continue
        pattern = rf"(?<![a-z]){re.escape(term)}(?:e?s)?(?![a-z])" if term.isascii() else re.escape(term)
        spans = [Span(*match.span(), term) for match in re.finditer(pattern, text.flat)]
        found += [span for span in spans if term.isascii() or _is_word(text, span)]
    return without_overlaps(found)


def _is_word(text: Text, span: Span) -> bool:
    """A short Korean name must be a word of its own: 모자라요 holds no 모자."""
    if span.end - span.start > 2:
        return True
    split = any(at in text.spaces for at in range(span.start + 1, span.end))
    # With no spaces and a slip, Kiwi takes a whole phrase for one noun.
    run_on = any(m.start == span.start and m.end - m.start > _LONGEST_NOUN for m in text.nouns(span))
    return not split and text.starts_word(span.start) and (text.starts_word(span.end) or run_on)


def _misspelt(text: Text, names: dict[str, tuple[str, ...]]) -> list[Span]:
    """Names with one slip in them. Hangul is compared letter by letter, not by syllable."""
    found = []
    for name in (name for name, products in names.items() if products):
        if name.isascii():
            typed = [Span(*m.span(), m[0]) for m in re.finditer("[a-z]{6,}", text.flat) if len(name) > 5]
        else:
            starts = [at for at, syllable in enumerate(text.flat) if _initial(syllable) == _initial(name[0])]
            typed = [
                Span(at, at + len(name), text.flat[at : at + len(name)]) for at in starts if len(name) > 2
            ]
        for span in typed:
            split = any(at in text.spaces for at in range(span.start + 1, span.end))
            if not split and text.starts_word(span.start) and one_slip_apart(span.value, name):
                found.append(Span(span.start, span.end, name))
    return without_overlaps(found)


@cache
def _initial(syllable: str) -> str:
    return unicodedata.normalize("NFD", syllable)[0]


def _fused(text: Text, mentions: list[Mention]) -> list[Mention]:
    """Names side by side are one name: "cold brew bottles" is the coffee, and "coffee mug" the mug."""
    fused: list[Mention] = []
    for mention in mentions:
        last = fused[-1] if fused else None
        if last is None or text.flat[last.span.end : mention.span.start].strip():
            fused.append(mention)
            continue
        shared = tuple(name for name in last.products if name in mention.products)
        is_packaging = mention.words in table("name_noise").split() or not mention.products
        if not shared and last.products and mention.products and not mention.words.isascii():
            fused.append(mention)  # a Korean list needs no "and"
            continue
        span = Span(last.span.start, mention.span.end)
        fused[-1] = Mention(span, text.words(span), shared or (last if is_packaging else mention).products)
    return fused


def _narrowed(mention: Mention, loose: list[Mention]) -> Mention:
    """ "무선 이어폰" is the wireless pair, when there are two."""
    for part in loose:
        shared = tuple(name for name in mention.products if name in part.products)
        if shared and 0 <= mention.span.start - part.span.end <= 1:
            return Mention(mention.span, mention.words, shared)
    return mention


def _stands_alone(text: Text, span: Span) -> bool:
    rest = text.flat[span.end :]
    if span.value.isascii():
        return text.flat[: span.start].endswith(("the ", "my "))
    return not cue("reason.defect").pattern.match(rest) and (
        not rest[:1].isalpha() or bool(_PARTICLE.match(rest))
    )


def _order_numbers(text: Text, known: tuple[str, ...]) -> list[Mention]:
    spans = [
        Span(*match.span(), match[0].replace(" ", "").upper()) for match in _ORDER_ID.finditer(text.flat)
    ]
    for order_id in known:
        typed = re.finditer(rf"(?<![a-z\d]){re.escape(order_id.lower())}(?![a-z\d])", text.flat)
        spans += [Span(*match.span(), order_id) for match in typed]
    return [
        Mention(span, "", order_id=next((i for i in known if i.upper().endswith(span.value)), span.value))
        for span in without_overlaps(spans)
    ]
