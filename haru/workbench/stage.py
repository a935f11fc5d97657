"""Sets this process up for a student's code: its settings, who answers its model calls, and its index."""

import os
import subprocess
import sys
from collections.abc import Callable
from pathlib import Path

from dotenv import dotenv_values
from langchain_core.embeddings import Embeddings
from pydantic import SecretStr

from haru.models.choice import ModelName, choose_model, name_model
from haru.settings import Settings, load_settings
from haru.wording import HaruError
from haru.workbench import index
from haru.workbench.embeddings import FolderEmbeddings
from haru.workbench.loopback import Loopback

_KEYS = ("GOOGLE_API_KEY", "GEMINI_API_KEY")
_REROUTES = ("GOOGLE_GENAI_USE_VERTEXAI", "LANGCHAIN_GOOGLE_USE_INTERACTIONS_API", "LANGSMITH_GATEWAY")


def root_of(script: Path) -> Path:
    """The folder with the book's `config.py`: the script's own, or the one above."""
    return next((folder for folder in script.parents[:2] if (folder / "config.py").is_file()), script.parent)


def settings_for(root: Path) -> Settings:
    """Haru's settings, but for the key and the models, which the book keeps in the folder's `.env`."""
    try:
        own = dotenv_values(root / ".env", encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise HaruError("files.setting.encoding", path=root / ".env") from None
    for name in (*_KEYS, "GEMINI_MODEL", "EMBEDDING_MODEL"):
        if (value := (own.get(name) or "").strip()) and not os.environ.get(name):
            os.environ[name] = value
    return load_settings()


def set_stage(settings: Settings, root: Path, tell: Callable[[HaruError], None]) -> ModelName:
    """Returns who answers the stock Gemini classes. `tell` is given what the user should hear of."""
    model = name_model(settings)
    if model.kind == "gemini" and not settings.google_api_key:
        raise HaruError("models.failure.no_key")
    _export(settings)
    if model.kind != "gemini":
        _answer_here(settings, model)
    elif settings.gemini_base_url:
        os.environ["GOOGLE_GEMINI_BASE_URL"] = settings.gemini_base_url
    elif os.environ.get("GOOGLE_GEMINI_BASE_URL"):
        model = ModelName(model.kind, model.name, custom_endpoint=True)
    _match_index(settings, root, tell)
    return model


def _export(settings: Settings) -> None:
    """So that `haru.course` and `config.py` find the same settings from any working folder."""
    for name, field in Settings.model_fields.items():
        value = getattr(settings, name)
        if value is not None and (name in settings.model_fields_set or name == "home"):
            text = value.get_secret_value() if isinstance(value, SecretStr) else str(value)
            os.environ[field.alias or _KEYS[0]] = text
    os.environ["HARU_MODEL"] = settings.model_kind
    os.environ.setdefault("ANONYMIZED_TELEMETRY", "False")  # Chroma's


def _answer_here(settings: Settings, model: ModelName) -> None:
    server = Loopback(
        "haru-offline-model" if model.kind == "offline" else model.name,
        lambda: choose_model(settings).chat,
        lambda: FolderEmbeddings([index.passage(chunk) for chunk in index.policy_chunks(settings)]),
    )
    for name in (*_REROUTES, *_KEYS):
        os.environ.pop(name, None)
    os.environ.update(GOOGLE_GEMINI_BASE_URL=server.url, GOOGLE_API_KEY=server.key)
    direct = os.environ.get("no_proxy") or os.environ.get("NO_PROXY")
    if direct != "*":
        os.environ.update(
            dict.fromkeys(("NO_PROXY", "no_proxy"), f"{direct},127.0.0.1" if direct else "127.0.0.1")
        )


def _match_index(settings: Settings, root: Path, tell: Callable[[HaruError], None]) -> None:
    """Vectors of one embedder mean nothing to another."""
    store = root / "chroma_db"
    if (has := index.embedder_of(store)) is None:
        return
    with_key = settings.model_kind == "gemini"
    name = _embedding_model(root, settings) if with_key else FolderEmbeddings.name()
    if name == has:
        return
    try:
        count = index.embed_again(store, name, lambda: _stock(name) if with_key else FolderEmbeddings([]))
    except Exception as error:
        cause = str(error).replace(os.environ[_KEYS[0]], "…")
        failure = HaruError("workbench.index.failed", embedder=name, cause=cause)
        if not (with_key and has.startswith("offline")):
            raise failure from None
        tell(failure)  # the sizes differ, so a search fails aloud, and a script that makes none can run
    else:
        if count:
            tell(HaruError("workbench.index.again", count=count, embedder=name))


def _embedding_model(root: Path, settings: Settings) -> str:
    """As the folder's `config.py` has it. Another process reads it, so that the script's import runs it."""
    code = "import config; print(); print(config.EMBEDDING_MODEL)"
    asked = subprocess.run(
        [sys.executable, "-c", code], cwd=root, stdin=subprocess.DEVNULL, capture_output=True, timeout=60
    )
    lines = asked.stdout.decode(errors="replace").split()
    return lines[-1] if asked.returncode == 0 and lines else settings.embedding_model


def _stock(model: str) -> Embeddings:
    """With the defaults that the book's code searches with."""
    from langchain_google_genai import GoogleGenerativeAIEmbeddings

    return GoogleGenerativeAIEmbeddings(model=model)
