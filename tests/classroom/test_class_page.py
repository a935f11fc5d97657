import pytest

from haru.classroom.rules import read_rules
from haru.lessons.library import load_library
from haru.lessons.progress import note_place, note_prediction
from haru.wording import LANGUAGES
from haru.wording.catalogue import catalogue
from tests.classroom.conftest import actions_in, file_refund, sqlite_only
from tests.classroom.pages import join, shown, sign_in, tab

pytestmark = [sqlite_only, pytest.mark.usefixtures("where")]


@pytest.fixture
def view(haru, in_class):
    sign_in(haru)
    return lambda name: tab("teacher", "class").button_group(key="class-view").set_value(name).run()


@pytest.fixture
def two(haru):
    workspaces = join(haru, "minji"), join(haru, "doyun")
    for workspace in workspaces:
        file_refund(haru, workspace)
    return workspaces


def test_outside_a_class_the_page_says_how_to_start_one():
    assert "haru serve --class" in tab("alone", "class").code[0].value


def test_both_languages_have_the_same_keys():
    assert len({frozenset(catalogue("classroom", lang)) for lang in LANGUAGES}) == 1


@pytest.mark.parametrize("name", ["students", "predictions", "refunds", "student", "manage"])
def test_every_view_of_an_empty_class_draws(view, name):
    app = view(name)
    assert not app.exception and not app.error and "127.0.0.1:8501" in shown(app)


def test_students_are_named_at_their_step_but_not_in_the_chart(haru, roster, view, two):
    lesson = load_library(haru.settings.data).lessons[1]
    step = next(step for step in lesson.steps if step.predict)
    for workspace in two:
        note_place(workspace, lesson.id, step.id)
        note_prediction(workspace, lesson.id, step.id, 0)
    roster.count_call(two[0].id, "class")
    roster.join("browser", "<img src=x>")
    listed = shown(view("students"))
    assert "doyun, minji" in listed and "1/300" in listed and "&lt;img src=x&gt;" in listed
    chart = view("predictions")
    assert chart.subheader[0].value == step.predict.question("en")
    assert "<b>2</b> (100%)" in shown(chart) and "minji" not in shown(chart)
    assert "haru-chip good" not in shown(chart)
    assert "haru-chip good" in shown(chart.toggle[0].set_value(True).run())


def test_a_refund_is_decided_in_its_own_workspace_and_keeps_its_place(view, two):
    app = view("refunds")
    first, second = sorted(two, key=lambda workspace: shown(app).index(actions_in(workspace)[0].uid))
    app.button(key=f"approve-{actions_in(first)[0].uid}").click().run()
    assert [actions_in(each)[0].status for each in (first, second)] == ["승인완료", "승인대기"]
    assert shown(app).index(actions_in(first)[0].uid) < shown(app).index(actions_in(second)[0].uid)


def test_a_students_trace_opens(haru, view, two):
    haru.new_chat(two[0]).say("Where are my earphones?")
    app = view("student").selectbox(key="class-student-id").set_value(two[0].id).run()
    assert not app.error and "ask_order_agent" in shown(app)


def test_a_reset_waits_for_a_yes_about_that_very_student(view, two):
    app = view("student").selectbox(key="class-student-id").set_value(two[0].id).run()
    assert "minji" in app.button(key="reset_one").click().run().warning[0].value
    assert not app.selectbox(key="class-student-id").set_value(two[1].id).run().warning
    assert all(map(actions_in, two))
    app.button(key="reset_one").click().run().button(key=f"yes-reset_one-{two[1].id}").click().run()
    assert [len(actions_in(each)) for each in two] == [1, 0]


def test_resetting_and_removing_all_spare_the_shared_workspace(haru, roster, view, two):
    file_refund(haru, shared := haru.ledger.workspace())
    app = view("manage").button(key="reset_all").click().run().button(key="cancel").click().run()
    assert all(map(actions_in, two)) and not app.warning
    app.button(key="reset_all").click().run().button(key="yes-reset_all-all").click().run()
    assert not any(map(actions_in, two)) and len(roster.students()) == 2
    app.button(key="remove_all").click().run().button(key="yes-remove_all-all").click().run()
    assert roster.students() == [] and actions_in(shared)


def test_the_instructor_sets_the_cap_and_closes_the_class(database, view):
    app = view("manage")
    app.number_input[0].set_value(25)
    app.button(key="save-cap").click().run().toggle(key="class-joining").set_value(False).run()
    assert vars(read_rules(database)) == {"cap": 25, "joining": False}
