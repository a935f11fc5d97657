"""Two edits of one text, each made without sight of the other."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Change:
    """The lines from `start` up to `stop` became `lines`: from the first difference to the last."""

    start: int
    stop: int
    lines: list[str]


def change(before: str, after: str) -> Change:
    old, new = before.splitlines(), after.splitlines()
    start = _alike(old, new)
    end = _alike(old[start:][::-1], new[start:][::-1])
    return Change(start, len(old) - end, new[start : len(new) - end])


def merge(before: str, one: str, other: str) -> str | None:
    """The text with both edits, or None if they meet."""
    if before in (one, other) or one == other:
        return other if one == before else one
    first, second = sorted((change(before, one), change(before, other)), key=lambda c: c.start)
    if first.stop > second.start or first.start == second.start:
        return None
    old = before.splitlines()
    lines = (
        old[: first.start] + first.lines + old[first.stop : second.start] + second.lines + old[second.stop :]
    )
    return "\n".join(lines) + "\n"


def _alike(one: list[str], other: list[str]) -> int:
    pairs = enumerate(zip(one, other, strict=False))
    return next((at for at, (a, b) in pairs if a != b), min(len(one), len(other)))
