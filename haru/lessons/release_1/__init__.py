"""The migration of lessons that were written for release 1.

`names.txt` lists its files, each with its top-level names, and never changes.
`moves.toml` says where they are now.
"""

import hashlib
import tomllib
from functools import cache
from pathlib import Path

_HERE = Path(__file__).parent
# Of its ten lesson files, which an instructor's copy of data/ still holds.
_FINGERPRINTS = {
    "2231ccff0dfe23b1", "f0c81c0e0f62a12b", "7b3d481c8e3ea932", "2b99539ef582fa03", "0a984497ab44a14a",
    "7bc8bd9a26881fa8", "e01586f9500a8763", "2271c631ee2eac8d", "d42d0ee647699da6", "18dc1057d76e61a9",
}  # fmt: skip


def was_bundled(content: object) -> bool:
    """Whether this is what one of release 1's lesson files held."""
    return hashlib.sha256(repr(content).encode()).hexdigest()[:16] in _FINGERPRINTS


@cache
def names() -> dict[str, list[str]]:
    lines = (line.split() for line in (_HERE / "names.txt").read_text(encoding="utf-8").splitlines())
    return {path: symbols for path, *symbols in lines}


@cache
def moves() -> dict[str, list[str]]:
    table = tomllib.loads((_HERE / "moves.toml").read_text(encoding="utf-8"))
    return {old: [new] if isinstance(new, str) else new for old, new in table.items()}


def successors(reference: str) -> list[str]:
    """Where to look for a `source:` today, best first. Nothing, if release 1 had no such thing."""
    path, _, symbol = reference.partition(":")
    owner = symbol.partition(".")[0]
    if path not in names() or (owner and owner not in names()[path]):
        return []
    folder, _, name = path.rpartition("/")
    files = [path, *moves().get(path, []), *(new + name for new in moves().get(f"{folder}/", []))]
    renamed = moves().get(f"{path}:{owner}", [])
    return [
        *(new + symbol.removeprefix(owner) for new in renamed),
        *renamed,
        *(f"{file}:{each}" for each in (symbol, owner) if each for file in files),
        *files,
    ]
