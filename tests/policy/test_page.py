import re

import pytest
from streamlit.testing.v1 import AppTest

from haru.policy import PolicyStore
from haru.settings import bundled
from haru.wiring import current_haru
from tests.policy.conftest import RETURNS, quoted_fee, raise_fee
from tests.standin import GeminiStandIn
from tests.standin.gemini import PER_DAY
from tests.standin.server import is_embedding
from tests.waiting import wait_until


def page(student):
    from haru.ui.index.view import show_index
    from haru.ui.visit import Visit
    from haru.wiring import current_haru

    haru = current_haru()
    show_index(Visit(haru, "ko", "minji", haru.settings.model_kind, "course", is_student=student))


def opened(view, student=False):
    app = AppTest.from_function(page, args=(student,), default_timeout=120)
    app.session_state["index-view"] = view
    return app.run()


def rebuilt(app, button="rebuild"):
    app.button(key=button).click().run()
    if "index-job" not in app.session_state:
        return app
    wait_until(lambda: not app.session_state["index-job"].running)
    return app.run()


def shown(app):
    assert not app.exception
    return " ".join(element.proto.body for element in app.get("html"))


@pytest.fixture
def gemini(monkeypatch):
    with GeminiStandIn() as server:
        for name, value in server.environment.items():
            monkeypatch.setenv(name, value)
        yield server


def test_a_student_changes_only_their_own_copy():
    app = opened("documents", student=True)
    app.text_area[0].set_value(app.text_area[0].value.replace("6,000원", "7,000원"))
    app.button(key="save-document").click().run()
    assert "7,000원" in rebuilt(app, "rebuild-now").warning[0].value.replace("\\", "")
    store = current_haru().policies
    assert (quoted_fee(store.own("minji")), quoted_fee(store.shared())) == ("7,000원", "6,000원")


def saved(app, old, new):
    app.text_area[0].set_value(app.text_area[0].value.replace(old, new, 1)).run()
    return app.button(key="save-document").click().run()


def test_a_second_tab_never_discards_the_first_ones_edit():
    first, second, third = (opened("documents") for _ in range(3))
    library = current_haru().policies.shared().library
    saved(first, "6,000원", "7,000원")
    saved(second, "7일", "9일")
    both = library.read(RETURNS).text
    assert "7,000원" in both and "9일" in both
    saved(third, "6,000원", "8,000원")
    assert library.read(RETURNS).text == both
    assert "8,000원" in third.text_area[0].value and "7,000원" in third.text[0].value
    third.button(key="keep-mine").click().run()
    assert "8,000원" in library.read(RETURNS).text


def test_a_restore_rebuilds():
    index = current_haru().policies.shared()
    raise_fee(index.library)
    index.rebuild()
    rebuilt(opened("documents"), "restore-documents")
    assert (quoted_fee(index), index.status().state) == ("6,000원", "ready")


def test_a_student_is_told_whose_text_they_go_back_to():
    store = current_haru().policies
    raise_fee(store.shared().library)
    store.own("minji").library.edit(RETURNS, "제1조 내 글 " * 999)
    app = opened("documents", student=True)
    assert any("강사가 고친 내용이 포함된" in text.value for text in app.markdown)
    rebuilt(app, "restore-documents")
    assert "7,000원" in app.text_area[0].value and store.own("minji").follows()


def test_the_score_is_shown_before_and_after_a_new_splitting():
    current_haru().policies.shared().rebuild()
    app = opened("chunks")
    app.radio(key="index-by").set_value("size").run()
    app.number_input(key="index-size").set_value(60).run()
    assert app.number_input(key="index-overlap").value == 30
    rebuilt(app).session_state["index-view"] = "score"
    assert re.search(">조항별 · 오프라인</td><td[^>]*>60자, 겹침 30 · 오프라인<", shown(app.run()))


def test_a_documents_markup_stays_text():
    current_haru().policies.shared().library.upload("가.md", "교환 배송비 <img src=x> 안내".encode())
    assert "&lt;img src=x&gt;" in shown(opened("chunks"))


def test_damage_that_only_a_search_finds_is_offered_a_rebuild(tmp_path):
    PolicyStore(bundled("data"), tmp_path / "home").shared().rebuild()
    next(tmp_path.rglob("vocabulary.json")).write_text("garbage", encoding="utf-8")
    app = opened("search")
    assert "손상" in app.error[0].value
    assert "6,000원" in shown(rebuilt(app, "rebuild-now"))


def test_drawing_the_page_again_costs_no_call_to_gemini(gemini):
    app = opened("search")
    assert "6,000원" in shown(app)
    assert current_haru().policies.shared().status().build.embedder == "gemini-embedding-2"
    calls = len(gemini.requests)
    app.run()
    assert len(gemini.requests) == calls


def test_a_quota_that_runs_out_in_mid_rebuild_is_named_and_the_index_stays(gemini):
    index = current_haru().policies.shared()
    old = index.rebuild()
    app = opened("chunks")
    app.radio(key="index-by").set_value("size")
    app.radio(key="index-embedder-True").set_value("gemini").run()
    gemini.fail(PER_DAY, skip=1, when=is_embedding)
    assert "한도" in rebuilt(app).error[0].value
    assert (index.status().build, len(gemini.requests)) == (old, 2)
