"""A message made ready for matching: respelled, analysed by Kiwi, and cut into sentences and clauses."""

import re
import unicodedata
from bisect import bisect_left
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import NamedTuple

from haru.korean import kiwi
from haru.models.offline.understand.address import lift_addresses
from haru.models.offline.vocabulary import cue, table

_RECEIPT = re.compile(r"\[시스템 확인\].*")
_ENDLESS = re.compile(r"(\S{100})")  # Kiwi takes far more than twice as long over a word twice as long
_GAP = re.compile(r"(?<=[가-힣ㄱ-ㅣ]) +| +(?=[가-힣ㄱ-ㅣ.,?!])")
_SENTENCE_END = re.compile(r"(?:[?!\n]|\.(?!\d)|;)[?!.\n ]*")
_CLAUSE_END = re.compile(
    r"(?:,(?!\d{3})|:| [-–—]|—) ?| (?=(?:and|(?<!thing )but|so|because|since|then|also|as) )"
    r"|(?=그리고|근데|그런데)|(?<=지보고)"
)
_CONNECTIVE = re.compile("고|구|[는은ᆫ]데|[어아라]서|으?니까|지만|며|더니|길래")
_WITHIN_HANGUL = re.compile("(?<=[가-힣])[가-힣]")
_GOES_ON = ("/VX", "/JX", "/SF", "/SP", "/EF")
_CONTEXT = 90  # characters that a pattern may look back or ahead
_RESPELLINGS = [(re.compile(slip, re.ASCII), standard) for slip, standard in table("respell")]
_NOISE = re.compile(r"(?:[ㅠㅜㅋㅡ~^;…♡♥]|ㅎ(?!ㅇ)|ㄷㄷ+|[\U0001f000-\U0001faff\u2600-\u27bf\ufe0f])+")


class Span(NamedTuple):
    start: int
    end: int
    value: str = ""

    @property
    def is_english(self) -> bool:
        return self.value[:1].isascii() and self.value[:1].isalpha()

    def holds(self, other: "Span") -> bool:
        return self.start <= other.start < self.end

    def overlaps(self, other: "Span") -> bool:
        return self.start < other.end and other.start < self.end


