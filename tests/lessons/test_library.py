import re
import shutil
import unicodedata
from pathlib import Path
from pkgutil import resolve_name

import pytest

from haru.agents.team import BUILT_IN
from haru.lessons.lesson import Lesson
from haru.lessons.library import load_library
from haru.lessons.source import PACKAGE, excerpt
from haru.lessons.text import Text
from haru.settings import bundled
from haru.wording import LANGUAGES
from haru.wording.catalogue import catalogue
from tests.lessons.conftest import small_lesson, write_lesson

BUNDLED = len(list(bundled("data").glob("lessons/*.yaml")))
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
    chapters = [lesson.chapter for lesson in library.lessons]
    assert chapters == [21, 21, 21, 21, 22, 22, 22, 23, 22, 22, None, None, 23, None, None]


def test_all_that_a_student_reads_is_in_both_languages(library):
    for lesson in library.lessons:
        read = [lesson.title, lesson.goal, lesson.takeaway]
        for step in lesson.steps:
            read += [step.title, step.explain, *texts_in([step.insight, step.predict])]
            read += texts_in([step.exercise.hint, step.exercise.example]) if step.exercise else []
            assert step.only_explains or (step.source and (step.predict or step.exercise))
        assert [text for text in read if not (text.ko and text.en)] == []


def test_a_shop_without_lessons_gets_the_bundled_ones_and_their_shop(tmp_path):
    library = load_library(tmp_path)
    assert [library.data(lesson) for lesson in library.lessons] == [bundled("data")] * BUNDLED


def test_a_copy_of_the_data_folder_keeps_the_bundled_lessons_on_their_shop(tmp_path, library):
    shutil.copytree(bundled("data") / "lessons", tmp_path / "lessons")
    write_lesson(tmp_path, "0-own.yaml", small_lesson())
    reworded = tmp_path / "lessons" / "02-one-writer.yaml"
    text = reworded.read_text(encoding="utf-8").replace("Readers and the one writer", "Who writes")
    reworded.write_text(text, encoding="utf-8-sig", newline="\r\n")
    mixed = load_library(tmp_path)
    assert [lesson.id for lesson in mixed.lessons] == [*(lesson.id for lesson in library.lessons), "own"]
    assert [mixed.data(lesson) for lesson in mixed.lessons] == [bundled("data")] * BUNDLED + [tmp_path]
    assert (mixed.named("2").title("en"), mixed.problems) == ("Who writes", [])


def test_a_bundled_lesson_that_was_adapted_runs_on_the_instructor_s_shop_in_its_old_place(tmp_path):
    write_lesson(tmp_path, "03-specialists.yaml", small_lesson())
    library = load_library(tmp_path)
    adapted = library.named("3")
    assert (adapted.title("ko"), library.data(adapted), adapted.track) == (
        "작은 레슨",
        tmp_path,
        "specialists",
    )
    assert len(library.lessons) == BUNDLED


def test_lessons_are_grouped_into_named_tracks(tmp_path):
    write_lesson(tmp_path, "1-a.yaml", small_lesson())
    write_lesson(tmp_path, "2-b.yaml", small_lesson() | {"track": "둘째 날"})
    *ours, more, own = load_library(tmp_path).tracks().items()
    assert [(track, [each.id for each in lessons]) for track, lessons in (more, own)] == [
        ("more", ["a"]),
        ("둘째 날", ["b"]),
    ]
    assert ours and all(f"track.{track}" in catalogue("lessons", "ko") for track, _ in ours)


def test_every_call_that_a_bundled_lesson_names_exists_and_is_used_by_haru_or_its_own_code(library):
    source = "".join(path.read_text(encoding="utf-8") for path in PACKAGE.rglob("*.py"))
    for lesson in library.lessons:
        assert lesson.uses
        shown = re.findall(r"```python.*?```", "".join(step.explain("en") for step in lesson.steps), re.S)
        for path in lesson.uses:
            assert resolve_name(path) and path.rpartition(".")[2] in source + "".join(shown)


def test_a_step_continues_across_one_that_only_explains():
    first, note = small_lesson()["steps"][0], {"id": "note", "title": "참고", "explain": "읽기만 합니다."}
    steps = [first, note, first | {"id": "again", "continues": True}]
    lesson = Lesson.model_validate(small_lesson() | {"id": "x", "steps": steps})
    assert [step.only_explains for step in lesson.steps] == [False, True, False]
    assert lesson.leading_to(lesson.steps[2]) == lesson.steps[:1]


@pytest.mark.parametrize("name", ["order.md", "order.ko.md", "order.en.md"])
def test_a_prompt_is_shown_in_the_reader_s_language(name):
    shown = [excerpt(f"haru/agents/team/prompts/{name}", lang).text for lang in ("ko", "en")]
    assert shown == [BUILT_IN["order"].prompt, BUILT_IN["order"].prompt_en]


def test_own_lessons_are_ordered_by_number_and_named_without_it(tmp_path):
    for name in ("10-last.yaml", "2 첫 레슨.YML", "~$open.yaml", "notes.txt"):
        write_lesson(tmp_path, name, small_lesson())
    library = load_library(tmp_path)
    assert [lesson.id for lesson in library.lessons[BUNDLED:]] == ["첫 레슨", "last"]
    assert library.lessons[BUNDLED].title("en") == "작은 레슨"


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp949"])
def test_a_file_saved_on_windows_reads_the_same(tmp_path, encoding):
    write_lesson(tmp_path, "a.yaml", small_lesson())
    path = tmp_path / "lessons" / "a.yaml"
    plain = load_library(tmp_path).lessons[BUNDLED:]
    path.write_bytes(path.read_text(encoding="utf-8").replace("\n", "\r\n").encode(encoding))
    assert load_library(tmp_path).lessons[BUNDLED:] == plain != []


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
        (small_lesson(insight=None), "insight"),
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
    own = [(library.number(lesson), lesson.id) for lesson in library.lessons[BUNDLED:]]
    assert own == [(BUNDLED + 2, "sound")]
    for lang in LANGUAGES:
        assert "1-broken.yaml" in library.problems[0].message(lang)
    assert named in library.problems[0].message("en")


def test_two_files_cannot_be_the_same_lesson(tmp_path):
    write_lesson(tmp_path, "1-a.yaml", small_lesson())
    write_lesson(tmp_path, "2-a.yaml", small_lesson())
    library = load_library(tmp_path)
    assert len(library.lessons) == BUNDLED + 1
    assert "2-a.yaml" in str(library.problems[0])


def test_an_excerpt_is_the_file_s_own_lines():
    found = excerpt("haru/service/desk.py:Desk.decide")
    lines = (Path(__file__).parents[2] / found.path).read_text(encoding="utf-8").splitlines()
    assert re.match(r"\s+def decide\(", lines[found.line - 1])
    assert "ledger.not_pending" in found.text
    assert "def undo" not in found.text


@pytest.mark.parametrize("guide", ["teaching.md", "teaching.ko.md"])
def test_the_timetable_gives_each_lesson_its_minutes(guide):
    lessons, text = (
        load_library(bundled("data")).lessons,
        (Path(__file__).parents[2] / "docs" / guide).read_text("utf-8"),
    )
    slots = re.findall(r"^\| (\d+)–(\d+) \| \d+ \| (?:Lessons?|레슨) (\d+(?:(?:,| and) \d+)*)", text, re.M)
    assert len(slots) == 6
    for start, end, numbers in slots:
        assert sum(lessons[int(n) - 1].minutes for n in re.findall(r"\d+", numbers)) < int(end) - int(start)
