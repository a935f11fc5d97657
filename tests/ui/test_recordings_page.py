import shutil

from haru.chat.recordings import record
from haru.settings import bundled
from haru.workbench.runs import Part, Runs
from tests.ui.pages import click, html, opened


def test_a_recording_in_the_data_folder_plays_with_one_click(haru, workspace, tmp_path, monkeypatch):
    chat = haru.new_chat()
    chat.say("**콜드브루** 주문을 취소해 주세요.")
    haru.desk(workspace).decide("A00001", True, "민수")
    recording = record(chat.conversation)
    recording.title, recording.left_out = {"ko": "제목", "en": "Title"}, 7
    turn = recording.turns[0]
    turn.model_kind, turn.model_name, turn.answer = "openai", "some-llm", "**A00001**을 접수했습니다."
    folder = shutil.copytree(bundled("data"), tmp_path / "data") / "recordings"
    folder.mkdir(exist_ok=True)
    (folder / "mine.json").write_bytes(recording.as_file())
    (folder / "broken.json").write_text("{")
    monkeypatch.setenv("HARU_DATA", str(folder.parent))

    app = opened("pages/8_Recordings.py")
    assert "제목" in html(app.main) and "some-llm" in html(app.main) and "broken" in app.error[0].value
    customer, bot = click(app, "play-mine").chat_message
    assert customer.text[0].value.startswith("**콜드브루**") and "<strong>A00001</strong>을" in html(bot)
    assert "7턴" in app.warning[0].value and not app.success
    assert "A00001" in click(app, "step-next").success[0].value


def test_a_run_stays_in_the_address_until_it_is_closed(haru):
    chat, runs = haru.new_chat(), Runs(haru.settings.home)
    run = runs.new("mine.py")
    runs.add(run, Part(name="one", turns=2), [chat.say("안녕하세요"), chat.say("고마워요")])
    app = click(click(opened("pages/8_Recordings.py"), "own-open"), "step-next")
    assert len(app.chat_message) == 4
    assert opened("pages/8_Recordings.py", **app.query_params).chat_message[0].text[0].value == "안녕하세요"
    assert not click(app, "close-recording").chat_message and not app.query_params
    assert click(app, "own-open").chat_message
