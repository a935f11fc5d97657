import re
from datetime import date
from pathlib import Path

import pytest
from dotenv import dotenv_values

from haru.cli import main
from haru.settings import Settings, bundled, load_settings
from haru.wording import HaruError

NAMES = {field.alias or field.validation_alias.choices[0] for field in Settings.model_fields.values()}


@pytest.fixture(autouse=True)
def nothing_set(monkeypatch, tmp_path):
    monkeypatch.delenv("HARU_HOME")
    monkeypatch.setattr(Path, "home", lambda: tmp_path / "user")


def write(name, text, encoding="utf-8"):
    Path(name).parent.mkdir(parents=True, exist_ok=True)
    Path(name).write_text(text, encoding=encoding)


def test_the_defaults(tmp_path):
    settings = load_settings()
    assert (settings.model_kind, settings.mode, settings.today) == ("offline", "course", date(2026, 7, 27))
    assert (settings.gemini_model, settings.embedding_model) == ("gemini-3.8-flash", "gemini-embedding-2")
    assert (settings.home, settings.data) == (tmp_path.resolve() / "memory_store", bundled("data").resolve())


def test_the_environment_beats_dotenv_which_beats_streamlits_secrets(monkeypatch):
    write("user/.streamlit/secrets.toml", "HARU_TIMEOUT = 5\nHARU_TODAY = 2026-08-01")
    write(".streamlit/secrets.toml", "HARU_TODAY = 2026-08-02\nHARU_MAX_CALLS = 1")
    write(".env", "HARU_MAX_CALLS=2\nGEMINI_MODEL=from-dotenv")
    monkeypatch.setenv("GEMINI_MODEL", "from-environment")
    found = load_settings()
    assert (found.timeout, found.today.day, found.max_calls, found.gemini_model) == (
        5,
        2,
        2,
        "from-environment",
    )


@pytest.mark.parametrize("name", ["GOOGLE_API_KEY", "GEMINI_API_KEY"])
def test_a_key_chooses_gemini_and_is_never_printed(monkeypatch, name):
    monkeypatch.setenv("GOOGLE_API_KEY", " ")
    monkeypatch.setenv(name, " sesame ")
    settings = load_settings()
    assert (settings.model_kind, settings.google_api_key.get_secret_value()) == ("gemini", "sesame")
    assert "sesame" not in repr(settings)
    monkeypatch.setenv("HARU_MODEL", "Offline")
    assert load_settings().model_kind == "offline"


@pytest.mark.parametrize("day", ["2026/09/14", "2026.9.14", "20260914", "2026년 9월 14일"])
def test_the_practice_date_may_be_written_any_way_that_puts_the_year_first(day):
    write(".env", f"HARU_TODAY={day}")
    assert load_settings().today == date(2026, 9, 14)


def test_a_misspelt_name_is_refused_with_the_one_that_was_meant(monkeypatch):
    monkeypatch.setenv("HARU_PORT", "another program's")
    write(".env", "HARU_TEST_CHROMIUM=here\nOTHER=1\nharu_max_calls=3")
    assert load_settings().max_calls == 3
    write(".env", "HARU_COLOUR=red")
    with pytest.raises(HaruError, match="no setting HARU_COLOUR"):
        load_settings()
    monkeypatch.setenv("HARU_TODYA", "2026-09-14")
    with pytest.raises(HaruError, match=r"HARU_TODYA\. Did you mean HARU_TODAY"):
        load_settings()


def test_dotenv_beats_a_secret_that_streamlit_has_copied_into_the_environment(monkeypatch):
    write(".streamlit/secrets.toml", "HARU_MAX_CALLS = 5")
    monkeypatch.setenv("HARU_MAX_CALLS", "5")
    write(".env", "HARU_MAX_CALLS=2")
    assert load_settings().max_calls == 2


def test_a_blank_value_gives_way_to_the_next_source(monkeypatch):
    write(".streamlit/secrets.toml", 'GEMINI_API_KEY = "from-secrets"\nHARU_MAX_CALLS = 5', "utf-8-sig")
    write(".env", "HARU_MAX_CALLS=\nGOOGLE_API_KEY=from-dotenv")
    monkeypatch.setenv("GOOGLE_API_KEY", " ")
    found = load_settings()
    assert (found.max_calls, found.google_api_key.get_secret_value()) == (5, "from-dotenv")


def test_dotenv_as_notepad_saves_it(tmp_path):
    write(".env", '# 수업용\r\nHARU_MODE = "LEAN"\r\nHARU_HOME=하루 수업\r\n', "utf-8-sig")
    assert (load_settings().mode, load_settings().home) == ("lean", tmp_path.resolve() / "하루 수업")


@pytest.mark.parametrize("encoding", ["cp949", "utf-16"])
def test_dotenv_in_another_encoding_is_named_before_chroma_trips_over_it(encoding):
    write(".env", "# 수업용", encoding)
    with pytest.raises(HaruError, match=r"\.env is not UTF-8"):
        load_settings()


@pytest.mark.parametrize(
    "line",
    [
        "HARU_MODE=fast",
        "HARU_MODEL=gpt",
        "HARU_TODAY=27/07/2026",
        "HARU_TODAY=0",
        "HARU_MAX_CALLS=0",
        "HARU_TIMEOUT=inf",
        "HARU_PRICE_INPUT=-1",
        "HARU_CHROMA_URL=localhost:8000",
        'HARU_HOME="C:\\new"',
        "HARU_OPENAI_BASE_URL=http://localhost/v1",
    ],
)
def test_a_broken_setting_is_named_with_no_traceback(line, capsys):
    write(".env", line)
    assert main(["records", "reset"]) == 2
    assert line.partition("=")[0] in capsys.readouterr().err


def test_the_example_file_and_the_manual_have_every_setting_and_the_true_defaults():
    example = re.sub(r"(?m)^# (?=[A-Z_]+=)", "", bundled(".env.example").read_text(encoding="utf-8"))
    defaults = load_settings()
    write(".env", example)
    assert set(dotenv_values(".env")) == NAMES and load_settings() == defaults
    assert (
        set(re.findall(r"(?m)^\| `([A-Z_]+)`", bundled("docs/settings.md").read_text(encoding="utf-8")))
        >= NAMES
    )
