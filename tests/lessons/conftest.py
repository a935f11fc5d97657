import shutil
import uuid

import pytest
import yaml

from haru.lessons.library import load_library
from haru.lessons.player import Player
from haru.lessons.stage import lesson_shop
from haru.settings import Settings, bundled
from haru.wiring import Haru


@pytest.fixture(scope="package")
def shop(tmp_path_factory):
    """One for all the tests, so that the index is built once. Each test has a student of its own."""
    return lesson_shop(Haru(Settings(home=tmp_path_factory.mktemp("lessons"))), bundled("data"))


@pytest.fixture(scope="package")
def library():
    return load_library(bundled("data"))


@pytest.fixture
def player_of(shop, library):
    student = shop.ledger.workspace(uuid.uuid4().hex, "personal")
    return lambda lesson_id, **more: Player(shop, student, library.named(lesson_id), **more)


def small_lesson(**changes):
    """A lesson of one step, as the data of its file."""
    step = {
        "id": "address",
        "title": "배송지",
        "explain": "배송지를 바꿉니다.",
        "insight": "코드가 판정합니다.",
        "do": [
            {
                "tool": "change_shipping_address",
                "args": {"order_id": "HR20260726004", "new_address": "서울 중구 세종대로 110"},
            }
        ],
        "expect": {"actions": [{"type": "배송지변경"}]},
    }
    return {"title": "작은 레슨", "goal": "목표", "takeaway": "요점", "steps": [step | changes]}


def write_lesson(data, name, content):
    (data / "lessons").mkdir(parents=True, exist_ok=True)
    text = content if isinstance(content, str) else yaml.safe_dump(content, allow_unicode=True)
    (data / "lessons" / name).write_text(text, encoding="utf-8")


@pytest.fixture
def own_data(tmp_path, monkeypatch):
    """An instructor's copy of the shop, with no lessons yet."""
    data = shutil.copytree(bundled("data"), tmp_path / "data", ignore=shutil.ignore_patterns("lessons"))
    monkeypatch.setenv("HARU_DATA", str(data))
    return data
