import pytest

from haru.classroom.cleanup import remove_student
from haru.classroom.instructors import Instructors
from haru.classroom.overview import conversations_of
from haru.classroom.rules import change_rules
from haru.lab.background import latest_batch
from haru.ledger.conversations import find_conversations
from haru.lessons.cost import most_calls
from haru.lessons.library import load_library
from haru.lessons.progress import note_prediction
from haru.lessons.runs import playing
from haru.settings import bundled
from haru.ui.navigation import PAGES
from tests.classroom.conftest import actions_in, file_refund, sqlite_only
from tests.classroom.pages import hash_of, is_door, join, say, shown, sign_in, tab, token_of
from tests.models.conftest import point_at
from tests.standin import FIVE_TURNS, GeminiStandIn
from tests.waiting import wait_until

pytestmark = [sqlite_only, pytest.mark.usefixtures("in_class")]
REFUND = "I don't like the sneakers. Please refund them."


@pytest.mark.parametrize("page", PAGES)
def test_a_stranger_gets_the_door_and_nothing_else(haru, page):
    file_refund(haru, haru.ledger.workspace())
    app = tab("stranger", page, role="instructor", visitor=token_of("teacher"))
    assert is_door(app) and not app.error
    assert [button.key for button in app.button] == ["sign-in" if page == "class" else "join"]
    assert "A00001" not in shown(app)


def test_no_page_file_is_left_out_of_that_test():
    files = {f"pages/{path.name}" for path in bundled("pages").glob("*.py")}
    assert files | {"Home.py"} == {path for path, _ in PAGES.values()}


def test_a_ledger_that_cannot_be_opened_lets_nobody_in(tmp_path, monkeypatch):
    monkeypatch.setenv("HARU_HOME", str(tmp_path / "home"))
    (tmp_path / "home").mkdir()
    (tmp_path / "home" / "ledger.sqlite3").write_bytes(b"not a database" * 100)
    app = tab("stranger")
    assert app.error and not app.button


def test_joining_opens_the_page_that_was_asked_for_and_stores_no_token(haru, roster):
    join(haru, "minji")
    app = tab("newcomer", "chat")
    app.text_input(key="nickname").set_value("MINJI")
    assert is_door(app.button(key="join").click().run()) and "already joined" in app.error[0].value
    app.text_input(key="nickname").set_value("도윤")
    assert app.button(key="join").click().run().chat_input
    assert roster.recognise(hash_of("newcomer")).nickname == "도윤"
    stored = b"".join(path.read_bytes() for path in haru.settings.home.glob("ledger.*"))
    assert token_of("newcomer").encode() not in stored


def test_a_student_needs_the_passcode_for_the_class_page(haru, database):
    join(haru, "minji"), join(haru, "doyun")
    passcode = Instructors(database).passcode()
    app = tab("minji", "class")
    app.text_input(key="passcode").set_value("0000")
    assert app.button(key="sign-in").click().run().error and "doyun" not in shown(app)
    app.text_input(key="passcode").set_value(passcode)
    assert "doyun" in shown(app.button(key="sign-in").click().run())
    assert "doyun" not in shown(app.button(key="sign-out").click().run())


def test_a_students_work_is_theirs_alone_and_no_link_opens_it(haru):
    mine, theirs = join(haru, "minji"), join(haru, "doyun")
    say(tab("minji", "chat"), REFUND)
    link = find_conversations(mine)[0].id
    assert not tab("doyun", "chat", conversation=link).chat_message
    assert "A00001" not in shown(tab("doyun", "desk"))
    assert "A00001" in shown(tab("minji", "chat", conversation=link))
    tab("minji", "desk").button(key=f"approve-{actions_in(mine)[0].uid}").click().run()
    assert [action.status for action in actions_in(mine)] == ["승인완료"]
    assert actions_in(theirs) == actions_in(haru.ledger.workspace()) == []