class Text:
    """Positions count in `flat`, which has no spaces next to Hangul, so spacing never changes a match."""

    def __init__(self, message: str) -> None:
        self.raw = _RECEIPT.sub("", unicodedata.normalize("NFC", message)).strip()
        rest, addresses = lift_addresses(_ENDLESS.sub(r"\1 ", self.raw.replace("§", "")))
        self._spaced = re.sub(r"[^\S\n]+", " ", respell(rest)).strip()
        gaps = {i for gap in _GAP.finditer(self._spaced) for i in range(*gap.span())}
        self._source = [i for i in range(len(self._spaced)) if i not in gaps]
        place = [0, *accumulate(i not in gaps for i in range(len(self._spaced)))]
        self.flat = "".join(self._spaced[i] for i in self._source)
        self.whole = Span(0, len(self.flat))
        marks = zip(self.matches("§"), addresses, strict=False)
        self._addresses = [Span(mark.start, mark.end, address) for mark, address in marks]
        self.spaces = {place[i] for i in gaps}

        self._has_english = bool(re.search("[a-z]", self.flat))
        tokens = kiwi().tokenize(self._spaced) if re.search("[가-힣]", self._spaced) else []
        self.morphemes = [
            Span(place[t.start], place[t.start + t.len], f"{t.form}/{t.tag.split('-')[0]}") for t in tokens
        ]
        self.edges = self.spaces | {edge for m in self.morphemes for edge in (m.start, m.end)}
        ends, pauses = self._endings()
        ends |= {match.end() for match in _SENTENCE_END.finditer(self.flat)}
        pauses |= {match.end() for match in _CLAUSE_END.finditer(self.flat)}
        self.sentences = self._cut(ends)
        self.clauses = self._cut(ends | pauses)
        self._found: dict[str, list[Span]] = {}

    def find(self, name: str, within: Span | None = None) -> list[Span]:
        """Where a cue occurs, or any of several: `a.b|c.d`. A Korean match starts where a morpheme does."""
        found = self._found.get(name)
        if found is None:
            found = self._found[name] = self._search(name)
        return [span for span in found if within.holds(span)] if found and within else found

    def has(self, name: str, within: Span | None = None) -> bool:
        return bool(self.find(name, within))

    def cues(self, group: str, within: Span | None = None) -> list[str]:
        """The names of the group's cues that occur, in the order of their file."""
        return [name for name in table(group) if self.find(f"{group}.{name}", within)]

    def find_any(self, group: str, within: Span | None = None) -> list[Span]:
        """Matches of all the cues of a group, in order, each with its cue's name as value."""
        if group not in self._found:
            found = [Span(s.start, s.end, key) for key in table(group) for s in self.find(f"{group}.{key}")]
            self._found[group] = without_overlaps(found)
        return self.find(group, within)

    def only_one(self, group: str, within: Span | None = None) -> str:
        """The name of the group's cue that occurs, unless several do."""
        names = {span.value for span in self.find_any(group, within)}
        return names.pop() if len(names) == 1 else ""

    def before(self, span: Span, name: str, start: int | None = None) -> bool:
        """Whether the cue matches in what comes before the span: in its clause, or from `start`."""
        start = max(self.clause(span).start, span.start - _CONTEXT) if start is None else start
        words, pattern, at = self.flat[start : span.start], cue(name).pattern, 0
        while match := pattern.search(words, at):
            if self.starts_word(start + match.start()):
                return True
            at = match.start() + 1
        return False

    def after(self, span: Span, name: str) -> bool:
        """Whether the cue matches right after the span."""
        return cue(name).opens(self.flat[span.end : span.end + _CONTEXT])

    def beside(self, span: Span, name: str) -> bool:
        """Whether either of a pair of cues, `name_before` and `name_after`, matches on its side."""
        return self.after(span, f"{name}_after") or self.before(span, f"{name}_before")

    def matches(self, pattern: str | re.Pattern[str]) -> list[Span]:
        return [Span(*match.span(), match[0]) for match in re.finditer(pattern, self.flat)]

    def sentence(self, span: Span) -> Span:
        return _around(self.sentences, span)

    def clause(self, span: Span) -> Span:
        return _around(self.clauses, span)

    def words(self, span: Span) -> str:
        """The span with its spaces and addresses, fit to quote."""
        if span.start >= span.end:
            return ""
        words = self._spaced[self._source[span.start] : self._source[span.end - 1] + 1]
        for address in self.addresses(span):
            words = words.replace("§", address.value, 1)
        return " ".join(words.split()).strip(" .,")

    def as_typed(self, span: Span) -> str:
        """The customer's own spelling of the span or, if it was respelled, of the whole message."""
        typed = re.search(re.escape(self.words(span)), self.raw, re.IGNORECASE)
        return typed[0] if typed else self.raw

    def addresses(self, within: Span) -> list[Span]:
        return [address for address in self._addresses if within.holds(address)]

    def nouns(self, within: Span) -> list[Span]:
        return [m for m in self.morphemes if m.value.endswith(("/NNG", "/NNP")) and within.holds(m)]

    def starts_word(self, at: int) -> bool:
        return at in self.edges or not _WITHIN_HANGUL.match(self.flat, at)

    def _search(self, name: str) -> list[Span]:
        if "|" in name:
            return sorted(span for each in name.split("|") for span in self.find(each))
        wanted = cue(name) if self._has_english else cue(name, False)
        found = [m for m in self.morphemes if m.value in wanted.stems] if wanted.stems else []
        at = 0
        while at < len(self.flat) and (match := wanted.pattern.search(self.flat, at)):
            at = match.start() + 1
            if self.starts_word(match.start()):
                found.append(Span(*match.span(), match[0]))
                at = max(at, match.end())
        return sorted(found)

    def _endings(self) -> tuple[set[int], set[int]]:
        """Where Korean verb endings close a sentence or a clause, with or without punctuation."""
        ends, pauses = set(), set()
        for morpheme, following in pairwise(self.morphemes):
            form, _, tag = morpheme.value.rpartition("/")
            if following.start < morpheme.end or following.value.endswith(_GOES_ON):
                continue
            if tag == "EF" or morpheme.value in ("요/JX", "이요/JX"):
                ends.add(morpheme.end)
            elif tag == "EC" and _CONNECTIVE.fullmatch(form):
                pauses.add(morpheme.end)
        return ends, pauses

    def _cut(self, places: set[int]) -> list[Span]:
        cuts = sorted(places | {0, len(self.flat)})
        return [Span(start, end) for start, end in pairwise(cuts)] or [self.whole]


prepared = lru_cache(maxsize=256)(Text)


def without_overlaps(spans: list[Span]) -> list[Span]:
    """Of overlapping spans the longest stays."""
    kept: list[Span] = []
    for span in sorted(spans, key=lambda s: s.start - s.end):
        at = bisect_left(kept, span)
        if not any(span.overlaps(other) for other in kept[max(at - 1, 0) : at + 1]):
            kept.insert(at, span)
    return kept


def _around(parts: list[Span], span: Span) -> Span:
    return parts[max(bisect_left(parts, (span.start + 1,)) - 1, 0)]


def respell(text: str) -> str:
    text = _NOISE.sub(". ", text.lower()).replace("？", "?").replace("！", "!")
    for pattern, standard in _RESPELLINGS:
        text = pattern.sub(standard, text)
    return re.sub(r"[가-힣]{2,}|[a-z]{5,}", lambda word: _corrected(word[0]), text)


@lru_cache(maxsize=4096)
def one_slip_apart(typed: str, word: str) -> bool:
    """One letter wrong, missing, extra or swapped with its neighbour, and not the first."""
    typed, word = (unicodedata.normalize("NFD", letters) for letters in (typed, word))
    if typed == word or typed[0] != word[0] or abs(len(typed) - len(word)) > 1:
        return False
    at = next((at for at, letter in enumerate(typed) if letter != word[at : at + 1]), len(typed))
    a, b = typed[at:], word[at:]
    return a[1:] == b[1:] or a[1:] == b or a == b[1:] or a[:2][::-1] + a[2:] == b


@lru_cache(maxsize=4096)
def _corrected(typed: str) -> str:
    """Of a Korean word it corrects the start, and leaves the particle or ending."""
    known = table("spellcheck" if typed.isascii() else "spellcheck_ko").split()
    for word in known:
        start, rest = (typed, "") if typed.isascii() else (typed[: len(word)], typed[len(word) :])
        long_enough = len(start) > 2 or rest.startswith(("해", "할", "하고", "좀"))
        if long_enough and one_slip_apart(start, word) and start not in known + table("real_words").split():
            return f"{word}{rest}"
    return typed
