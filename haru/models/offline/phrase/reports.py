"""A tool's result as a report in words, and back. Nothing else passes from a specialist to the supervisor."""

import re
from typing import Any

from haru.models.offline.phrase.lines import Line, render
from haru.models.offline.phrase.recognise import fields_of, recognise
from haru.models.offline.seen.results import LISTS, NO_CHOICE, Result, completed, product_of
from haru.models.offline.seen.tools import WRITING_TOOLS
from haru.models.offline.understand.excerpt import Quote
from haru.models.offline.understand.products import unusual_keywords
from haru.wording import LANGUAGES, Lang, language_of, say
from haru.wording.catalogue import catalogue

_NUMBER = re.compile(r"[AT]\d{5}")
_CITED = re.compile(
    r"(?:‘(.+?)’ (?:조항입니다|covers that)\. )?(.+) \((?:근거|Source): (.+?)(?:,? (제\S+|Article .+|FAQ))?\)"
)
_NO_VERDICTS = ("not_given", "single_option")
_UNSAID = ("ok", "customer_id")  # the customer knows who they are
_LISTED = ("colors", "sizes", "keywords")


def write_report(tool: str, result: Result, lang: Lang) -> str:
    """One paragraph. A look-up is a heading and rows; anything else is said in the tool's own words."""
    if "quotes" in result:
        quotes = [Line("quote", {"quote": quote}) for quote in result["quotes"]]
        missing = Line("report.policy_near" if result.get("near") else "report.policy_silent", result)
        return "\n".join(render(line, lang) for line in quotes or [missing])
    if not result["ok"] or tool in WRITING_TOOLS:
        return words_of(result, lang)
    entries = result[LISTS[tool][0]] if tool in LISTS else [result]
    rows = [row for entry in entries for row in (entry, *entry.get("requests", ()))]
    rows += result.get("tickets", [])
    today = [say("offline.row.today", lang, **result)] if "today" in result else []
    heading = " · ".join([say(f"offline.heading.{tool}", lang), *today])
    return "\n- ".join([heading, *(_row(entry, lang) for entry in rows)])


def read_report(tool: str, args: Result, text: str) -> Result:
    heading, *rows = text.split("\n- ")
    if any(heading.startswith(catalogue("offline", lang).get(f"heading.{tool}", "\0")) for lang in LANGUAGES):
        result = _read_rows(tool, _fields(heading), [_fields(row) for row in rows])
        return result or {"ok": False, "reason": text}
    if tool == "search_policy":
        cited = [match.groups("") for line in text.splitlines() if (match := _CITED.fullmatch(line))]
        quotes = [Quote(words, title, article, subject) for subject, words, title, article in cited]
        if (missing := recognise(text, "offline.report.policy_")) or quotes:
            return {"ok": True, "quotes": quotes} | (missing[0].values if missing else {})
    if tool == "other":
        return {"ok": True, "reason": text}
    if recognise(text, "offline.report.not_mine") or recognise(text, "offline.tool_off"):
        return {"ok": False, "reason": text, "verdict": "no_tool" if not _NUMBER.search(text) else ""}
    return _read_outcome(text, args.get("name"))


def _read_outcome(text: str, product: str | None) -> Result:
    """What became of a change, from the sentences in which the rules give their verdicts."""
    own = [h.key for h in recognise(text, "verdicts.") if h.values.get("product") in (None, product)]
    asked = [f"{heard.key}_needed" for heard in recognise(text, "offline.ask.again.")]
    verdict = next((key for key in own + asked if "." not in key and key not in _NO_VERDICTS), "")
    ok = bool(_NUMBER.search(text)) and verdict in ("", "repeated")
    unclear = not ok and not verdict and "?" in text
    facts = {"duplicate": verdict == "repeated", "fee_waived": "made.fee_waived" in own}
    return {"ok": ok, "message": text, "reason": text, "verdict": "held" if unclear else verdict} | facts


