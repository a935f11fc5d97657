"""The part of a message that is being read, with the products that the message names."""

from typing import NamedTuple

from haru.models.offline.understand.meaning import Product
from haru.models.offline.understand.products import Mention, find_mentions
from haru.models.offline.understand.text import Span, Text


class Scope(NamedTuple):
    """The stretches of a message that belong to one want."""

    text: Text
    parts: tuple[Span, ...]
    mentions: tuple[Mention, ...]
    options: frozenset[str]  # the customer's products' own option names, as far as the message holds them
    knows_orders: bool  # so a product that is not known was never ordered

    def holds(self, span: Span) -> bool:
        """Within the scope, and not inside a product's name ("콜드브루 원액 500ml 2병")."""
        named = any(m.span.holds(span) and span.end > span.start for m in self.mentions)
        return not named and any(part.holds(span) for part in self.parts)

    def find(self, name: str) -> list[Span]:
        return [span for span in self.text.find(name) if self.holds(span)]

    def has(self, name: str) -> bool:
        return any(map(self.holds, self.text.find(name)))

    def cues(self, group: str) -> tuple[str, ...]:
        return tuple(name for name in self.text.cues(group) if self.has(f"{group}.{name}"))

    def find_any(self, group: str) -> list[Span]:
        return [span for span in self.text.find_any(group) if self.holds(span)]

    def only(self, *parts: Span) -> "Scope":
        return self._replace(parts=parts)

    def without(self, *holes: Span) -> "Scope":
        parts = self.parts
        for hole in holes:
            before = [Span(part.start, min(part.end, hole.start)) for part in parts]
            after = [Span(max(part.start, hole.end), part.end) for part in parts]
            parts = tuple(sorted(side for side in before + after if side.start < side.end))
        return self._replace(parts=parts)


def whole_of(text: Text, products: tuple[Product, ...] = (), order_ids: tuple[str, ...] = ()) -> Scope:
    """It keeps only what bears on this message, so that equal scopes can share one reading."""
    mentions = tuple(find_mentions(text, products, order_ids))
    options = {name for product in products for name in product.options if len(name) > 1}
    typed = frozenset(name for name in options if name.lower().replace(" ", "") in text.flat)
    return Scope(text, (text.whole,), mentions, typed, bool(products and mentions))
