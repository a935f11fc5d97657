"""The sandbox's "My team" tab, and what the lab and the Class page do with that team."""

from dataclasses import replace

from haru.lab import background
from haru.sandbox.own_team.design import Design
from haru.sandbox.own_team.example import coupon_form
from haru.sandbox.own_team.form import form_of
from haru.sandbox.own_team.store import OwnTeam
from haru.wiring import current_haru
from tests.classroom.pages import hash_of, shown, tab
from tests.waiting import wait_until


def with_the_example():
    haru = current_haru()
    mine = OwnTeam(
        haru.ledger.workspace(f"visitor-{hash_of('me')[:24]}", "personal"), haru.shop.customers, "en"
    )
    mine.add(coupon_form("C003", ["C001"], "en"))
    return mine


def press(app, key=None):
    if key:
        app.button(key=key).click()
    app.session_state["sandbox-tab-en"] = "My team"
    app.run()
    assert not app.exception
    return app


def prompt_box(app):
    return next(box for box in app.text_area if box.key.startswith("team-prompt-"))


def test_an_edit_that_another_tab_overtook_is_kept_in_the_form_and_saved_on_request():
    mine = with_the_example()
    app = press(press(tab("me", "sandbox")), "team-edit-coupon")
    role = mine.design.role("coupon")
    mine.edit(role, replace(form_of(role, "en"), prompt="theirs"))
    prompt_box(app).set_value("mine")
    press(app, "team-save")
    assert "another tab" in app.error[0].value
    assert (prompt_box(app).value, mine.design.role("coupon").prompt) == ("mine", "theirs")
    press(app, "team-save")
    assert mine.design.role("coupon").prompt == "mine"

    press(app, "team-edit-coupon")
    mine.remove(mine.design.role("coupon"))
    press(press(app, "team-save"), "team-save")
    assert mine.design.role("coupon").tools == ("look_up_coupon",)


def test_removing_asks_first():
    mine = with_the_example()
    app = press(press(tab("me", "sandbox")), "team-remove-coupon")
    assert mine.design.role("coupon")
    press(app, "own_team.remove")
    assert mine.design == Design()


def test_the_lab_scores_the_team_beside_the_usual_one():
    mine = with_the_example()
    mine.choose("lean")
    app = press(press(tab("me", "sandbox")), "team-score").switch_page("pages/5_Lab.py").run()
    app.number_input(key="lab-runs").set_value(1)
    app.button(key="lab-start").click().run()
    batch = background.latest_batch(mine.personal.id)
    wait_until(lambda: not batch.running)
    own, usual = batch.plan.configs
    assert (own.setup.team, own.design, usual.setup.team, usual.design) == (
        mine.design.team,
        "lean",
        None,
        "lean",
    )
    assert all(run.passed for runs in batch.results(0).values() for run in runs) and batch.done
    assert "My team" in own.label("en") and "My team" not in usual.label("en")
    assert "My team" in shown(app.run())
    background.forget_batch(mine.personal.id)
