"""The smallest parts of a lesson file."""

from typing import Annotated, Any, Self

from pydantic import BaseModel, ConfigDict, StringConstraints, model_validator

from haru.wording import HaruError, Lang

Id = Annotated[str, StringConstraints(pattern=r"^[a-z0-9][a-z0-9_-]*$", max_length=40)]


class Part(BaseModel):
    """A misspelt field is an error, not something to pass over."""

    model_config = ConfigDict(
        frozen=True, extra="forbid", str_strip_whitespace=True, coerce_numbers_to_str=True
    )


class Text(Part):
    """Words in both languages. One language, or a plain string, serves for both."""

    ko: str = ""
    en: str = ""

    def __call__(self, lang: Lang) -> str:
        return (self.ko or self.en) if lang == "ko" else (self.en or self.ko)

    @model_validator(mode="before")
    @classmethod
    def _from_a_plain_string(cls, value: Any) -> Any:
        return {"ko": value} if isinstance(value, str | int | float) else value

    @model_validator(mode="after")
    def _says_something(self) -> Self:
        if not (self.ko or self.en):
            raise fault_in_file("empty")
        return self


def fault_in_file(key: str, **values: object) -> ValueError:
    """For validators: pydantic adds the field's place to a ValueError, and the cause keeps both languages."""
    return ValueError(HaruError(f"lessons.file.{key}", **values))
