"""A line is a sentence to be said: a key of the `offline` catalogue, and the facts that fill it in."""

import re
from dataclasses import dataclass, field
from typing import Any

from haru.models.offline.seen.results import NO_CHOICE, Result
from haru.models.offline.understand.excerpt import Quote
from haru.wording import Lang, say


@dataclass(frozen=True)
class Line:
    key: str
    values: dict[str, Any] = field(default_factory=dict)


def render(line: Line, lang: Lang) -> str:
    if line.key == "verbatim":
        return str(line.values["text"])
    values: dict[str, Any] = {}
    for name, value in line.values.items():
        if isinstance(value, Line) or name == "act":
            values[name] = render(value if isinstance(value, Line) else Line(f"act.{value}"), lang)
        elif name in ("order", "product", "record"):
            values |= _facts(value, lang)
        elif name == "orders":
            values[name] = "".join(f"\n- {render(Line('order.row', {'order': o}), lang)}" for o in value)
        elif name == "quote":
            subject = say("offline.subject", lang, subject=value.subject) if value.subject else ""
            values |= {"text": f"{subject} {value.text}", "source": _source(value, lang)}
        elif name == "quotes":
            values["source"] = " ".join(_source(quote, lang) for quote in value)
        else:
            values[name] = value
    return re.sub(r" +(?=[ ?)])", "", say(f"offline.{line.key}", lang, **values)).strip(" ")


def option_name(option: str, product: Result, lang: Lang) -> str:
    """Without the half that offers no choice, and in English if the catalogue has it."""
    english = (product.get("options_en") or {}) if lang == "en" else {}
    parts = [english.get(part, part) for part in option.split("/") if part != NO_CHOICE]
    return "/".join(parts) or english.get(NO_CHOICE, NO_CHOICE) * bool(option)


def name_of(entry: Result, lang: Lang) -> str:
    return str((lang == "en" and entry.get("product_name_en")) or entry.get("product_name", ""))


def _facts(entry: Result, lang: Lang) -> dict[str, Any]:
    name, option = name_of(entry, lang), entry.get("option", "")
    option = option_name(option, entry, lang) if set(option.split("/")) != {NO_CHOICE} else ""
    choices = [entry[kind] for kind in ("colors", "sizes") if entry.get(kind, []) not in ([], [NO_CHOICE])]
    listed = " × ".join(", ".join(option_name(v, entry, lang) for v in values) for values in choices)
    item = f"{name}{' ' * (lang == 'en')}({option})" if option else name
    return entry | {"name": name, "item": item, "choices": listed}


def _source(quote: Quote, lang: Lang) -> str:
    key = "offline.source" if quote.article else "offline.source_document"
    return say(key, lang, title=quote.doc_title, article=quote.article)
