"""Features and services that no description or document gives, and what a document rules out."""

import re
from collections.abc import Iterator
from functools import lru_cache

from haru.agents.facts import truths
from haru.agents.facts.known import Facts
from haru.agents.facts.objection import Objection
from haru.agents.facts.reading.sentences import sentences
from haru.agents.facts.reading.statements import Statement
from haru.agents.facts.reading.vocabulary import pattern, says, tags
from haru.wording import say

_PARTICLE = re.compile(
    r"(?<=[가-힣]{2})(?:에서|으로|에도|하고|해도|[은는이가을를에도로와과]|되나요|돼요|하나요)$"
)


def check(statements: list[Statement], facts: Facts) -> Iterator[Objection]:
    for statement in statements:
        if not any(statement.says(f"grammar.{mood}") for mood in ("question", "hearsay")):
            yield from _features(statement, facts)
        allows = statement.asserted and statement.says("standing.can") and not statement.negated
        if allows and "defect" not in statement.nearby.get("ground", ()):
            stems = _stems(statement.text)
            for subject, rest, truth in _bans(facts):
                if subject <= stems and 2 * len(stems & rest) > len(stems - subject):
                    yield Objection("eligibility", statement.text, statement.sentence.span, (truth,))


def _bans(facts: Facts) -> Iterator[tuple[set[str], set[str], str]]:
    """Each "X cannot Y" of the passages: the stems of X, those of Y, and the sentence with its source."""
    for passage in facts.passages:
        for subject, rest, sentence in _bans_in(passage.text):
            yield subject, rest, truths.of_passage(facts, passage, sentence)


@lru_cache(maxsize=512)  # every turn has the same passages
def _bans_in(text: str) -> list[tuple[set[str], set[str], str]]:
    return [
        (subject, _stems(ban[2] or ban[4]), sentence.text)
        for sentence in sentences(text)
        if (ban := pattern("product.ban").match(sentence.text)) and (subject := _stems(ban[1] or ban[3]))
    ]


def _stems(text: str) -> set[str]:
    words = re.findall(r"[가-힣]{2,}|[a-z]{4,}", pattern("standing.can").sub(" ", text.lower()))
    return {word[:4] if word.isascii() else word[:2] for word in words} - {
        "있습",
        "습니",
        "your",
        "into",
        "니다",
    }


def _features(statement: Statement, facts: Facts) -> Iterator[Objection]:
    if statement.sentence_says("grammar.unknown") or statement.sentence.is_title:
        return
    named = tags("feature", statement.text)
    if named and facts.tickets and statement.sentence_says("record.person"):
        named = [name for name in named if not says(f"feature.{name}", "\n".join(facts.said))]
    invented = [name for name in named if not says(f"feature.{name}", _source(statement, facts))]
    if invented and statement.says("standing.not_offered"):
        return
    if invented or _affirms_the_question(statement, facts):
        truth = say("facts.not_described" if facts.listings else "facts.not_known", facts.lang)
        yield Objection("feature", statement.text, statement.sentence.span, (truth,))


def _source(statement: Statement, facts: Facts) -> str:
    """What is said of one product does not hold for another."""
    described = [facts.listings[name] for name in statement.of("product") if name in facts.listings]
    if not described:
        return facts.source_text
    own = [f"{found.product_name} {found.description} {found.description_en}" for found in described]
    return "\n".join([*own, facts.loose_text, *(passage.text for passage in facts.passages)])


def _affirms_the_question(statement: Statement, facts: Facts) -> bool:
    """It says yes to a property, in words that come from the customer and from no description."""
    if not facts.listings or not facts.said or not statement.says("product.affirmed") or statement.negated:
        return False
    if "act" in statement.about or statement.says("product.trade") or statement.figures:
        return False
    if tags("feature", statement.text):
        return False
    words = {
        _PARTICLE.sub("", word) for word in re.findall(r"[가-힣]{2,}|[a-z]{6,}", facts.said[-1].lower()[:500])
    }
    echoed = [word for word in words if word in statement.text.lower() and not says("product.common", word)]
    return bool(echoed) and not any(facts.quotes(word) for word in echoed)
