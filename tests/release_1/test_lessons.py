"""Lessons that were written for release 1. `lessons/` holds its ten, as they were."""

import shutil
from pathlib import Path

import pytest

from haru.lessons import release_1
from haru.lessons.library import load_library
from haru.lessons.progress import Progress
from haru.lessons.source import excerpt, read
from haru.lessons.stage import lesson_shop
from haru.lessons.verify import verify
from haru.settings import Settings, bundled
from haru.wiring import Haru
from haru.wording import LANGUAGES, HaruError

OLD = sorted(Path(__file__).with_name("lessons").glob("*.yaml"))
TABLE = "haru/lessons/release_1/moves.toml"


@pytest.fixture(scope="module")
def written_then(tmp_path_factory):
    """Under other names and with one field changed, so that each counts as an instructor's own."""
    data = tmp_path_factory.mktemp("data")
    (data / "lessons").mkdir()
    for path in OLD:
        text = path.read_text(encoding="utf-8").replace("minutes: ", "minutes: 1")
        (data / "lessons" / f"{path.stem}-old.yaml").write_text(text, encoding="utf-8")
    library = load_library(data)
    assert library.problems == []
    return library.tracks()["more"]


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    return lesson_shop(Haru(Settings(home=tmp_path_factory.mktemp("home"))), bundled("data"))


def claims(lesson, step):
    """What a step does and states, with the steps that it continues, apart from their prose."""
    prose = {
        **dict.fromkeys(("title", "explain", "insight", "source"), True),
        "predict": {"question": True, "choices": {"__all__": {"text", "why"}}},
        "exercise": {"hint"},
    }
    steps = [each.model_dump(exclude=prose) for each in (*lesson.leading_to(step), step)]
    for prediction in filter(None, (each["predict"] for each in steps)):
        prediction["choices"].sort(key=repr)
    for earlier in steps[:-1]:
        earlier["predict"] = None
    return lesson.today, steps


def test_each_still_does_what_it_says(shop, written_then):
    """A step that one of today's lessons has too is played there, in both languages."""
    today = [claims(each, step) for each in load_library(bundled("data")).lessons for step in each.steps]
    assert len(written_then) == len(OLD) == 10
    for place, lesson in enumerate(written_then):
        own = [step for step in lesson.steps if claims(lesson, step) not in today]
        needed = [earlier for step in own for earlier in (*lesson.leading_to(step), step)]
        shorter = lesson.model_copy(update={"steps": [step for step in lesson.steps if step in needed]})
        assert verify(shop, shorter, LANGUAGES[place % 2]) == [], lesson.id


def test_each_finds_the_very_code_that_it_names(written_then):
    named = {reference for lesson in written_then for step in lesson.steps for reference in step.source}
    lost = [f'"{each}" = "haru/FILE.py:NEW_NAME"' for each in sorted(named) if excerpt(each).in_place_of]
    assert len(named) > 40
    assert not lost, "\n".join([f"These names have changed. Add to {TABLE}:", *lost])


def test_every_file_and_name_of_release_1_leads_somewhere():
    lost = []
    for path, symbols in release_1.names().items():
        try:
            assert all(excerpt(path, lang).path for lang in LANGUAGES)
            assert all(excerpt(f"{path}:{symbol}").path for symbol in symbols[:1] + symbols[-1:])
        except HaruError:
            lost.append(f'"{path}" = "haru/WHERE_ITS_WORK_IS_NOW"')
    assert len(release_1.names()) == 288
    assert not lost, "\n".join([f"These files have moved. Add to {TABLE}:", *lost])


def test_the_table_names_only_what_is_there():
    targets = {new for news in release_1.moves().values() for new in news if not new.endswith("/")}
    gone = sorted(new for new in targets if read(new) is None)
    assert not gone, "\n".join([f"These have moved again. Correct them in {TABLE}:", *gone])


def test_a_name_that_is_gone_shows_the_file_that_does_its_work_and_a_misspelt_one_is_refused():
    found = excerpt("haru/agents/tools/base.py:Tool.call")
    assert (found.path, found.in_place_of) == ("haru/agents/tools/calling.py", "Tool.call")
    assert excerpt("haru/ledger/desk.py:Desk.decide").text.startswith("def decide(")
    with pytest.raises(HaruError):
        excerpt("haru/ledger/desk.py:Dsek")


def test_untouched_copies_give_way_to_today_s_lessons(tmp_path):
    shutil.copytree(OLD[0].parent, tmp_path / "lessons")
    assert load_library(tmp_path) == load_library(bundled("data"))


def test_progress_opens():
    step = {"done": True, "prediction": 1, "right": True, "attempts": 2}
    stored = {"version": 1, "lesson": "a", "step": "b", "changed_time": 1.0, "steps": {"a": {"b": step}}}
    progress = Progress.model_validate(stored)
    assert (progress.first_try("a", "b").model_dump(), progress.score()) == (step, (1, 1))
