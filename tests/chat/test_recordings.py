import json
from pathlib import Path

import pytest

from haru.chat import recordings
from haru.chat.recordings import MAX_MEGABYTES, load_recording, record, recordings_in
from haru.chat.texts import texts_for
from haru.settings import bundled
from haru.trace import ModelCall
from haru.trace.sent import seen_by
from haru.wording import HaruError

SAMPLE = Path(__file__).with_name("recording-1.json")


def test_a_recording_holds_the_turns_whole(haru):
    chat = haru.new_chat()
    chat.say("콜드브루 주문을 취소해 주세요.")
    loaded = load_recording(record(chat.conversation).as_file(), "a.json")
    assert [turn.model_dump() for turn in loaded.turns] == [turn.model_dump() for turn in chat.turns()]


def test_a_recording_holds_the_desks_decision(haru, workspace):
    chat = haru.new_chat()
    chat.say("콜드브루 주문을 취소해 주세요.")
    haru.desk(workspace).decide("A00001", False, "민수", "이미 포장했습니다")
    (decision,) = load_recording(record(chat.conversation).as_file(), "a.json").decisions
    assert (decision.number, decision.outcome, decision.note) == ("A00001", "반려", "이미 포장했습니다")


def test_a_recording_too_long_for_a_file_counts_the_turns_that_it_leaves_out(haru, monkeypatch):
    chat = haru.new_chat()
    for number in range(5):
        chat.say(f"안녕하세요 {number}")
    whole = record(chat.conversation)
    room = len(whole.as_file()) - 1.2 * len(whole.turns[1].trace.events[0].model_dump_json())
    monkeypatch.setattr(recordings, "MAX_MEGABYTES", room / 2**20)
    loaded = load_recording(record(chat.conversation).as_file(), "a.json")
    assert (loaded.left_out, [turn.said[-1] for turn in loaded.turns]) == (1, ["1", "2", "3", "4"])
    assert len(loaded.as_file()) <= room
    for place, turn in enumerate(loaded.turns):
        seen = seen_by(turn.trace.of(ModelCall)[0], texts_for(turn, loaded.turns[:place]))
        assert (seen.messages[0].text, seen.messages[-1].text) == ("안녕하세요 0", turn.said)


def test_every_bundled_recording_opens():
    found = recordings_in(bundled("data"))
    assert [error for error in found.values() if isinstance(error, HaruError)] == []
    assert found["real-llm"].model_label("en").startswith("SmolLM2-1.7B-Instruct")


def test_a_stored_recording_of_format_1_opens():
    turn = load_recording(SAMPLE.read_bytes(), SAMPLE.name).turns[0]
    assert (turn.trace.route[-1], turn.records[0].number) == ("action", "A00001")


def changed(change):
    content = json.loads(SAMPLE.read_bytes())
    change(content, content["turns"][0]["trace"]["events"])
    return json.dumps(content).encode()


DAMAGE = {
    "cut short": (lambda: SAMPLE.read_bytes()[:500], "damaged"),
    "binary": (lambda: b"\x89PNG\0\0", "not a text file"),
    "other JSON": (lambda: b"[1, 2]", "not a Haru recording"),
    "too deep": (lambda: b"[" * 100_000, "damaged"),
    "too large": (lambda: b" " * (MAX_MEGABYTES * 2**20 + 1), "too large"),
    "newer": (lambda: changed(lambda c, _: c.update(version=3)), "newer"),
    "no turns": (lambda: changed(lambda c, _: c.update(turns=[])), "turns"),
    "never ends": (lambda: changed(lambda c, _: c["turns"][0].update(state="running")), "damaged"),
    "a bad decision": (lambda: changed(lambda c, _: c.update(decisions=[{"number": 1}])), "decisions"),
    "a loop": (lambda: changed(lambda _, events: events[0].update(parent=1)), "trace"),
    "a stranger": (lambda: changed(lambda _, events: events[0].update(actor="<b>x")), "actor"),
}


@pytest.mark.parametrize("name", DAMAGE)
def test_a_bad_file_is_refused_with_its_cause(name):
    make, cause = DAMAGE[name]
    with pytest.raises(HaruError, match=cause):
        load_recording(make(), "a.json")
