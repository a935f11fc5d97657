"""Reads `rules.toml`: the shop's name, and the figures that code applies."""

import tomllib
import unicodedata
from difflib import get_close_matches
from pathlib import Path
from typing import Any

from haru.files.text import read_text
from haru.shop.catalogue import Rules, Shop
from haru.wording import HaruError
from haru.wording.catalogue import flatten

_NAMES = {"shop.name": Shop.name, "shop.name_en": Shop.name_en}
_LONGEST_NAME = 60


def load_rules(folder: Path) -> Rules:
    values = _values(folder)

    def figure(name: str) -> int:
        if type(found := values.get(name)) is not int or found < 0:
            raise HaruError("files.rules.figure", name=name)
        return found

    if not isinstance(grade := values.get("waiver.grade"), str):
        raise HaruError("files.rules.grade")
    return Rules(
        change_of_mind_days=figure("window.change_of_mind_days"),
        defect_days=figure("window.defect_days"),
        return_fee=figure("fee.return"),
        exchange_fee=figure("fee.exchange"),
        waiver_grade=grade_name(grade),
        waivers_per_month=figure("waiver.per_month"),
    )


def load_names(folder: Path) -> tuple[str, str]:
    """The Korean name and the English one. A shop that changes only one of them goes by it in both."""
    values = _values(folder)
    for key in values.keys() - _NAMES.keys():
        if meant := get_close_matches(key.lower(), _NAMES, n=1, cutoff=0.6 if "." not in key else 0.8):
            raise HaruError("files.rules.unknown", name=key, meant=meant[0])
    own = []
    for key, bundled in _NAMES.items():
        name = values.get(key, "")
        if not isinstance(name, str) or len(name) > _LONGEST_NAME:
            raise HaruError("files.rules.name", name=key, most=_LONGEST_NAME)
        if (name := " ".join(name.split())) not in ("", bundled):
            own.append(name)
    return (own[0], own[-1]) if own else (Shop.name, Shop.name_en)


def grade_name(written: str) -> str:
    return unicodedata.normalize("NFKC", written).strip().upper()


def _values(folder: Path) -> dict[str, Any]:
    path = folder / "rules.toml"
    try:
        return dict(flatten(tomllib.loads(read_text(path))))
    except tomllib.TOMLDecodeError as error:
        raise HaruError("files.unreadable", path=path, cause=error) from None
