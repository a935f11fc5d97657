import json
import unicodedata

import pytest

from haru.lab.scenarios import MAX_BYTES, bundled_scenarios, load_scenarios, parse_scenarios, to_jsonl
from haru.wording import HaruError

GOOD = {"id": "a", "kind": "k", "lang": "ko", "turns": [{"say": "안녕하세요", "mentions": [["하루"]]}]}
LINE = json.dumps(GOOD, ensure_ascii=False)


def with_turn(**turn):
    return json.dumps(GOOD | {"id": "b", "turns": [{"say": "x"} | turn]})


def test_the_bundled_scenarios_cover_both_languages_and_survive_a_round_trip():
    scenarios = bundled_scenarios()
    assert len(scenarios) >= 100
    assert {scenario.lang for scenario in scenarios} == {"ko", "en"}
    assert scenarios[0].kind == "demonstration"
    assert parse_scenarios(to_jsonl(scenarios).encode(), "again.jsonl") == scenarios


@pytest.mark.parametrize(
    "raw",
    [
        LINE.encode("utf-8-sig"),
        LINE.encode("utf-16"),
        LINE.encode("cp949"),
        f"\r\n  {LINE}  \r\n\r\n".encode(),
        unicodedata.normalize("NFD", LINE).encode(),
        json.dumps(GOOD).encode(),
    ],
)
def test_a_file_reads_the_same_however_it_was_saved(raw):
    assert parse_scenarios(raw, "mine.jsonl") == parse_scenarios(LINE.encode(), "mine.jsonl")


@pytest.mark.parametrize(
    ("second_line", "cause"),
    [
        ('{"id": "b",', "not a JSON object"),
        ("[1, 2]", "not a JSON object"),
        ("[" * 100_000, "not a JSON object"),
        (LINE, "the id a is in use"),
        ('{"id": "b", "kind": "k", "lang": "ko"}', "turns is missing"),
        (json.dumps(GOOD | {"id": "b", "lang": "fr"}), "lang is not valid"),
        (json.dumps(GOOD | {"id": "b", "turns": []}), "turns is not valid"),
        (with_turn(mention=[["x"]]), "turns[0].mention is not a field"),
        (with_turn(mentions=["x"]), "turns[0].mentions[0] is not valid"),
        (with_turn(mentions=[[]]), "turns[0].mentions[0] is not valid"),
        (with_turn(mentions=[[" , "]]), "turns[0].mentions[0][0] is blank"),
        (with_turn(actions=[{"order": "HR1"}]), "turns[0].actions[0].order is not a field"),
        (with_turn(say="  "), "turns[0].say is blank"),
        (with_turn(say="\0"), "turns[0].say is blank"),
        (with_turn(say="x" * 2001), "turns[0].say is not valid"),
    ],
    ids=lambda value: value[:30],
)
def test_a_bad_line_is_named_with_its_cause(second_line, cause):
    with pytest.raises(HaruError) as refusal:
        parse_scenarios(f"{LINE}\n{second_line}".encode(), "mine.jsonl")
    assert str(refusal.value).startswith("mine.jsonl, line 2")
    assert cause in str(refusal.value)
    assert "2번째 줄" in refusal.value.message("ko")


@pytest.mark.parametrize(
    ("raw", "key"),
    [
        (b" \n", "lab.file.empty"),
        (b"\x89PNG\0\xff", "files.not_text"),
        (b" " * (MAX_BYTES + 1), "lab.file.too_large"),
    ],
    ids=["empty", "binary", "large"],
)
def test_a_file_without_scenarios_is_refused(raw, key):
    with pytest.raises(HaruError, check=lambda error: error.key == key):
        parse_scenarios(raw, "mine.jsonl")


def test_an_id_is_not_used_twice_across_files(tmp_path):
    paths = [tmp_path / "first.jsonl", tmp_path / "second.jsonl"]
    for path in paths:
        path.write_text(LINE, encoding="utf-8")
    with pytest.raises(HaruError, match=r"second\.jsonl, line 1"):
        load_scenarios(paths)
