"""`stored.tar.gz` holds a home folder, its records and a recording, as release 1 left them."""

import json
import tarfile
from pathlib import Path

import pytest

from haru.chat.history import turns_of
from haru.chat.recordings import load_recording
from haru.course import load_actions, load_tickets
from haru.ledger.conversations import find_conversations
from haru.ui.trace.diagram import diagram
from haru.ui.trace.steps import steps
from haru.ui.trace.timeline import timeline
from haru.wiring import current_haru
from haru.wording import LANGUAGES, agent_name


@pytest.fixture(autouse=True)
def stored(tmp_path):
    """Its `home` is the tests' HARU_HOME."""
    with tarfile.open(Path(__file__).with_name("stored.tar.gz")) as archive:
        archive.extractall(tmp_path, filter="data")
    return tmp_path


def conversations():
    return sorted(find_conversations(current_haru().ledger.workspace()), key=lambda each: each.started_time)


def assert_drawn(turn):
    assert turn.state == "done" and turn.answer and timeline(turn.trace, "ko").data
    for lang in LANGUAGES:
        for agent in turn.trace.route:
            assert agent_name(agent, lang) in diagram(turn, lang)
            assert agent_name(agent, lang) in steps(turn, lang)
        assert all(made.number in steps(turn, lang) for made in turn.records)


def test_the_records_are_as_they_were(stored):
    then = json.loads((stored / "records.json").read_text(encoding="utf-8"))
    assert {"actions": load_actions(), "tickets": load_tickets()} == then


def test_the_three_conversations_are_drawn_with_their_traces():
    found = [turns_of(each) for each in conversations()]
    assert len(found) == 3 and all(found)
    assert "lean" in {turn.mode for turns in found for turn in turns}
    for turn in (turn for turns in found for turn in turns):
        assert_drawn(turn)
    assert len([made for turns in found for turn in turns for made in turn.records]) == 4


def test_a_yes_to_the_open_offer_files_it():
    conversation = conversations()[-1]
    assert turns_of(conversation)[-1].answer.endswith("주문 취소를 접수해 드릴까요?")
    turn = current_haru().chat(conversation).say("네")
    assert [made.number for made in turn.records] == ["A00004"]
    assert [(new["type"], new["order_id"]) for new in load_actions()[3:]] == [
        ("주문취소요청", "HR20260726004")
    ]


def test_the_edited_policy_is_there_and_is_found():
    index = current_haru().policies.shared()
    (edited,) = [document for document in index.library.documents() if "제20조" in document.text]
    article = edited.text[edited.text.index("제20조") :]
    assert index.search(article)[0].article == "제20조"


def test_the_recording_opens_and_is_the_first_conversation(stored):
    recording = load_recording((stored / "recording.json").read_bytes(), "recording.json")
    assert [t.model_dump() for t in recording.turns] == [t.model_dump() for t in turns_of(conversations()[0])]
    for turn in recording.turns:
        assert_drawn(turn)
