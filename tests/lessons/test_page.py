from streamlit.testing.v1 import AppTest

from haru.lessons.runs import playing
from haru.settings import bundled
from tests.lessons.conftest import small_lesson, write_lesson
from tests.standin import GeminiStandIn
from tests.waiting import wait_until


def opened(**address):
    app = AppTest.from_file(str(bundled("Home.py")), default_timeout=120).run()
    app.switch_page("pages/6_Lessons.py").query_params.update(address)
    return app.run()


def click(app, key):
    app.button(key=key).click().run()
    wait_until(lambda: not playing)
    assert not app.run().exception
    return app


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
