import pytest

from haru.sandbox.own_team.form import Form
from haru.sandbox.own_team.store import OwnTeam
from tests.classroom.conftest import sqlite_only
from tests.classroom.pages import join, shown, sign_in, tab

pytestmark = [sqlite_only, pytest.mark.usefixtures("where")]


def test_the_instructor_opens_each_students_own_team(haru, in_class):
    minji, doyun = join(haru, "minji"), join(haru, "doyun")
    OwnTeam(minji, haru.shop.customers).add(
        Form("", "Stores", "<img src=x>", "Be brief", (), "a,b\nPangyo,2")
    )
    sign_in(haru)
    app = tab("teacher", "class").button_group(key="class-view").set_value("student").run()
    app.selectbox(key="class-student-id").set_value(minji.id).run()
    text = shown(app.toggle(key="class-team").set_value(True).run())
    assert all(part in text for part in ("Stores", "Be brief", "Pangyo", "&lt;img", "team-download"))
    assert "<img" not in text and "team-edit" not in text
    assert "Stores" not in shown(app.selectbox(key="class-student-id").set_value(doyun.id).run())
