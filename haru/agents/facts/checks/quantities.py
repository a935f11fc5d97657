"""Amounts, days, dates, counts and rates: each needs a known figure of that unit, for that subject."""

import re
from collections.abc import Iterator

from haru.agents.facts import truths
from haru.agents.facts.checks import arithmetic
from haru.agents.facts.checks.deeds import records
from haru.agents.facts.known import Facts
from haru.agents.facts.objection import Objection
from haru.agents.facts.reading.figures import Figure, figures
from haru.agents.facts.reading.statements import Statement, Subject, agree
from haru.agents.facts.reading.vocabulary import pattern, says, tags
from haru.agents.facts.values import Value, measure_of, values
from haru.shop.records import IN_FORCE

# What a statement says that a figure measures, and the known measures that bear it out.
_BORNE_OUT_BY = {
    "fee": {"fee"},
    "balance": {"balance"},
    "refund": {"refund", "price", "fee"},
    "price": {"price", "refund", "balance"},
    "payout": {"payout", "journey"},
    "left": {"left"},
    "elapsed": {"elapsed", "age", "limit"},
    "limit": {"limit", "payout", "left"},
    "due": {"due"},
    "ordered": {"ordered"},
    "delivered": {"delivered"},
    "stock": {"stock"},
    "validity": {"validity"},
    "spending": {"spending"},
}
_MONEY = {"won", "points"}
_FACTOR = re.compile(r"(?<=× )\d\d?(?![\d%]|[,.]\d)|(?<![\d,.])\d\d?(?= ×)")  # "3 × 9,900 won"


def check(statements: list[Statement], facts: Facts) -> Iterator[Objection]:
    known = values(facts)
    theirs = [Value(f.unit, f.low, f.high) for text in facts.said for f in figures(text)]
    claims = [(s, figure) for s in statements for figure in s.figures if _is_a_claim(s, figure, facts)]
    given = [any(_bears_out(value, figure, s, facts) for value in known) for s, figure in claims]
    stated = {(f.unit, f.low): None for (_, f), holds in zip(claims, given, strict=True) if holds}
    factors = [float(n) for s in statements for n in _FACTOR.findall(s.text)][-5:]
    in_play = theirs[-10:] + [Value(unit, low, low) for unit, low in stated][-20:]
    in_play += [Value("count", factor, factor) for factor in factors]

    for (statement, figure), holds in zip(claims, given, strict=True):
        if holds or _said_back(statement, figure, theirs, facts):
            continue
        if _worked_out(statement, figure, facts, known, in_play):
            in_play = [*in_play[-30:], Value(figure.unit, figure.low, figure.high)]
        else:
            yield Objection(
                "figure", figure.text, statement.sentence.span, _truth(statement, figure, facts, known)
            )


def _is_a_claim(statement: Statement, figure: Figure, facts: Facts) -> bool:
    before, after = statement.text[: figure.span[0]][-40:], statement.text[figure.span[1] :][:20]
    if says("figure.denied_before", before) or says("figure.denied_after", after):
        return False
    match figure.unit:
        case "won":
            return figure.low != 0  # that is "free"
        case "times":
            return statement.sentence_says("figure.waiver")
        case "count":
            bought = statement.says("standing.bought") and "product" in statement.named
            return _measure(statement, figure) == "stock" or (bought and not statement.conditional)
        case "orders":
            return False
        case "clock":
            return not facts.looked_up & facts.orders.keys()
        case "percent":
            return figure.low != 100
        case "measure":
            return bool(facts.listings)
    return True


def _measure(statement: Statement, figure: Figure) -> str:
    if figure.unit == "date":
        return _date_measure(statement, figure)
    if figure.unit == "count":
        return (
            ""
            if statement.says("figure.waiver") or "act" in statement.named
            else measure_of(statement, "count")
        )
    alone = sum(_same_unit(other.unit, figure.unit) for other in statement.figures[:20]) == 1
    return measure_of(statement, figure.unit) if alone else ""


def _date_measure(statement: Statement, figure: Figure) -> str:
    """Korean says what a date is just after it, English just before."""
    start, end = figure.span
    english = figure.text.isascii() and statement.text[:start].replace("▯", "").isascii() and start
    near = statement.text[max(0, start - 22) : start] if english else statement.text[end : end + 8]
    found = {name: pattern(f"date.{name}").search(near) for name in tags("date", near)}
    places = {name: match.start() for name, match in found.items() if match}
    nearest = sorted(places, key=lambda name: places[name], reverse=bool(english))
    return next(iter(nearest + tags("date", statement.column)), "")


def _same_unit(one: str, other: str) -> bool:
    return one == other or {one, other} == _MONEY


def _subject(statement: Statement, figure: Figure, facts: Facts) -> Subject:
    """A rate that "you" earn is that of the customer's own grade, which may also stand beside another's."""
    subject = statement.subject
    if figure.unit != "percent":
        return {k: named for k, named in subject.items() if k != "grade" or k in statement.nearby}
    own = frozenset([facts.member.grade] if facts.member else [])
    addressed = statement.says("grammar.addressee") and not statement.conditional
    if own and addressed and not subject.keys() & statement.nearby.keys() & {"grade"}:
        return subject | {"grade": own}
    if "grade" in subject and (len(statement.figures) > 1 or "grade" not in statement.named):
        return subject | {"grade": subject["grade"] | own}
    return subject


