"""Reads a text into statements: each clause with its figures, and with what it is about."""

import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from functools import lru_cache

from haru.agents.facts.reading.figures import Figure, figures
from haru.agents.facts.reading.references import ADDRESS, ARTICLE, CITATION, CODE
from haru.agents.facts.reading.sentences import Sentence, cells, clauses, sentences
from haru.agents.facts.reading.vocabulary import pattern, says, tags

# What a clause is about, by aspect: product, order, grade, act, ground and payment. An aspect may be open.
Subject = dict[str, frozenset[str]]
Frozen = frozenset[tuple[str, frozenset[str]]]  # a subject as a cache's key
Names = Mapping[str, Subject]  # lower-case words that name a product, an order or a grade
NAMED = "▯"  # stands for a name, so that the 500ml in it is no figure
_GOODS = ("product", "order")
_CASE = ("act", "ground", "grade", "payment")


@dataclass
class Statement:
    text: str  # the clause
    sentence: Sentence
    named: Subject  # by the clause itself
    column: str = ""  # the header over a table's cell
    conditional: bool = False  # an "if" or "after" governs it
    figures: Sequence[Figure] = ()
    nearby: Subject = field(default_factory=dict)  # by its sentence and the headings above, too
    about: Subject = field(default_factory=dict)  # by the rest of the text and the question, too
    case: Subject = field(
        default_factory=dict
    )  # the act, ground, grade and payment that its figures hold for

    def says(self, name: str) -> bool:
        return says(name, self.text)

    def sentence_says(self, name: str) -> bool:
        return says(name, self.sentence.text)

    def of(self, aspect: str) -> frozenset[str]:
        return self.about.get(aspect, frozenset())

    @property
    def subject(self) -> Subject:
        """What its figures are about."""
        return _goods(self.about) | self.case

    @property
    def negated(self) -> bool:
        return self.says("grammar.negation")

    @property
    def asserted(self) -> bool:
        """It says that something is so: it does not ask, suppose, doubt or repeat the customer."""
        hedged = self.says("grammar.question") or self.says("grammar.unknown") or self.says("grammar.hearsay")
        return not hedged and not self.conditional


class Reader:
    def __init__(self, names: Names, titles: tuple[str, ...] = ()) -> None:
        self.names = names
        self._words = frozenset(names)
        self.titles = titles  # of documents; the 반품 in one names no act

    def read(self, text: str, question: Subject | None = None) -> list[Statement]:
        """With a `question`, what a sentence leaves open is taken from the text, or else from that."""
        names = frozenset((name, _frozen(self.names[name])) for name in _present(self._words, text))
        titles = tuple(sorted(title for title in self.titles if title in text))
        return list(_read_once(text, names, titles, None if question is None else _frozen(question)))

    def _read(self, text: str, question: Subject | None) -> list[Statement]:
        finder = self._finder(text)
        read = {sentence: list(self._statements(sentence, finder)) for sentence in sentences(text)}
        named = {sentence: _union([s.named for s in found]) for sentence, found in read.items()}
        rest = {} if question is None else _over(question, _union(list(named.values())))
        given: dict[Sentence | None, Subject] = {None: {}}
        latest: Subject = {}
        for sentence, statements in read.items():
            above = given[sentence.under]
            given[sentence] = _over(above, named[sentence])
            goods = next((_goods(s.named) for s in statements if _goods(s.named)), {})
            for statement in statements:
                goods = _goods(statement.named) or goods
                if goods.get("product") == named[sentence].get("product"):
                    goods = _goods(named[sentence])
                statement.nearby = _over(_over(given[sentence], goods), statement.named | goods)
                carried = {} if sentence.is_title or question is None else latest
                statement.about = _over(_over(rest, carried), statement.nearby)
                _leave_open(statement)
            latest = _goods(named[sentence]) or latest
        _find_cases(read, given, question or {})
        return [statement for statements in read.values() for statement in statements]

    def subject(self, text: str) -> Subject:
        return _union([statement.named for statement in self.read(text)])

    def _finder(self, text: str) -> re.Pattern[str]:
        either = "|".join(map(re.escape, _present(self._words, text))) or "(?!)"
        return re.compile(rf"(?<![a-z\d])(?:{either})(?!(?<=[a-z])[a-z]|(?<=\d)\d|적)", re.IGNORECASE)

    def _statements(self, sentence: Sentence, finder: re.Pattern[str]) -> Iterator[Statement]:
        parts = cells(sentence.text) if sentence.columns else [sentence.text]
        for index, part in enumerate(parts):
            column = "".join(sentence.columns[index : index + 1])
            heading = self.subject(column) if column else {}
            text, found = self._masked(part, finder)
            starts = [start for start, _ in found]
            condition = pattern("grammar.condition").search(text)
            for start, end, words in clauses(text):
                inside = found[bisect_left(starts, start) : bisect_left(starts, end)]
                named = _union([subject for _, subject in inside] + [_tagged(words)])
                governed = condition is not None and condition.start() < end
                labelled = f"{column}: {words}" if words.isdigit() else words
                yield Statement(words, sentence, _over(heading, named), column, governed, figures(labelled))

    def _masked(self, text: str, finder: re.Pattern[str]) -> tuple[str, list[tuple[int, Subject]]]:
        """The text with all that holds no statement blanked, and the names in it by their place."""
        found: list[tuple[int, Subject]] = []

        def name(match: re.Match[str]) -> str:
            subject = self.names.get(match[0].lower(), {})
            found.append((match.start(), subject))
            return match[0] if "grade" in subject else NAMED.ljust(len(match[0]), "_")

        for title in self.titles:
            text = text.replace(title, "_" * len(title))
        for blank in (CITATION, ARTICLE, pattern("grammar.courtesy")):
            text = blank.sub(lambda match: "_" * len(match[0]), text)
        text = ADDRESS.sub(lambda match: "⌂".ljust(len(match[0]), "_"), finder.sub(name, text))
        return CODE.sub(lambda match: "№".ljust(len(match[0]), "_"), text), found


