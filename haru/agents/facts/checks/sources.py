"""Numbers, links and citations must have come from a tool, and an order's number must be that product's."""

from collections.abc import Iterator

from haru.agents.facts import truths
from haru.agents.facts.known import Facts
from haru.agents.facts.names import order_numbers
from haru.agents.facts.objection import Objection
from haru.agents.facts.reading.references import CODE, RECORD, Citation, article_numbers, citations, squeezed
from haru.agents.facts.reading.sentences import Sentence
from haru.agents.facts.reading.statements import Statement
from haru.agents.facts.reading.vocabulary import pattern, says
from haru.agents.facts.values import values
from haru.wording import say


def check(statements: list[Statement], facts: Facts) -> Iterator[Objection]:
    by_sentence: dict[Sentence, list[Statement]] = {}
    for statement in statements:
        by_sentence.setdefault(statement.sentence, []).append(statement)
    numbers = {number for statement in statements for number in statement.named.get("order", ())}
    names_goods = any("product" in s.named and "order" not in s.named for s in statements)
    for sentence, parts in by_sentence.items():
        yield from _codes(sentence, parts[0], facts)
        yield from _attribution(sentence, parts, facts)
        asked = facts.question.get("product") if len(numbers) == 1 and not names_goods else None
        yield from _order_number(sentence, asked, facts)


def check_citations(sentences: list[Sentence], facts: Facts) -> Iterator[Objection]:
    for sentence in sentences:
        for citation in citations(sentence.text):
            if not _was_retrieved(citation, facts):
                yield Objection("citation", citation.text, sentence.span)


def _codes(sentence: Sentence, statement: Statement, facts: Facts) -> Iterator[Objection]:
    on_record = {*facts.orders, *facts.actions, *facts.tickets}
    for code in dict.fromkeys(
        CODE.findall(sentence.text) + order_numbers(facts.orders).findall(sentence.text)
    ):
        if code.upper() in on_record or (not RECORD.fullmatch(code) and facts.quotes(code)):
            continue
        if RECORD.fullmatch(code) and code in facts.source_text:
            continue
        theirs = any(squeezed(code) in squeezed(text) for text in facts.said)
        if theirs and (not RECORD.fullmatch(code) or says("grammar.negation", sentence.text)):
            continue
        if not says("grammar.example", sentence.text):
            truth: tuple[str, ...] = () if RECORD.fullmatch(code) else (say("facts.not_known", facts.lang),)
            if says("product.order_number", sentence.text):
                truth = truths.of_orders(facts, facts.orders_in(statement.about), "number")
            yield Objection("code", code, sentence.span, truth)


def _order_number(sentence: Sentence, asked: frozenset[str] | None, facts: Facts) -> Iterator[Objection]:
    text = sentence.text
    orders = [order for number, order in facts.orders.items() if number in text]
    if not orders or says("grammar.negation", text) or says("grammar.others", text):
        return
    for order in orders:
        text = text.replace(order.order_id, " ")
    named = facts.reader.subject(text).get("product")
    if not named and sentence.under and not sentence.columns:
        above = facts.reader.subject(sentence.under.text)
        named = above.get("product") if len(above.get("product", ())) == 1 else None
    if (named := named or asked) and not any(order.product_name in named for order in orders):
        truth = truths.of_orders(facts, facts.orders_in({"product": named}), "number")
        yield Objection("code", orders[0].order_id, sentence.span, truth)


def _attribution(sentence: Sentence, parts: list[Statement], facts: Facts) -> Iterator[Objection]:
    """A sentence states one figure and cites one article, but the figure stands in another."""
    cited = list(citations(sentence.text))
    if len(parts) != 1 or len(parts[0].figures) != 1 or len(cited) != 1 or parts[0].says("figure.free"):
        return
    (figure,) = parts[0].figures
    same = [v for v in values(facts) if (v.unit, v.low, v.high) == (figure.unit, *figure.value)]
    articles = {number for value in same for number in article_numbers(f"{value.article} {value.truth}")}
    if articles and cited[0].article and cited[0].article not in articles and not parts[0].negated:
        truth = tuple(value.truth for value in same if value.article)[:1]
        yield Objection("citation", cited[0].text, sentence.span, truth)


def _was_retrieved(citation: Citation, facts: Facts) -> bool:
    if citation.article in article_numbers(facts.loose_text):
        return True
    for passage in facts.passages:
        # An article that a passage refers to counts as well: the FAQ does so.
        held = article_numbers(f"{passage.article} {passage.text}")
        if (not citation.article or citation.article in held) and _same_title(
            citation.title, passage.doc_title
        ):
            return True
    return False


def _same_title(cited: str, title: str) -> bool:
    """Models shorten, space and translate titles, so a few shared letters will do."""
    cited, title = (squeezed(pattern("product.any_title").sub("", words)) for words in (cited, title))
    if not cited or not title or cited.isascii() != title.isascii():
        return True
    size = 5 if title.isascii() else 2
    return cited in title or any(
        cited[start : start + size] in title for start in range(len(cited) - size + 1)
    )