def _fits(value: Value, figure: Figure, statement: Statement, facts: Facts) -> bool:
    """Whether a known figure is about the same thing, whatever its value."""
    measure = _measure(statement, figure)
    if measure != "fee" and figure.unit in _MONEY and statement.says("figure.arithmetic"):
        measure = ""
    if measure == "fee" and statement.says("won.refund") and value.measure in ("price", "refund"):
        measure = ""  # "49,800 won back, with no fee"
    if measure == "fee" and statement.says("figure.free") and value.measure != "fee":
        measure = ""
    if measure in ("balance", "stock") and value.article and not statement.says("figure.threshold"):
        return False  # no document knows these
    if value.measure == "price" and _is_the_payout(statement, facts):
        return False
    measured = not measure or not value.measure or value.measure in _BORNE_OUT_BY[measure]
    return measured and agree(value.about, _subject(statement, figure, facts))


def _is_the_payout(statement: Statement, facts: Facts) -> bool:
    """Once a refund is on record, what comes back is its amount, and no longer the order's price."""
    refunds = [a for a in records(statement.about, facts) if a.refund_amount and a.status in IN_FORCE]
    alone = len(statement.figures) == 1 and not statement.says("figure.total")
    return len(refunds) == 1 and alone and statement.says("figure.payout") and not statement.says("won.price")


def _bears_out(value: Value, figure: Figure, statement: Statement, facts: Facts) -> bool:
    if not value.unit:
        return value.low in figure.value
    if not _same_unit(value.unit, figure.unit):
        a_month = (value.unit, value.low, figure.unit, figure.low) == ("days", 30, "months", 1)
        return a_month and agree(value.about, statement.subject)
    an_end = figure.low == figure.high and figure.low in (value.low, value.high)
    same = figure.value == (value.low, value.high) or (an_end and statement.says("figure.bound"))
    if value.unit != figure.unit and value.measure in ("fee", "refund"):
        return False  # a fee of 3,000 won is no 3,000 points
    return same and _fits(value, figure, statement, facts)


def _said_back(statement: Statement, figure: Figure, theirs: list[Value], facts: Facts) -> bool:
    """The customer's own figure may be repeated or denied, but not confirmed."""
    if not any(_same_unit(v.unit, figure.unit) and (v.low, v.high) == figure.value for v in theirs):
        return False
    if statement.sentence_says("grammar.agreement") and not statement.negated:
        return False
    if facts.tickets and statement.sentence_says("record.person") and _measure(statement, figure) != "fee":
        return True
    quoted = statement.negated or not statement.asserted or statement.says("figure.theirs")
    return quoted or (not _measure(statement, figure) and figure.unit != "percent")


def _worked_out(
    statement: Statement, figure: Figure, facts: Facts, known: list[Value], in_play: list[Value]
) -> bool:
    if figure.unit in _MONEY and not _is_the_payout(statement, facts):
        results = arithmetic.amounts(statement, _measure(statement, figure), facts, known, in_play)
        return any(abs(result - figure.low) < 1 for result in results)
    if figure.unit == "date":
        about_money = statement.sentence_says("won.refund") and statement.conditional
        return about_money and figure.low in arithmetic.payout_days(facts, known)
    if figure.unit in ("percent", "count") and statement.says("figure.difference"):
        alike = {value.low for value in known if value.unit == figure.unit}
        if any(low + figure.low in alike for low in alike):
            return True
    if figure.unit == "count" and _measure(statement, figure) != "stock":
        return figure.low <= sum(order.quantity for order in facts.orders_in(statement.about))
    return False


def _truth(statement: Statement, figure: Figure, facts: Facts, known: list[Value]) -> tuple[str, ...]:
    """The known figure that shares most with the statement, if there are not many such."""
    measure = _measure(statement, figure)
    totals = figure.unit == "won" and statement.says("figure.total") and measure in ("price", "")
    if (
        totals
        and facts.orders
        and facts.looked_up >= facts.orders.keys()
        and "product" not in statement.nearby
    ):
        return (truths.of_total(facts),)
    subject = _subject(statement, figure, facts)
    scores: dict[tuple[float, float], tuple[int, str]] = {}
    for value in known:
        if value.truth and value.low and value.unit == figure.unit and _fits(value, figure, statement, facts):
            score = len(value.about.keys() & subject.keys()) + 2 * (
                bool(measure) and value.measure == measure
            )
            if score > scores.get((value.low, value.high), (0, ""))[0]:
                scores[value.low, value.high] = score, value.truth
    best = max((score for score, _ in scores.values()), default=0)
    found = tuple(dict.fromkeys(truth for score, truth in scores.values() if score == best))
    return found if len(found) <= 2 else ()