def words_of(result: Result, lang: Lang) -> str:
    """What a tool says for itself, with the record's number if it left that out."""
    if "value" in result:
        return readable(result["value"])
    words = str(result.get("message", "") if result["ok"] else result["reason"])
    number = result.get("action_id") or result.get("ticket_id") or ""
    if not result["ok"] or number in words:
        return words
    return render(Line("record.made", {"record": result, "text": words, "number": number}), lang)


def readable(value: Any, depth: int = 0) -> str:
    """Any result, without the punctuation of JSON."""
    if isinstance(value, dict):
        facts = {key: inner for key, inner in value.items() if inner not in (None, "") and key not in _UNSAID}
        parts = [f"{str(key).replace('_', ' ')}: {readable(facts[key], depth + 1)}" for key in facts]
        return re.sub(r" \n|\n · ", "\n", " · ".join(parts)).rstrip()
    if isinstance(value, list | tuple):
        items = [readable(item, depth + 1) for item in value]
        if any(isinstance(item, dict) for item in value):
            return "\n" * bool(depth) + "".join(f"- {item}\n" for item in items)
        return ", ".join(items) or "0"
    return f"{value:,}" if type(value) is int and value > 9999 else str(value)


def _row(entry: Result, lang: Lang) -> str:
    """Every fragment whose facts the entry has. In English a name keeps its Korean in brackets."""
    english = {**entry.get("options_en", {}), entry.get("product_name"): entry.get("product_name_en")}

    def glossed(name: str) -> str:
        return f"{english[name]} [{name}]" if lang == "en" and english.get(name) not in (None, name) else name

    facts = entry | {
        "product_name": glossed(entry.get("product_name", "")),
        "option": "/".join(map(glossed, entry.get("option", "").split("/"))),
        "description": (lang == "en" and entry.get("description_en")) or entry.get("description"),
        "barred": "" if entry.get("returnable", True) else entry.get("product_category") or "-",
        "new_option": entry.get("new_option") if "order_id" in entry else None,
    }
    if "colors" in entry:
        lists = entry | {"keywords": unusual_keywords(product_of(entry))}
        lists["keywords"] = [word for word in lists["keywords"] if language_of(word) in ("ko", lang)]
        for name in _LISTED:
            facts[name] = ", ".join(map(glossed, lists[name])) if lists[name] != [NO_CHOICE] else ""
    known = {name for name, value in facts.items() if value not in (None, "")} - {"today"}
    rows = [(key, template) for key, template in catalogue("offline", lang).items() if key[:4] == "row."]
    fragments = [say(f"offline.{key}", lang, **facts) for key, row in rows if known >= fields_of(row)]
    return " · ".join(" ".join(fragment.replace(" · ", "·").split()) for fragment in fragments)


def _fields(row: str) -> Result:
    facts: Result = {}
    for fragment in row.split(" · "):
        facts |= next((heard.values for heard in recognise(fragment, "offline.row.", whole=True)), {})
    english = {}

    def korean(name: str) -> str:
        before, bracket, inside = name.removesuffix("]").rpartition(" [")
        english[inside] = before
        return inside if bracket and before.isascii() else name

    facts |= {name: list(map(korean, facts[name].split(", "))) for name in _LISTED if name in facts}
    if "product_name" in facts:
        facts["product_name"] = korean(facts["product_name"])
        facts["option"] = "/".join(map(korean, facts.get("option", "").split("/")))
        facts["product_name_en"] = english.get(facts["product_name"], "")
    facts["options_en"] = {name: words for name, words in english.items() if words}
    return facts | {"returnable": "barred" not in facts, "product_category": facts.get("barred", "")}


def _read_rows(tool: str, heading: Result, rows: list[Result]) -> Result | None:
    if tool not in LISTS:
        return completed(tool, rows[0] if rows else {})
    entries: list[Result] = []
    for row in (row for row in rows if "ticket_id" not in row):
        if "action_id" in row and entries and "ordered_at" in entries[-1]:
            entries[-1].setdefault("requests", []).append(row)
        else:
            entries.append(row)
    tickets = [row for row in rows if "ticket_id" in row]
    return completed(tool, heading | {LISTS[tool][0]: entries, "tickets": tickets})
