import ast
import re
from pathlib import Path
from string import Formatter

import pytest

from haru.settings import bundled
from haru.shop.eligibility import RULES
from haru.wording import HaruError, language_of, say
from haru.wording.catalogue import catalogue
from haru.wording.particles import attach

ROOT = Path(__file__).parents[2]
WORDING = bundled("haru/wording")
AREAS = sorted({path.stem for path in WORDING.glob("*/*.toml")} - {"terms"})  # terms are Korean already


def placeholders(template):
    return {name for _, name, _, _ in Formatter().parse(template) if name is not None}


@pytest.mark.parametrize("area", AREAS)
def test_both_languages_have_the_same_keys_and_placeholders(area):
    korean, english = (
        {key: placeholders(text) for key, text in catalogue(area, lang).items()} for lang in ("ko", "en")
    )
    assert korean == english


def test_every_key_that_the_source_spells_out_exists_and_is_given_its_values():
    checked = 0
    own_say = set(bundled("haru/models/offline").rglob("*.py"))  # its keys are written without their area
    for path in set(bundled("haru").rglob("*.py")) - own_say:
        for call in ast.walk(ast.parse(path.read_text(encoding="utf-8"))):
            if not (isinstance(call, ast.Call) and call.args and isinstance(call.args[0], ast.Constant)):
                continue
            area, _, key = str(call.args[0].value).partition(".")
            if ast.unparse(call.func).split(".")[-1] in ("say", "HaruError") and area in AREAS and key:
                given = {keyword.arg for keyword in call.keywords}
                assert key in catalogue(area, "en"), f"{path}:{call.lineno}"
                assert None in given or placeholders(catalogue(area, "en")[key]) <= given, (
                    f"{path}:{call.lineno}"
                )
                checked += 1
    assert checked > 100


def test_every_rule_has_a_name_for_the_trace():
    rules = {rule.__name__ for rules in RULES.values() for rule in rules} | {"own_order"}
    assert {f"rule.{name}" for name in rules} == {
        k for k in catalogue("verdicts", "ko") if k.startswith("rule.")
    }


@pytest.mark.parametrize(
    ("word", "particle", "expected"),
    [
        ("운동화", "을", "를"),
        ("이어폰", "을", "을"),
        ("이어폰", "은", "은"),
        ("텀블러 500ml", "은", "는"),
        ("포기김치 2kg", "이", "이"),
        ("주전자 1.7L", "과", "와"),
        ("서울", "으로", "로"),
        ("블랙/270", "으로", "으로"),
        ("세종대로 21", "으로", "로"),
        ("1203호 (태평로1가동)", "으로", "로"),
        ("네이비/M", "으로", "으로"),
        ("네이비/XL", "으로", "로"),
        ("네이비/S", "으로", "로"),
        ("A00001", "은", "은"),
        ("A00002", "은", "는"),
        ("6,000원", "이에요", "이에요"),
        ("VIP", "이라", "라"),
        ("5%", "이", "가"),
        ("", "을", "를"),
    ],
)
def test_a_particle_follows_the_word_as_it_is_read_aloud(word, particle, expected):
    assert attach(word, particle) == word + expected


@pytest.mark.parametrize(
    ("text", "lang"),
    [
        ("Cold Brew Concentrate 환불해 주세요", "ko"),
        ("Send it to 서울 중구 세종대로 110 please", "en"),
        ("VIP 혜택", "ko"),
    ],
)
def test_the_language_is_that_of_the_sentence_not_of_the_names_in_it(text, lang):
    assert language_of(text, "ko") == language_of(text, "en") == lang


@pytest.mark.parametrize("text", ["270", "ok", "HR20260721001", "서울 중구 세종대로 110"])
def test_what_shows_no_language_keeps_the_conversations(text):
    assert (language_of(text, "ko"), language_of(text, "en")) == ("ko", "en")


def test_values_are_put_into_the_readers_language_and_never_read_as_templates():
    assert say("verdicts.made.fee", "ko", fee=6000) == "단순변심이라 배송비 6,000원이 부과됩니다."
    assert str(HaruError("ledger.already", id="{T}", status="처리중")) == "{T} is already in progress."


def test_the_words_that_the_glossary_retires_are_not_used():
    rows = re.findall(r"^\|.*\|(.*)\|$", (ROOT / "docs/glossary.md").read_text(encoding="utf-8"), re.M)
    retired = {word.strip() for cell in rows for word in cell.split(",")} - {"", "Not", "---"}
    assert {"가드", "영수증"} <= retired
    texts = {
        f"{lang}/{area}.{key}": text
        for area in AREAS
        for lang in ("ko", "en")
        for key, text in catalogue(area, lang).items()
    }
    del texts["ko/offline.service.receipt"]  # a customer asks for a real one
    for files in ("data/lessons/*.yaml", "haru/agents/**/prompts/*.md", "*.ko.md", "docs/*.ko.md"):
        texts |= {path.name: path.read_text(encoding="utf-8") for path in ROOT.glob(files)}
    pattern = re.compile(rf"\b(?:{'|'.join(map(re.escape, retired))})", re.I)
    assert {name: found for name, text in texts.items() if (found := pattern.findall(text))} == {}


def test_lessons_and_guides_send_the_reader_only_to_labels_that_are_on_the_screen():
    labels = {text for area in AREAS for lang in ("ko", "en") for text in catalogue(area, lang).values()}
    files = [*ROOT.glob("data/lessons/*.yaml"), *ROOT.glob("docs/teaching*.md")]
    ways = [
        way for path in files for way in re.findall(r"\*\*([^*\n]+ → [^*\n]+)\*\*", path.read_text("utf-8"))
    ]
    assert ways and [way for way in ways if not labels.issuperset(way.split(" → "))] == []
