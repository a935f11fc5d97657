# ruff: noqa: F811
import pytest

from haru.workbench.runs import Part, Runs
from tests.classroom.conftest import database, haru, in_class, sqlite_only, where  # noqa: F401
from tests.classroom.pages import join, shown, sign_in, tab

pytestmark = [sqlite_only, pytest.mark.usefixtures("in_class")]


def test_in_a_class_only_an_instructor_sees_the_owners_runs(haru, where):
    runs, turn = Runs(where.parent), haru.new_chat().say("Hello, a secret greeting")
    run = runs.new("minsu.py")
    runs.add(run, Part(name="one", turns=1, passed=False, problems={"en": ["Turn 1: wrong"]}), [turn])
    join(haru, "student")
    sign_in(haru)

    for query in ({}, {"run": run.id}):
        seen = shown(tab("student", "recordings", **query))
        assert "minsu" not in seen and "secret" not in seen
    listed = tab("teacher", "recordings")
    assert "minsu.py" in shown(listed) and "Turn 1: wrong" in shown(listed)
    assert "secret" in shown(listed.button(key="own-open").click().run())
    assert "secret" in shown(tab("teacher", "recordings", run=run.id))
    assert "no such run" in tab("teacher", "recordings", run=f"../runs/{run.id}").error[0].value
