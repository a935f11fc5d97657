from haru.lessons.runs import playing
from tests.lessons.conftest import small_lesson, write_lesson
from tests.standin import GeminiStandIn
from tests.ui import pages
from tests.waiting import wait_until


def opened(**address):
    return pages.opened("pages/6_Lessons.py", **address)


def click(app, key):
    app.button(key=key).click().run()
    wait_until(lambda: not playing)
    assert not app.run().exception
    return app


def in_english(app):
    app.session_state["remembered"] = app.session_state["remembered"] | {"lang": "en"}
    return app.run()


def words(app):
    return " ".join(each.value for each in app.markdown)


def test_a_broken_lesson_and_a_stale_link_are_named_and_the_rest_is_listed(own_data):
    write_lesson(own_data, "1-broken.yaml", small_lesson(explian="x"))
    write_lesson(own_data, "2-sound.yaml", small_lesson())
    app = opened(lesson="gone")
    assert "explian" in app.error[0].value
    assert app.warning
    click(click(app, "open-sound"), "run")
    assert "코드가 판정합니다." in words(app)


def test_a_presenter_sees_no_answer_before_revealing_it_even_after_a_rehearsal(library):
    why = library.lessons[0].steps[0].insight("ko")
    app = opened(lesson="code-decides", step="address")
    assert app.button(key="run").disabled
    app.main.radio[0].set_value(1).run()
    assert why in words(click(app, "run"))
    assert why not in words(click(app, "presenter"))
    assert why not in words(click(app, "run"))
    assert why in words(click(app, "reveal"))
    assert why not in words(click(click(app, "next"), "back"))


def test_a_key_is_spent_only_as_shown_and_a_failure_offers_the_offline_model(monkeypatch):
    with GeminiStandIn() as gemini:
        for name, value in (gemini.environment | {"GOOGLE_API_KEY": "not-the-key"}).items():
            monkeypatch.setenv(name, value)
        app = opened(lesson="routes-and-cost", step="eleven-runs")
        assert (app.main.toggle[0].value, "110" in app.main.toggle[0].label) == (False, True)
        click(app, "next").main.radio[0].set_value(2).run()
        assert app.main.toggle[0].value
        assert click(app, "run").error
        assert "맞혔습니다" in words(click(app, "offline"))


def test_what_a_supervisor_typed_is_kept_when_it_cannot_be_sent():
    app = opened(lesson="supervisor", step="be-the-supervisor")
    app.main.text_area[0].set_value("운동화 교환")
    app.button(key="run").click().run()
    assert "누구에게" in app.toast[0].value
    assert app.main.text_area[0].value == "운동화 교환"


def test_a_rehearsal_s_pick_is_not_shown_to_the_class():
    app = opened(lesson="code-decides", step="address", view="presenter")
    assert app.main.radio[0].set_value(1).run().main.radio[0].value == 1
    assert click(click(app, "next"), "back").main.radio[0].value is None


def test_a_half_written_delegation_outlasts_a_change_of_language():
    app = opened(lesson="supervisor", step="be-the-supervisor")
    app.main.radio[0].set_value("action")
    app.main.text_area[0].set_value("운동화가 작아서").run()
    in_english(app)
    assert (app.main.radio[0].value, app.main.text_area[0].value) == ("action", "운동화가 작아서")
    assert app.main.text_area[0].label == "Your words"


def test_an_exercise_s_own_words_follow_the_language():
    app = in_english(opened(lesson="specialists", step="not-described"))
    assert app.main.text_area[0].value == "Is the tumbler in stock?"


def test_a_step_that_only_explains_has_no_run_and_is_done_once_read(own_data):
    note = {
        "id": "note",
        "title": "참고",
        "explain": "읽기만 합니다.",
        "source": ["haru/shop/fees.py:draft_action"],
    }
    write_lesson(own_data, "1-own.yaml", small_lesson() | {"steps": [note]})
    app = opened(lesson="own")
    assert "run" not in [button.key for button in app.button] and "def draft_action" in app.code[0].value
    assert app.button(key="step-1").label == "1 ✓"
    assert "요점" in words(click(app, "onward"))