@lru_cache(maxsize=2048)  # every turn reads the same passages, and several guards read one answer
def _read_once(
    text: str, names: frozenset[tuple[str, Frozen]], titles: tuple[str, ...], question: Frozen | None
) -> list[Statement]:
    reader = Reader({name: dict(it) for name, it in names}, titles)
    return reader._read(text, None if question is None else dict(question))


@lru_cache(maxsize=2048)
def _present(names: frozenset[str], text: str) -> list[str]:
    """The longest first."""
    lowered = text.lower()
    return sorted((name for name in names if name in lowered), key=lambda name: (-len(name), name))


def _frozen(subject: Subject) -> Frozen:
    return frozenset(subject.items())


def agree(one: Subject, other: Subject) -> bool:
    """No aspect that both name differs."""
    return all(one[aspect] & other[aspect] for aspect in one.keys() & other.keys())


def _tagged(words: str) -> Subject:
    words = pattern("grammar.no_defect").sub(" change of mind ", words)
    return {
        aspect: frozenset(found) for aspect in ("act", "ground", "payment") if (found := tags(aspect, words))
    }


def _find_cases(
    read: dict[Sentence, list[Statement]], given: dict[Sentence | None, Subject], question: Subject
) -> None:
    """Cases reach forward only: in "6,000 won, but free if defective" the defect is not the fee's."""
    in_text = _union([statement.named for statements in read.values() for statement in statements])
    asked = {aspect: named for aspect, named in question.items() if aspect not in in_text}
    acts, priced = question.get("act", frozenset()), False
    for sentence, statements in read.items():
        premise: Subject | None = {}
        for statement in statements:
            earlier = {"act": acts} if acts and not priced else {}
            case = asked | earlier | given[sentence.under] | (premise or {}) | statement.named
            statement.case = {k: case[k] for k in _CASE if k in case and k in statement.about}
            has_value = bool(statement.figures) or statement.says("figure.free")
            acts |= statement.named.get("act", frozenset())
            priced = priced or (has_value and "act" in statement.named)
            if premise is not None and not has_value:
                premise = _union([premise, statement.named])
            elif not sentence.columns:
                premise = None


def _leave_open(statement: Statement) -> None:
    """ "The other orders" and "otherwise" are not about what was named before."""
    others = (*_GOODS,) if statement.says("grammar.others") else ()
    otherwise = ("ground", "grade", "payment") if statement.sentence_says("grammar.otherwise") else ()
    for aspect in {*others, *otherwise} - statement.named.keys():
        statement.about.pop(aspect, None)
        statement.nearby.pop(aspect, None)


def _goods(subject: Subject) -> Subject:
    return {aspect: subject[aspect] for aspect in _GOODS if aspect in subject}


def _over(far: Subject, near: Subject) -> Subject:
    """The nearer subject wins. Another product is not the same order."""
    moved_on = "product" in near and near["product"] != far.get("product")
    return {aspect: named for aspect, named in far.items() if not (moved_on and aspect == "order")} | near


def _union(subjects: list[Subject]) -> Subject:
    united: Subject = {}
    for subject in subjects:
        for aspect, named in subject.items():
            united[aspect] = united.get(aspect, frozenset()) | named
    return united
