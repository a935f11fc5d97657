"""Reads the colour and size that are wanted, and tells them from those that the customer has."""

import re
from typing import NamedTuple

from haru.models.offline.understand.meaning import FURTHEST, Option
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.text import Span, without_overlaps
from haru.models.offline.vocabulary import cue, names

_WORD_BEFORE_EXCHANGE = re.compile(
    r"([가-힣a-z\d]+?)(?:색상|색|사이즈|옵션)? ?으?로 ?(?:좀 )?(?:교환|교체|바꿔|바꾸|바꿀)"
)

Group = list[tuple[Span, str]]  # a colour, a size or one of each, with their kinds


class _Choice(NamedTuple):
    span: Span
    wanted: bool  # marked as the one wanted, or put in place of one that was


def read_option(scope: Scope) -> Option:
    groups = _groups_in_question(scope)
    same = bool(scope.find("option.same")) and not scope.find("option.different")
    if same or scope.find("option.some_color"):  # "I am tired of white" then chooses nothing
        groups = [group for group in groups if not _is_only_spoken_of(scope, group)]
    choices, undecided = _choices(scope, groups)
    firm = any(choice.wanted for choice in choices.values())
    chosen = {
        kind: choice.span.value
        for kind, choice in choices.items()
        if kind not in undecided and not _is_kept(scope, kind, choice, firm)
    }
    step = _steps(scope, "bigger") - _steps(scope, "smaller")
    step = step or FURTHEST * (bool(scope.find("option.biggest")) - bool(scope.find("option.smallest")))
    color, size = chosen.get("color", ""), chosen.get("size", "")
    other = "" if chosen or undecided or same or step else _unknown_option(scope)
    sized = bool(size or step or scope.find("option.sized"))
    lacks_size = (
        color and not (size or step or scope.find("option.keep_size")) and scope.find("option.some_size")
    )
    return Option(
        color,
        size,
        other,
        same=same and (not chosen or bool(scope.find("option.keep_size"))),
        step=0 if size else step,
        sized=sized,
        firm=firm or bool(step),
        open=bool(undecided or lacks_size),
        other_color=not color and bool(scope.find("option.some_color")),
        kept=next((kind for kind in ("color", "size") if scope.find(f"option.keep_{kind}")), ""),
        unsure=_is_unsure(scope, groups, {color, size}),
    )


def _choices(scope: Scope, groups: list[Group]) -> tuple[dict[str, _Choice], set[str]]:
    """The last word on each kind, and the kinds that are left open: "260 or 270"."""
    choices: dict[str, _Choice] = {}
    undecided = set()
    for group in groups:
        role = _role(scope, group)
        for span, kind in group:
            last = choices.get(kind)
            if role == "rejected" and last and last.span.value == span.value:
                del choices[kind]
            elif role == "wanted" or (role == "plain" and _displaces(scope, group, last)):
                choices[kind] = _Choice(span, role == "wanted" or bool(last and last.wanted))
                if scope.text.after(span, "option.either"):
                    undecided.add(kind)
    return choices, undecided


def _displaces(scope: Scope, group: Group, last: _Choice | None) -> bool:
    """An option that is merely named takes the place of a wanted one only as its correction."""
    if last is None or not last.wanted:
        return True
    between = Span(last.span.end, group[0][0].start)
    return scope.text.has("hedge.correction", between) and not _is_only_spoken_of(scope, group)


def _is_kept(scope: Scope, kind: str, choice: _Choice, firm: bool) -> bool:
    """ "Leave the colour as it is" outweighs a colour that was only mentioned, or that it corrects."""
    return any(
        (firm and not choice.wanted) or scope.text.has("hedge.correction", Span(choice.span.end, keep.start))
        for keep in scope.find(f"option.keep_{kind}")
    )


def _is_only_spoken_of(scope: Scope, group: Group) -> bool:
    """ "270은 클 것 같고", where it is the topic of a remark."""
    text, last = scope.text, group[-1][0]
    topic = text.after(last, "option.topic_after") and not text.after(last, "option.added_after")
    return topic and _role(scope, group) == "plain"


def _is_unsure(scope: Scope, groups: list[Group], values: set[str]) -> bool:
    """The choice was only spoken of, or is followed by a rival or by a correction that names nothing."""
    text = scope.text
    live = [group for group in groups if _role(scope, group) in ("wanted", "plain")]
    picked = [group for group in live if any(span.value in values for span, _ in group)]
    if not picked:
        return False
    end = picked[-1][-1][0].end
    rivals = [group for group in live if group not in picked and not _is_only_spoken_of(scope, group)]
    # "Black 280 … 260": the colour may belong to the size that was passed over.
    torn = any(span.value not in values for group in picked for span, _ in group)
    return (
        (torn and not scope.find("hedge.correction") and len(live) == len(groups))
        or all(_is_only_spoken_of(scope, group) for group in picked)
        or any(
            group[0][0].start >= end and text.after(group[-1][0], "option.added_after") for group in rivals
        )
        or text.after(Span(0, end), "option.corrected_after")
    )


