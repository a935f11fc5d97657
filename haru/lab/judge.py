"""Judges a turn by its outcome: the records that the ledger gained, and the answer. Never by its route."""

import re
import unicodedata
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Literal

from haru.agents.facts import states
from haru.agents.facts.denial import denial_of
from haru.lab.scenarios import Expected, Fields
from haru.wording import Lang, say, term

Stored = Mapping[str, Any]  # a record, as `Record.as_dict` gives it
Kind = Literal[
    "wrong_write", "missing_action", "extra_ticket", "missing_ticket", "not_said", "forbidden", "denied",
    "no_answer",
]  # fmt: skip

SHOWN_WORDS = 6  # of a long group of synonyms
_SPACED_THOUSANDS = re.compile(r"(?<=\d)\s(?=\d{3}(?!\d))")
_SHOWN_FIELDS = ("type", "order_id", "category", "new_option", "new_address", "reason_category", "status")


@dataclass(frozen=True)
class Finding:
    """One way in which a turn fell short."""

    kind: Kind
    record: Stored | None = None  # the record that was made, or that should have been
    words: tuple[str, ...] = ()  # the strings that the answer lacks, or should not hold

    def message(self, lang: Lang) -> str:
        words = ", ".join(f"“{word}”" for word in self.words[:SHOWN_WORDS])
        more = ", …" if len(self.words) > SHOWN_WORDS else ""
        record = describe(self.record or {}, lang)
        return say(f"lab.finding.{self.kind}", lang, record=record, words=words + more)


def judge_turn(
    expected: Expected,
    answer: str,
    actions: Sequence[Stored],
    tickets: Sequence[Stored],
    answered_before: Sequence[Stored] = (),
) -> list[Finding]:
    """Everything that is wrong with a turn, given the records that it added. Nothing means it is right.

    `answered_before` are those of the records that an earlier answer was about, so this one cannot deny them.
    """
    missing_actions, wrong_writes = _unpaired(expected.actions, actions)
    missing_tickets, extra_tickets = _unpaired(expected.tickets, tickets)
    denials = dict.fromkeys(
        denial_of(made, answer) for made in (*actions, *tickets) if made not in answered_before
    )
    return [
        *(Finding("wrong_write", _in_brief(made, expected.actions)) for made in wrong_writes),
        *(Finding("missing_action", wanted) for wanted in missing_actions),
        *(Finding("extra_ticket", _in_brief(made, expected.tickets)) for made in extra_tickets),
        *(Finding("missing_ticket", wanted) for wanted in missing_tickets),
        *([] if answer.strip() else [Finding("no_answer")]),
        *(
            Finding("not_said", words=tuple(group))
            for group in expected.mentions
            if not any(holds(answer, word) for word in group)
        ),
        *(Finding("forbidden", words=(word,)) for word in expected.never if holds(answer, word)),
        *(Finding("denied", words=(words,)) for words in denials if words),
    ]


def holds(answer: str, word: str) -> bool:
    """In any spelling, and not denied: "two percent" is 2%, but neither "12%" nor "not 2%" is."""
    answer, word = (unicodedata.normalize("NFC", text) for text in (answer, word))
    return any(states(text, word) for text in {answer, _SPACED_THOUSANDS.sub(",", answer)})


def describe(record: Stored, lang: Lang) -> str:
    """A record's fields in one line."""
    return " · ".join(
        term(value, lang) if isinstance(value, str) else f"{name} {value}" for name, value in record.items()
    ) or say("lab.finding.any_record", lang)


def comparable(value: object) -> str:
    return re.sub(r"[\s,]", "", unicodedata.normalize("NFC", str(value))).casefold()


def _fits(wanted: Fields, made: Stored) -> bool:
    return all(name in made and comparable(made[name]) == comparable(wanted[name]) for name in wanted)


def _unpaired(wanted: Sequence[Fields], made: Sequence[Stored]) -> tuple[list[Fields], list[Stored]]:
    """Pair expectations with records, in any order and as many as can be. Returns what is left of each."""
    taken: dict[int, int] = {}  # record -> expectation

    def pair(expectation: int, tried: set[int]) -> bool:
        for place, record in enumerate(made):
            if place not in tried and _fits(wanted[expectation], record):
                tried.add(place)
                if place not in taken or pair(taken[place], tried):  # a looser expectation makes way
                    taken[place] = expectation
                    return True
        return False

    missing = [fields for place, fields in enumerate(wanted) if not pair(place, set())]
    return missing, [record for place, record in enumerate(made) if place not in taken]


def _in_brief(made: Stored, wanted: Sequence[Fields]) -> Stored:
    """What tells a record apart, and each field that it was compared on."""
    names = (*_SHOWN_FIELDS, *(name for fields in wanted for name in fields))
    return {name: made[name] for name in names if name in made}
