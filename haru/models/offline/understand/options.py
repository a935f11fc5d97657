"""Reads the colour and size that are wanted, and tells them from those that the customer has."""

import re
from functools import lru_cache
from typing import NamedTuple

from haru.models.offline.understand.meaning import FURTHEST, Option
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, Text, without_overlaps
from haru.models.offline.vocabulary import cue, table

_BESIDE = re.compile(r"(?:색상?|사이즈|에|[ /,]|in|a|size|ones?)*")


class _Group(NamedTuple):
    """A colour, a size, or one of each side by side."""

    span: Span
    values: dict[str, str]  # by kind
    role: str  # wanted, owned, rejected, added ("사이즈는 270이요"), remark ("270은 클 것 같고") or plain


@lru_cache(maxsize=64)
def read_option(scope: Scope) -> Option:
    text = scope.text
    same, some_color = scope.has("option.same"), scope.has("option.some_color")
    same = same and not scope.has("option.different")
    # Beside "the same one" or "another colour", "I am tired of white" chooses nothing.
    groups = [g for g in _in_question(scope) if g.role != "remark" or not (same or some_color)]
    choices, firm = _choices(text, groups), any(group.role == "wanted" for group in groups)
    undecided = {kind for span, kind in _options(scope) if text.after(span, "option.either")}
    kept = {kind: keep for kind in ("size", "color") for keep in scope.find(f"option.keep_{kind}")}
    for kind, keep in kept.items():  # "leave the colour" outweighs one that is only named, or corrected
        group = choices.get(kind)
        if group and ((firm and group.role != "wanted") or _is_corrected(text, group.span, keep)):
            del choices[kind]
    color, size = (choices[k].values[k] if k in choices.keys() - undecided else "" for k in ("color", "size"))
    step = _steps(scope, "bigger") - _steps(scope, "smaller")
    step = step or FURTHEST * (scope.has("option.biggest") - scope.has("option.smallest"))
    lacks_size = color and not (size or step or "size" in kept) and scope.has("option.some_size")
    return Option(
        color,
        size,
        same=same and (not choices or "size" in kept),
        step=0 if size else step,
        sized=bool(size or step or scope.has("option.sized")),
        firm=firm or bool(step),
        open=bool(undecided or lacks_size),
        other_color=some_color and not color,
        kept=next(reversed(kept), ""),
        unsure=bool(choices) and _is_unsure(text, groups, list(choices.values()), {color, size}),
    )


def _choices(text: Text, groups: list[_Group]) -> dict[str, _Group]:
    """The last word on each kind. One that is merely named displaces a wanted one only as its correction."""
    choices: dict[str, _Group] = {}
    for group in groups:
        for kind, value in group.values.items():
            last = choices.get(kind)
            if group.role == "rejected" and last and last.values[kind] == value:
                del choices[kind]
            elif last and last.role == "wanted" and group.role != "wanted":
                if group.role in ("plain", "added") and _is_corrected(text, last.span, group.span):
                    choices[kind] = group._replace(role="wanted")
            elif group.role not in ("owned", "rejected"):
                choices[kind] = group
    return choices


def _is_corrected(text: Text, earlier: Span, later: Span) -> bool:
    return text.has("hedge.correction", Span(earlier.end, later.start))


def _is_unsure(text: Text, groups: list[_Group], picked: list[_Group], values: set[str]) -> bool:
    """The choice was only spoken of, or is followed by a rival or by a correction that names nothing."""
    last = max(group.span for group in picked)
    rival = any(g.span > last and g.role == "added" for g in groups)
    # "Black 280 … 260": the colour may belong to the size that was passed over.
    torn = any(set(group.values.values()) - values for group in picked) and not text.has("hedge.correction")
    torn = torn and all(group.role not in ("owned", "rejected") for group in groups)
    spoken_of = all(group.role == "remark" for group in picked)
    return torn or rival or spoken_of or text.after(last, "option.corrected_after")


