"""Settings, from the environment, `.env` and Streamlit's secrets, in that order of precedence."""

import io
import os
import re
import tomllib
from datetime import date
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from dotenv import dotenv_values
from pydantic import (
    AfterValidator,
    AliasChoices,
    AnyHttpUrl,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    SecretStr,
    ValidationError,
    model_validator,
)

from haru.wording import HaruError

ModelKind = Literal["gemini", "offline", "openai"]
Mode = Literal["course", "lean"]


def bundled(name: str) -> Path:
    """`Home.py`, `pages` or `data`: inside the package when installed, beside it in a checkout."""
    package = Path(__file__).parent
    installed = package / "bundle"
    return (installed if installed.is_dir() else package.parent) / name


def _http_url(url: str) -> str:
    AnyHttpUrl(url)
    return url.rstrip("/")


def _folder(path: Path) -> Path:
    if re.search(r"[\0-\x1f]", str(path)):  # "C:\new" in double quotes holds a newline
        raise ValueError("write the path without double quotes")
    try:
        return path.expanduser().resolve()
    except RuntimeError as error:
        raise ValueError(error) from None


def _day(value: object) -> object:
    """Left to itself, pydantic takes a bare number for seconds since 1970."""
    return date.fromisoformat(value) if isinstance(value, str) else value


Url = Annotated[str, AfterValidator(_http_url)]
Folder = Annotated[Path, AfterValidator(_folder)]
_lower = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, populate_by_name=True, validate_default=True, allow_inf_nan=False)

    google_api_key: SecretStr | None = Field(
        default=None, validation_alias=AliasChoices("GOOGLE_API_KEY", "GEMINI_API_KEY")
    )
    gemini_model: str = Field(default="gemini-3.8-flash", alias="GEMINI_MODEL")
    embedding_model: str = Field(default="gemini-embedding-2", alias="EMBEDDING_MODEL")
    gemini_base_url: Url | None = Field(default=None, alias="HARU_GEMINI_BASE_URL")
    openai_base_url: Url | None = Field(default=None, alias="HARU_OPENAI_BASE_URL")
    openai_model: str | None = Field(default=None, alias="HARU_OPENAI_MODEL")
    openai_api_key: SecretStr | None = Field(default=None, alias="HARU_OPENAI_API_KEY")
    model: Annotated[ModelKind | None, _lower] = Field(default=None, alias="HARU_MODEL")
    mode: Annotated[Mode, _lower] = Field(default="course", alias="HARU_MODE")
    max_calls: int = Field(default=24, ge=1, le=100, alias="HARU_MAX_CALLS")
    timeout: float = Field(default=60, gt=0, alias="HARU_TIMEOUT")
    requests_per_minute: float | None = Field(default=None, gt=0, alias="HARU_REQUESTS_PER_MINUTE")
    # Dollars per million tokens.
    price_input: float | None = Field(default=None, ge=0, alias="HARU_PRICE_INPUT")
    price_output: float | None = Field(default=None, ge=0, alias="HARU_PRICE_OUTPUT")
    home: Folder = Field(default=Path("memory_store"), alias="HARU_HOME")
    data: Folder = Field(default=bundled("data"), alias="HARU_DATA")
    today: Annotated[date, BeforeValidator(_day)] = Field(default=date(2026, 7, 27), alias="HARU_TODAY")
    database_url: SecretStr | None = Field(default=None, alias="HARU_DATABASE_URL")
    chroma_url: Url | None = Field(default=None, alias="HARU_CHROMA_URL")

    @property
    def model_kind(self) -> ModelKind:
        """The model that was asked for, or else the one that the other settings make possible."""
        if self.model:
            return self.model
        if self.openai_base_url:
            return "openai"
        return "gemini" if self.google_api_key else "offline"

    @model_validator(mode="after")
    def _server_is_fully_named(self) -> Self:
        if self.model_kind == "openai" and not (self.openai_base_url and self.openai_model):
            raise HaruError("files.setting.openai")
        return self


def load_settings() -> Settings:
    """Read the settings. A blank value counts as not set."""
    found: dict[str, Any] = {}
    for source in (_secrets(Path.home()), _secrets(Path.cwd()), _dotenv(), dict(os.environ)):
        given = {name: str(value).strip() for name, value in source.items() if value is not None}
        found |= {name: value for name, value in given.items() if value and name.isupper()}
    try:
        return Settings.model_validate(found)
    except ValidationError as error:
        problem = error.errors()[0]
        name = str(problem["loc"][0])
        cause = problem["msg"].removeprefix("Value error, ")
        raise HaruError("files.setting.invalid", name=name, value=found[name], cause=cause) from None


def _dotenv() -> dict[str, Any]:
    # Chroma reads this file as UTF-8 when it is imported, so no other encoding can be allowed.
    return dict(dotenv_values(stream=io.StringIO(_read(Path(".env")))))


def _secrets(folder: Path) -> dict[str, Any]:
    path = folder / ".streamlit" / "secrets.toml"
    try:
        return tomllib.loads(_read(path))
    except tomllib.TOMLDecodeError as error:
        raise HaruError("files.unreadable", path=path, cause=error) from None


def _read(path: Path) -> str:
    try:
        return path.read_text(encoding="utf-8-sig") if path.is_file() else ""
    except UnicodeDecodeError:
        raise HaruError("files.setting.encoding", path=path) from None
    except OSError as error:
        raise HaruError("files.unreadable", path=path, cause=error.strerror) from error
