"""Is this text false, given these facts?"""

from haru.agents.facts.checks import (
    deeds,
    eligibility,
    features,
    fees,
    goods,
    markup,
    promises,
    quantities,
    sources,
    standing,
)
from haru.agents.facts.known import Facts
from haru.agents.facts.objection import Objection
from haru.agents.facts.reading.references import ARTICLE, CITATION, squeezed
from haru.agents.facts.reading.sentences import Sentence, sentences

CHECKS = (deeds, promises, standing, eligibility, fees, goods, features, quantities, sources)
_SHORTEST_QUOTE = 12  # letters


def objections(text: str, facts: Facts) -> list[Objection]:
    """Whatever in the text contradicts the facts or lacks their support, in the text's order."""
    found = list(markup.check(text))
    prose = markup.blanked(text, [objection.span for objection in found])
    for note in facts.notes:  # the desk's words, not the model's
        prose = prose.replace(note.rstrip("."), " " * len(note.rstrip("."))) if len(note) > 5 else prose
    statements = facts.read(prose)
    quoted = {sentence for sentence in {s.sentence for s in statements} if _is_quoted(sentence, facts)}
    own = [statement for statement in statements if statement.sentence not in quoted]
    found += [objection for module in CHECKS for objection in module.check(own, facts)]
    found += sources.check_citations(sentences(prose), facts)
    return sorted(dict.fromkeys(found), key=lambda objection: objection.span)


def _is_quoted(sentence: Sentence, facts: Facts) -> bool:
    """A sentence that a document, a description or the rules gave word for word."""
    words = squeezed(ARTICLE.sub("", CITATION.sub("", sentence.text)))
    return len(words) >= _SHORTEST_QUOTE and words in facts.sentences_given