def _in_question(scope: Scope) -> list[_Group]:
    """Leaves out second choices, and colours or sizes that another sentence only chats about."""
    text = scope.text
    groups = [group for group in _groups(scope) if not text.beside(group.span, "option.passing")]
    wanted = [group.span for group in groups if group.role == "wanted"]
    named = [group for group in groups if group.role in ("plain", "remark") and wanted]
    apart = [g for g in named if text.sentence(g.span) not in map(text.sentence, wanted)]
    return [g for g in groups if g not in apart or _is_corrected(text, wanted[0], g.span)]


def _steps(scope: Scope, direction: str) -> int:
    """How many sizes are asked for in one direction."""
    spans = [s for s in scope.find(f"option.{direction}") if not scope.text.after(s, "option.step_told")]
    return 1 + cue("option.two_steps").opens(spans[-1].value) if spans else 0


def read_owned_option(scope: Scope) -> tuple[str, ...]:
    """The colour or size that the customer says they have, unless they then correct themselves."""
    corrected = max((span.start for span in scope.find("hedge.correction")), default=0)
    owned = [group for group in _groups(scope) if group.role == "owned" and group.span.start >= corrected]
    return tuple(value for group in owned for value in group.values.values())


def option_spans(scope: Scope) -> list[Span]:
    return [span for span, _ in _options(scope)]


@lru_cache(maxsize=64)
def _options(scope: Scope) -> list[tuple[Span, str]]:
    """Each colour and size, with its kind. A known product's own option names count too."""
    text, colors, sizes = scope.text, scope.find_any("color"), scope.find_any("size")
    sizes += [Span(s.start, s.end, re.sub(r"\D", "", s.value)) for s in scope.find("option.number")]
    for name in scope.options:
        typed = text.matches(rf"(?<![a-z\d]){re.escape(name.lower().replace(' ', ''))}(?![a-z\d])")
        spans = [Span(s.start, s.end, name) for s in typed if text.starts_word(s.start) and scope.holds(s)]
        (sizes if re.search(r"\d", name) or name in table("size") else colors).extend(spans)
    return [(span, "size" if span in sizes else "color") for span in without_overlaps(colors + sizes)]


@lru_cache(maxsize=64)
def _groups(scope: Scope) -> list[_Group]:
    text = scope.text
    found: list[tuple[Span, dict[str, str]]] = []
    for span, kind in _options(scope):
        last, values = found[-1] if found else (span, {kind: ""})
        gap = text.flat[last.end : span.start]
        # In "250→270 화이트→블랙", the 화이트 opens the next item.
        closes = "," in gap or text.before(last, "option.instead_before", start=0)
        next_item = closes and text.after(span, "option.rejected_after")
        if kind in values or next_item or not _BESIDE.fullmatch(gap):
            found.append((Span(span.start, span.end), {kind: span.value}))
        else:
            found[-1] = Span(last.start, span.end), values | {kind: span.value}
    return [_Group(span, values, _role(scope, span)) for span, values in found]


def _role(scope: Scope, span: Span) -> str:
    text = scope.text
    product = next((m.span for m in scope.mentions if 0 <= m.span.start - span.end <= 1), None)
    phrase = Span(span.start, product.end) if product else span
    if text.beside(phrase, "option.rejected"):
        origin = text.after(phrase, "option.origin") or text.before(span, "option.origin")
        return "owned" if origin else "rejected"
    if text.before(span, "option.wanted_before"):
        return "wanted"
    if text.beside(phrase, "option.owned"):
        return "owned"
    if text.before(span, "option.instead_before", start=0):
        return "wanted"
    if product:
        return "wanted" if text.flat[product.end :].startswith(("로", "으로")) else "owned"
    if text.after(span, "option.wanted_after"):
        return "wanted"
    if any(arrival.holds(span) for arrival in text.find("reason.instead|reason.wrong")):
        return "owned"  # "I ordered white, and black came" chooses neither
    if text.after(span, "option.added_after"):
        return "added"
    return "remark" if text.after(span, "option.topic_after") else "plain"
