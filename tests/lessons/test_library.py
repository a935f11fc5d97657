import re
import unicodedata
from pathlib import Path

import pytest

from haru.lessons.library import load_library
from haru.lessons.source import excerpt
from haru.lessons.text import Text
from haru.settings import bundled
from haru.wording import LANGUAGES
from tests.lessons.conftest import small_lesson, write_lesson

CHOICES = [{"is": 0, "why": "아님"}, {"is": 1, "why": "맞음", "right": True}]
PREDICT = {"question": "몇 건?", "about": "records", "choices": CHOICES}


def texts_in(value):
    if isinstance(value, Text):
        yield value
    elif isinstance(value, list | dict) or hasattr(value, "model_fields_set"):
        for inner in value if isinstance(value, list) else dict(value).values():
            yield from texts_in(inner)


def test_the_bundled_lessons_follow_the_chapters(library):
    assert library.problems == []
    assert [lesson.chapter for lesson in library.lessons] == [21, 21, 21, 21, 22, 22, 22, 23, 22, 22]


def test_all_that_a_student_reads_is_in_both_languages(library):
    for lesson in library.lessons:
        read = [lesson.title, lesson.goal, lesson.takeaway]
        for step in lesson.steps:
            read += [step.title, step.explain, step.insight, *texts_in(step.predict)]
            read += [step.exercise.hint] if step.exercise else []
            assert step.source and (step.predict or step.exercise)
        assert [text for text in read if not (text.ko and text.en)] == []


def test_a_shop_without_lessons_gets_the_bundled_ones_and_their_shop(tmp_path):
    library = load_library(tmp_path)
    assert (library.data, len(library.lessons)) == (bundled("data"), 10)


def test_own_lessons_are_ordered_by_number_and_named_without_it(tmp_path):
    for name in ("10-last.yaml", "2 첫 레슨.YML", "~$open.yaml", "notes.txt"):
        write_lesson(tmp_path, name, small_lesson())
    library = load_library(tmp_path)
    assert [lesson.id for lesson in library.lessons] == ["첫 레슨", "last"]
    assert library.lessons[0].title("en") == "작은 레슨"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    write_lesson(tmp_path, "a.yaml", small_lesson())
    path = tmp_path / "lessons" / "a.yaml"
    plain = load_library(tmp_path).lessons
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_library(tmp_path).lessons == plain != []


def test_a_name_from_macos_gives_the_same_link(tmp_path):
    write_lesson(tmp_path, unicodedata.normalize("NFD", "1-환불.yaml"), small_lesson())
    assert load_library(tmp_path).lesson("환불")


@pytest.mark.parametrize(
    ("content", "named"),
    [
        ("", "holds no lesson"),
        ("title: a\n\tgoal: b", "line 2"),
        ("title: a\ntitle: b", "line 2"),
        ("title: a\ntoday: 2026-13-45", "month"),
        (small_lesson() | {"today": "27.07.2026"}, "year-month-day"),
        (small_lesson(id="첫 단계"), "small letters"),
        (small_lesson(explian="x"), "steps[1].explian"),
        (small_lesson(title={"ko": " "}), "steps[1].title"),
        (small_lesson(do=[{"tool": "refund"}]), "request_refund"),
        (small_lesson(do=[{"tool": "get_my_orders", "args": {"customer": "C007"}}]), "customer"),
        (small_lesson(do=[{"ask": "안녕"}]), "steps[1].do[1]"),
        (small_lesson(do=[{"say": "안녕", "to": "boss"}]), "steps[1].do[1].to"),
        (small_lesson(do=[]), "steps[1]"),
        (small_lesson(expect={"actions": [{"typ": "교환접수"}]}), "typ"),
        (small_lesson(expect_on={"lean": {}}), "lean"),
        (small_lesson(continues=True), "address"),
        (small_lesson(fault={"name": "false_claim"}), "using"),
        (small_lesson(predict=PREDICT | {"choices": [CHOICES[0]] * 2}), "right: true"),
        (small_lesson(predict=PREDICT | {"about": "luck"}), "steps[1].predict.about"),
        (small_lesson(source=["haru/shop/fees.py:gone"]), "steps[1].source[1]"),
        (small_lesson(source=["README.md"]), "steps[1].source[1]"),
    ],
)
def test_a_broken_file_is_named_with_its_field_and_spares_the_others(tmp_path, content, named):
    write_lesson(tmp_path, "1-broken.yaml", content)
    write_lesson(tmp_path, "2-sound.yaml", small_lesson())
    library = load_library(tmp_path)
    assert [(library.number(lesson), lesson.id) for lesson in library.lessons] == [(2, "sound")]
    for lang in LANGUAGES:
        assert "1-broken.yaml" in library.problems[0].message(lang)
    assert named in library.problems[0].message("en")


def test_two_files_cannot_be_the_same_lesson(tmp_path):
    write_lesson(tmp_path, "1-a.yaml", small_lesson())
    write_lesson(tmp_path, "2-a.yaml", small_lesson())
    library = load_library(tmp_path)
    assert len(library.lessons) == 1
    assert "2-a.yaml" in str(library.problems[0])


def test_an_excerpt_is_the_file_s_own_lines():
    found = excerpt("haru/service/desk.py:Desk.decide")
    lines = (Path(__file__).parents[2] / found.path).read_text(encoding="utf-8").splitlines()
    assert re.match(r"\s+def decide\(", lines[found.line - 1])
    assert "ledger.not_pending" in found.text
    assert "def undo" not in found.text