def test_a_students_edits_and_resets_leave_what_is_shared_alone(haru):
    shared, mine = haru.ledger.workspace(), join(haru, "minji")
    file_refund(haru, shared)
    revision = shared.revision()
    for page in PAGES:
        assert not tab("minji", page).error
    app = tab("minji", "index")
    app.button_group(key="index-view").set_value("documents").run()
    app.text_area[0].set_value(app.text_area[0].value + "\nA new sentence.")
    app.button(key="save-document").click().run()
    assert haru.policies.own(mine.id).library.changed()
    assert not haru.policies.shared().library.changed()
    assert shared.revision() == revision


def test_a_button_left_on_screen_does_nothing_after_signing_out_elsewhere(haru, database):
    shared = haru.ledger.workspace()
    refund = file_refund(haru, shared)
    sign_in(haru)
    desk, chat = tab("teacher", "desk"), tab("teacher", "chat")
    Instructors(database).sign_out(hash_of("teacher"))
    assert is_door(desk.button(key=f"approve-{refund.uid}").click().run())
    assert is_door(say(chat, REFUND))
    assert actions_in(shared) == [refund] and not find_conversations(shared)


def test_a_removed_students_open_tab_brings_nothing_back_and_forgets_their_key(haru):
    mine = join(haru, "minji")
    app = tab("minji", "chat")
    app.session_state["pasted_key"] = "their-own-key"
    remove_student(haru, mine.id)
    assert is_door(say(app, REFUND))
    assert haru.ledger.find(mine.id) is None
    assert "pasted_key" not in app.session_state


def test_the_offline_model_is_counted_but_never_capped(haru, roster, database):
    mine = join(haru, "minji")
    change_rules(database, cap=0)
    say(tab("minji", "chat"), REFUND)
    (student,) = roster.students()
    assert actions_in(mine) and student.offline_calls > 0 == student.class_calls


def test_the_cap_stops_calls_on_the_servers_key_but_not_on_a_students_own(
    haru, roster, database, monkeypatch
):
    mine = join(haru, "minji")
    change_rules(database, cap=2)
    with GeminiStandIn() as gemini:
        point_at(gemini, monkeypatch)
        app = say(tab("minji", "chat"), FIVE_TURNS[0])
        assert gemini.calls == 2 and app.button(key="go_offline")
        assert find_conversations(mine)[0].shown()[0]["failure_key"] == "classroom.cap_reached"
        gemini.keys.add("their-own-key")
        app.session_state["pasted_key"] = "their-own-key"
        say(app.run(), FIVE_TURNS[0])
        (student,) = roster.students()
        assert (student.class_calls, student.own_calls) == (2, gemini.calls - 2) and student.own_calls


def test_choosing_a_real_model_in_the_lab_does_not_get_round_the_cap(haru, roster, database, monkeypatch):
    mine = join(haru, "minji")
    change_rules(database, cap=0)
    with GeminiStandIn() as gemini:
        point_at(gemini, monkeypatch, HARU_MODEL="offline")
        app = tab("minji", "lab").selectbox(key="lab-model-0-offline").set_value("gemini").run()
        app.checkbox[0].check().run().button(key="lab-start").click().run()
        wait_until(lambda: not latest_batch(mine.id).running)
        assert latest_batch(mine.id).failure.key == "classroom.cap_reached" and gemini.calls == 0


def test_a_lesson_run_offline_is_counted_and_stays_in_the_students_own_workspaces(haru, roster, database):
    mine = join(haru, "minji")
    change_rules(database, cap=0)
    lessons = load_library(haru.settings.data).lessons
    lesson, step = next((one, step) for one in lessons for step in one.steps if most_calls(step))
    note_prediction(mine, lesson.id, step.id, 0)
    tab("minji", "lessons", lesson=lesson.id, step=step.id).button(key="run").click().run()
    wait_until(lambda: not playing)
    assert roster.students()[0].offline_calls > 0
    assert conversations_of(database, mine.id) and not find_conversations(haru.ledger.workspace())
