"""What to do about objections: give them back to the model, and failing that, mend the answer in code."""

import re
from collections.abc import Sequence

from haru.agents.facts import truths
from haru.agents.facts.known import Facts
from haru.agents.facts.objection import Objection
from haru.agents.facts.reading.references import CITATION
from haru.agents.facts.reading.sentences import BULLET, Sentence, is_rule, sentences
from haru.agents.facts.reading.vocabulary import says
from haru.wording import Lang, say

_MOST_TOLD = 8
_GAP = "\0"


def feedback(found: Sequence[Objection], lang: Lang) -> str:
    """The message that asks the model to answer again."""
    lines = dict.fromkeys(" ".join(["-", o.explained(lang), *o.truth]) for o in found)
    return say("facts.feedback", lang, objections="\n".join(list(lines)[:_MOST_TOLD]))


def mended(text: str, found: Sequence[Objection], facts: Facts, outcome_follows: bool = False) -> str:
    """The answer without its false sentences, and with the true facts after it.

    If `outcome_follows`, code is about to say what was filed or refused, so that is left to it.
    """
    kept = without(text, [objection.span for objection in found])
    left_to_outcome = ("deed", "promise", "address", "eligibility") if outcome_follows else ()
    told: dict[tuple[int, int], tuple[str, ...]] = {}  # one correction for each sentence
    for objection in found:
        if objection.truth and objection.kind not in left_to_outcome:
            told.setdefault(objection.span, objection.truth)
    true = list(dict.fromkeys(sentence for truth in told.values() for sentence in truth))[:_MOST_TOLD]
    if re.fullmatch(r"[^\n]{0,60}:\W*", kept):  # it only announced what is gone
        kept = ""
    if not kept and not true and not outcome_follows:
        known = truths.overview(facts)  # it may not be what was asked, so it is not passed off as the answer
        true = [say("facts.only_known" if known else "facts.cannot_confirm", facts.lang), *known]
    return "\n\n".join(filter(None, [kept, " ".join(true)]))


def without(text: str, spans: Sequence[tuple[int, int]]) -> str:
    """The text without these parts, nor the "Yes!", heading or citation that they leave stranded."""
    letters = list(text)
    for start, end in spans:
        letters[start:end] = _GAP * (end - start)
    parts = sentences(text)
    gone = {part for part in parts if not "".join(letters[slice(*part.span)]).strip(f"{_GAP} \t")}
    for before, part, after in zip([None, *parts], parts, [*parts[1:], None], strict=False):
        if (after in gone and says("grammar.preface", part.text)) or (before in gone and _only_cites(part)):
            gone.add(part)
    gone |= _emptied(parts, gone)
    for part in gone:
        letters[slice(*part.span)] = _GAP * (part.span[1] - part.span[0])

    lines: list[str] = []
    for line in "".join(letters).split("\n"):
        rest = line.replace(_GAP, "").rstrip()
        emptied = _GAP in line and (not rest.strip(" *>") or BULLET.fullmatch(f"{rest} "))
        if not emptied and not (is_rule(rest) and "|" in rest and not (lines and "|" in lines[-1])):
            lines.append(rest.replace("**", "") if rest.count("**") % 2 else rest)
    return re.sub(r"\n{3,}", "\n\n", "\n".join(lines)).strip()


def _only_cites(part: Sentence) -> bool:
    return bool(CITATION.search(part.text)) and not re.search(r"\w", CITATION.sub("", part.text))


def _emptied(parts: list[Sentence], gone: set[Sentence]) -> set[Sentence]:
    """Headings and table headers with nothing left under them."""
    left = [part for part in parts if part not in gone]
    tables = {part.columns for part in left if part.columns and not part.is_title}
    headers = {part for part in left if part.columns and part.is_title and part.columns not in tables}
    in_use = {part.under for part in left if part not in headers}
    had = {part.under for part in gone | headers}
    return headers | {part for part in left if part.is_title and part in had and part not in in_use}
