import json

from haru.chat.sight import sights_of
from haru.lab import background
from haru.lab.export import as_json
from tests.ui.pages import opened
from tests.waiting import wait_until


def test_the_lab_runs_one_side_with_an_edited_prompt_and_says_so(monkeypatch):
    monkeypatch.setattr(background, "_latest", {})
    app = opened("pages/5_Lab.py")
    app.session_state["lab-design-1"] = "course"
    app.selectbox(key="lab-group").set_value("pick")
    app.number_input(key="lab-runs").set_value(1)
    app.toggle(key="lab-compare").set_value(True).run()
    picker = app.multiselect(key="lab-picked")
    picker.set_value([picker.options[0].partition(":")[0]])
    app.text_area(key="lab-prompt-1-supervisor").set_value("짧게 답한다.").run()
    app.button(key="lab-start").click().run()
    (batch,) = background._latest.values()
    wait_until(lambda: not batch.running)

    turns = [next(iter(batch.results(side).values()))[0].turns[0].turn() for side in (0, 1)]
    assert [sights_of(turn)[0].seen.prompt == "짧게 답한다." for turn in turns] == [False, True]
    assert ["prompt edited" in config.label("en") for config in batch.plan.configs] == [False, True]
    exported = json.loads(as_json(batch, "en"))["configurations"]
    assert [each["edited_prompt"] for each in exported] == [None, {"supervisor": "짧게 답한다."}]