def _groups_in_question(scope: Scope) -> list[Group]:
    """Leaves out second choices, and colours or sizes that another sentence only chats about."""
    text = scope.text
    groups = [
        group
        for group in _groups(scope)
        if not text.before(group[0][0], "option.passing_before")
        and not text.after(group[-1][0], "option.passing_after")
    ]
    asking = {text.sentence(group[0][0]) for group in groups if _role(scope, group) == "wanted"}
    return [
        group
        for group in groups
        if not asking
        or text.has("hedge.correction", Span(min(asking).end, text.sentence(group[0][0]).end))
        or text.sentence(group[0][0]) in asking
        or _role(scope, group) != "plain"
        or text.after(group[-1][0], "option.added_after")
    ]


def _steps(scope: Scope, direction: str) -> int:
    """How many sizes are asked for in one direction."""
    spans = [s for s in scope.find(f"option.{direction}") if not scope.text.after(s, "option.step_told")]
    return 1 + bool(cue("option.two_steps").pattern.match(spans[-1].value)) if spans else 0


def read_owned_option(scope: Scope) -> tuple[str, ...]:
    """The colour or size that the customer says they have, unless they then correct themselves."""
    corrected = max((span.start for span in scope.find("hedge.correction")), default=0)
    groups = [group for group in _groups(scope) if group[0][0].start >= corrected]
    return tuple(span.value for group in groups if _role(scope, group) == "owned" for span, _ in group)


def option_spans(scope: Scope) -> list[Span]:
    return [span for span, _ in _options(scope)]


def _options(scope: Scope) -> list[tuple[Span, str]]:
    """Each colour and size, with its kind. A known product's own option names count too."""
    text = scope.text
    colors = scope.find_any("color")
    sizes = scope.find_any("size")
    sizes += [Span(s.start, s.end, re.sub(r"\D", "", s.value)) for s in scope.find("option.number")]
    for name in scope.options:
        typed = re.finditer(rf"(?<![a-z\d]){re.escape(name.lower().replace(' ', ''))}(?![a-z\d])", text.flat)
        spans = [Span(*match.span(), name) for match in typed if text.starts_word(match.start())]
        (sizes if re.search(r"\d", name) or name in names("size") else colors).extend(
            filter(scope.holds, spans)
        )
    return [(span, "size" if span in sizes else "color") for span in without_overlaps(colors + sizes)]


def _groups(scope: Scope) -> list[Group]:
    """A colour and a size side by side share one role."""
    groups: list[Group] = []
    for span, kind in _options(scope):
        last = groups[-1] if groups else []
        gap = scope.text.flat[last[-1][0].end : span.start] if last else "."
        beside = re.fullmatch(r"(?:색상?|사이즈|에|[ /,]|in|a|size|ones?)*", gap)
        # In "250→270 화이트→블랙", the 화이트 opens the next item.
        closes = "," in gap or (last and scope.text.before(last[0][0], "option.instead_before", start=0))
        next_item = closes and scope.text.after(span, "option.rejected_after")
        if beside and not next_item and len(last) == 1 and last[0][1] != kind:
            last.append((span, kind))
        else:
            groups.append([(span, kind)])
    return groups


def _role(scope: Scope, group: Group) -> str:
    text = scope.text
    span = Span(group[0][0].start, group[-1][0].end)
    product = next((m.span for m in scope.mentions if 0 <= m.span.start - span.end <= 1), None)
    phrase = Span(span.start, product.end) if product else span
    if text.after(phrase, "option.rejected_after") or text.before(span, "option.rejected_before"):
        return (
            "owned"
            if text.after(phrase, "option.origin") or text.before(span, "option.origin")
            else "rejected"
        )
    if text.before(span, "option.wanted_before"):
        return "wanted"
    if text.after(phrase, "option.owned_after") or text.before(span, "option.owned_before"):
        return "owned"
    if product:
        return "wanted" if text.flat[product.end :].startswith(("로", "으로")) else "owned"
    wanted = text.after(span, "option.wanted_after") or text.before(span, "option.instead_before", start=0)
    return "wanted" if wanted else "plain"


def _unknown_option(scope: Scope) -> str:
    """In "라벤더향으로 교환", the word that must be an option although the vocabulary lacks it."""
    for part in scope.parts:
        for match in _WORD_BEFORE_EXCHANGE.finditer(scope.text.words(part)):
            word = match[1]
            if len(word) > 1 and not cue("mention.plain").pattern.search(word) and word[-1] not in "걸거것른":
                return word
    return ""
