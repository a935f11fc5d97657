"""What is said of products: their stock, colours and sizes."""

import re
from collections.abc import Iterator

from haru.agents.facts import truths
from haru.agents.facts.checks.deeds import claimed, records
from haru.agents.facts.known import Facts
from haru.agents.facts.objection import Objection
from haru.agents.facts.reading.figures import figures
from haru.agents.facts.reading.statements import Statement
from haru.agents.facts.reading.vocabulary import says, tags
from haru.agents.facts.values import measure_of
from haru.agents.tools import results as r
from haru.shop.catalogue import NO_CHOICE


def check(statements: list[Statement], facts: Facts) -> Iterator[Objection]:
    for statement in statements:
        if statement.asserted:
            yield from _stock(statement, facts)
            yield from _options(statement, facts)
            yield from _ordered_option(statement, facts)


def _meant(statement: Statement, facts: Facts) -> list[str]:
    return sorted(statement.of("product") or facts.listings)[:10]


def _stock(statement: Statement, facts: Facts) -> Iterator[Objection]:
    sold_out = statement.says("standing.sold_out")
    of_stock = measure_of(statement, "count") == "stock" or (
        any(says("count.stock", question) for question in facts.said[-1:]) and "act" not in statement.about
    )
    counted = of_stock and any(figure.unit == "count" for figure in statement.figures)
    in_stock = statement.says("standing.in_stock") and not statement.negated and not counted
    if not (sold_out or in_stock or counted) or statement.sentence_says("standing.general"):
        return
    if sold_out and "act" in statement.nearby and "product" not in statement.nearby:
        return  # the rule for what is sold out
    stocks = {name: stock for name in _meant(statement, facts) if (stock := facts.stock(name)) is not None}
    wrong = all(stocks.values()) if sold_out else in_stock and not any(stocks.values())
    per_option = counted and not statement.sentence_says("figure.whole_product")
    if stocks and (
        wrong or (per_option and all(_is_of_one_option(statement, facts, name) for name in stocks))
    ):
        truth = tuple(truths.of_stock(facts, name, stock) for name, stock in stocks.items())
        yield Objection("stock", statement.text, statement.sentence.span, truth[:2])


def _named_options(text: str, product: r.Product) -> tuple[set[str], set[str]]:
    """The product's colours and sizes that a text names."""
    english, hues = product.options_en or {}, set(tags("colour", text))

    def named(option: str) -> bool:
        spellings = "|".join(map(re.escape, {option, english.get(option, option)}))
        found = re.search(
            rf"(?<![A-Za-z\d,'])(?:{spellings})(?![A-Za-z\d]|,\d|개| ?(?:units|in stock))", text
        )
        return option != NO_CHOICE and bool(found or hues & set(tags("colour", option)))

    return set(filter(named, product.colors)), set(filter(named, product.sizes))


def _is_of_one_option(statement: Statement, facts: Facts, name: str) -> bool:
    product = facts.product(name)
    if product is None:
        return False
    colours, sizes = _named_options(statement.text, product)
    sentence = statement.sentence.text[:600]
    counts = sum(figure.unit == "count" for figure in figures(sentence))
    all_colours, all_sizes = _named_options(sentence, product) if counts < 2 else (colours, sizes)
    return (len(colours) == len(all_colours) == 1 < len(product.colors)) or (
        len(sizes) == len(all_sizes) == 1 < len(product.sizes)
    )


def _options(statement: Statement, facts: Facts) -> Iterator[Objection]:
    """A colour or size is offered that the product does not come in."""
    products = [product for name in _meant(statement, facts) if (product := facts.product(name))]
    if not products or statement.negated or not statement.sentence_says("standing.offered"):
        return
    if statement.sentence_says("grammar.negation") and not statement.says("standing.offered"):
        return
    options = " ".join(option for product in products for option in (*product.colors, *product.sizes))
    options += " ".join(listing.description for listing in facts.listings.values())
    strange = set(tags("colour", statement.text)) - set(tags("colour", options))
    sizes = re.findall(r"(?<![\d,])(\d{2,3}) ?(?:사이즈|mm)|[Ss]ize (\d{2,3})\b", statement.text)
    if strange or any("".join(size) not in options for size in sizes):
        yield Objection(
            "option", statement.text, statement.sentence.span, truths.of_options(facts, products[0])
        )


def _ordered_option(statement: Statement, facts: Facts) -> Iterator[Objection]:
    """What was ordered, or exchanged for, is given in another colour or size."""
    orders = facts.orders_in(statement.about) if len(statement.of("product")) == 1 else []
    exchanged = "exchange" in statement.named.get("act", ()) and claimed(statement)
    as_ordered = statement.sentence_says("standing.bought") and "act" not in statement.about
    if not orders or statement.negated or not (exchanged or as_ordered):
        return
    if statement.sentence_says("standing.in_stock") or statement.sentence_says("product.choice"):
        return
    had = [order.option for order in orders] + [a.new_option or "" for a in records(statement.about, facts)]
    named = set().union(*_named_options(statement.text, orders[0]))
    if named - {part for option in had for part in option.split("/")}:
        truth = () if exchanged else truths.of_orders(facts, orders, "option")
        yield Objection("option", statement.text, statement.sentence.span, truth)
