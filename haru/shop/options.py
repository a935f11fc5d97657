"""Matches what a customer calls an option to the catalogue: "검정 270" is 블랙/270."""

import re
import unicodedata

from haru.shop.catalogue import NO_CHOICE, Product

SYNONYMS = (
    ("블랙", "검정", "검은", "까만", "깜장", "검정색", "흑색", "black"),
    ("화이트", "흰", "하얀", "하양", "백색", "white"),
    ("실버", "은색", "silver"),
    ("골드", "금색", "gold"),
    ("그레이", "회색", "gray", "grey"),
    ("네이비", "남색", "곤색", "navy"),
    ("블루", "파랑", "파란", "blue"),
    ("레드", "빨강", "빨간", "red"),
    ("그린", "초록", "녹색", "green"),
    ("옐로", "옐로우", "노랑", "노란", "yellow"),
    ("핑크", "분홍", "pink"),
    ("브라운", "갈색", "brown"),
    ("퍼플", "보라", "purple"),
    ("베이지", "beige"),
    ("s", "스몰", "small"),
    ("m", "미디엄", "미듐", "medium"),
    ("l", "라지", "large"),
    ("xl", "엑스라지", "extra large"),
)
_THE_SAME = re.compile(r"똑같은|같은|동일한?|그대로|기존|\b(?:same|identical)\b")
_FILLER = re.compile(
    r"색상|색깔|색|컬러|사이즈|치수|옵션|상품|제품|단일|새|것|걸|거|으로|에서|로|요"
    r"|\b(?:size|colou?r|option|item|one|new|the|in|and|to|from|mm|single)\b|[\W_]"
)


def match_option(text: str, product: Product, current: str) -> str | None:
    """The catalogue's option that the text names, or None. What it leaves out stays as in `current`."""
    rest = unicodedata.normalize("NFKC", text).lower()
    for name in (product.name, product.name_en):
        rest = rest.replace(name.lower(), "")
    rest = re.sub(r"(?<=\d)(?=mm\b)|(?<=[a-z]{3})(?=\d)", " ", rest)
    rest, named = _take_names(rest, product)
    rest, the_same = _THE_SAME.subn(" ", rest)
    if _FILLER.sub("", rest) or not (named or the_same or len(product.options) == 1):
        return None

    chosen = []
    for values, kept in zip((product.colors, product.sizes), split_option(current, product), strict=True):
        wanted = [value for value in values if value in named and value != kept] or [kept]
        if len(wanted) > 1:
            return None
        chosen.append(wanted[0])
    option = "/".join(chosen)
    return option if option in product.options else None


def values_named(text: str, product: Product) -> set[str]:
    """The product's colours and sizes that occur anywhere in a text."""
    return _take_names(unicodedata.normalize("NFKC", text).lower().replace("mm", " "), product)[1]


def split_option(option: str, product: Product) -> tuple[str, str]:
    """Colour and size. An order's row may leave out the one that offers no choice."""
    color, _, size = option.partition("/")
    if not size and color in product.sizes:
        return product.colors[0], color
    return color, size or NO_CHOICE


def _take_names(text: str, product: Product) -> tuple[str, set[str]]:
    """Remove every colour and size from the text, longest name first so that XL is not read as L."""
    values = [value for value in (*product.colors, *product.sizes) if value != NO_CHOICE]
    names = {name: value for value in values for name in _names_of(value, product)}
    names |= {value.lower(): value for value in values}
    found = set()
    for name in sorted(names, key=len, reverse=True):
        text, count = re.subn(rf"(?<![a-z\d]){re.escape(name)}(?![a-z\d])", " ", text)
        if count:
            found.add(names[name])
    return text, found


def _names_of(value: str, product: Product) -> set[str]:
    plain = {value.lower(), value.lower().removesuffix("색")}
    synonyms = {name for group in SYNONYMS if plain & set(group) for name in group}
    return synonyms | {product.options_en.get(value, value).lower()}
