"""Settings, from the environment, `.env` and Streamlit's secrets, in that order of precedence."""

import os
import re
import tomllib
from collections.abc import Mapping
from datetime import date
from difflib import get_close_matches
from functools import lru_cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self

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
from pydantic_settings import (
    BaseSettings,
    EnvSettingsSource,
    InitSettingsSource,
    PydanticBaseSettingsSource,
    SettingsConfigDict,
)

from haru.files.dates import read_moment
from haru.wording import HaruError

ModelKind = Literal["gemini", "offline", "openai"]
_KEY_NAMES = ("GOOGLE_API_KEY", "GEMINI_API_KEY")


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
    return read_moment(value).date() if isinstance(value, str) else value


Url = Annotated[str, AfterValidator(_http_url)]
Folder = Annotated[Path, AfterValidator(_folder)]
_lower = BeforeValidator(lambda value: value.lower() if isinstance(value, str) else value)


class Settings(BaseModel):
    model_config = ConfigDict(frozen=True, validate_by_name=True, validate_default=True, allow_inf_nan=False)

    google_api_key: SecretStr | None = Field(default=None, validation_alias=AliasChoices(*_KEY_NAMES))
    gemini_model: str = Field(default="gemini-3.8-flash", alias="GEMINI_MODEL")
    embedding_model: str = Field(default="gemini-embedding-2", alias="EMBEDDING_MODEL")
    gemini_base_url: Url | None = Field(default=None, alias="HARU_GEMINI_BASE_URL")
    openai_base_url: Url | None = Field(default=None, alias="HARU_OPENAI_BASE_URL")
    openai_model: str | None = Field(default=None, alias="HARU_OPENAI_MODEL")
    openai_api_key: SecretStr | None = Field(default=None, alias="HARU_OPENAI_API_KEY")
    model: Annotated[ModelKind | None, _lower] = Field(default=None, alias="HARU_MODEL")
    mode: Annotated[str, _lower] = Field(default="course", alias="HARU_MODE")  # a pattern's key
    team: Folder | None = Field(default=None, alias="HARU_TEAM")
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


class _FromSources(Settings, BaseSettings):
    """`Settings(...)` holds just what it is given. This subclass looks the values up."""

    # Not by field name, or the system's HOME would be taken for HARU_HOME.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", extra="ignore", validate_by_name=False
    )

    @classmethod
    def settings_customise_sources(
        cls,
        settings_cls: type[BaseSettings],
        init_settings: PydanticBaseSettingsSource,
        env_settings: PydanticBaseSettingsSource,
        dotenv_settings: PydanticBaseSettingsSource,
        file_secret_settings: PydanticBaseSettingsSource,
    ) -> tuple[PydanticBaseSettingsSource, ...]:
        assert isinstance(env_settings, EnvSettingsSource) and isinstance(dotenv_settings, EnvSettingsSource)
        secrets = [_given(_secrets(path), ours_alone=True) for path in _secret_files()]
        # Streamlit copies its secrets into the environment, where they would come before `.env`.
        copied = {(name.lower(), value) for found in secrets for name, value in found.items()}
        env_settings.env_vars = dict(_given(env_settings.env_vars, ours_alone=False).items() - copied)
        dotenv_settings.env_vars = _given(dotenv_settings.env_vars, ours_alone=True)
        return env_settings, dotenv_settings, *(InitSettingsSource(settings_cls, found) for found in secrets)


NAMES = (*(field.alias for field in Settings.model_fields.values() if field.alias), *_KEY_NAMES)


def load_settings() -> Settings:
    """Every page asks, so they are worked out again only when one of their sources has changed."""
    files = (Path.cwd() / ".env", *_secret_files())
    return _load(tuple(os.environ.items()), tuple((path, _content(path)) for path in files))


def _content(path: Path) -> bytes | int | None:
    try:
        return path.read_bytes()
    except OSError as error:
        return error.errno


@lru_cache(maxsize=1)
def _load(*sources: object) -> Settings:
    try:
        return _FromSources()
    except ValidationError as error:
        problem = error.errors()[0]
        name, cause = str(problem["loc"][0]).upper(), problem["msg"].removeprefix("Value error, ")
        raise HaruError("files.setting.invalid", name=name, value=problem["input"], cause=cause) from None
    except UnicodeDecodeError:  # Chroma reads .env as UTF-8 when it is imported, so no other can be allowed
        raise HaruError("files.setting.encoding", path=".env") from None
    except OSError as error:
        raise HaruError("files.unreadable", path=".env", cause=error.strerror) from error


def _given(values: Mapping[str, object], ours_alone: bool) -> dict[str, str]:
    """The values that are not blank. A misspelt name is refused, as it would silently do nothing.

    Other programs put names in the environment too, so there only a near miss counts as misspelt.
    """
    given = {
        name: text for name, value in values.items() if value is not None and (text := str(value).strip())
    }
    for name in map(str.upper, given):
        if name.startswith("HARU") and name not in NAMES and not name.startswith("HARU_TEST_"):
            if meant := get_close_matches(name, NAMES, n=1, cutoff=0.75):
                raise HaruError("files.setting.misspelt", name=name, meant=meant[0])
            if ours_alone:
                raise HaruError("files.setting.unknown", name=name)
    return given


def _secret_files() -> list[Path]:
    return [folder / ".streamlit" / "secrets.toml" for folder in (Path.cwd(), Path.home())]


def _secrets(path: Path) -> dict[str, Any]:
    """Streamlit's secrets. Its tables belong to other programs."""
    try:
        found = tomllib.loads(path.read_text(encoding="utf-8-sig")) if path.is_file() else {}
    except UnicodeDecodeError:
        raise HaruError("files.setting.encoding", path=path) from None
    except (OSError, tomllib.TOMLDecodeError) as error:
        raise HaruError("files.unreadable", path=path, cause=error) from None
    return {name: value for name, value in found.items() if not isinstance(value, dict)}
