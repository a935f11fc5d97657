"""When the model's service fails: wait where waiting helps, and otherwise say what to do."""

from collections.abc import Callable
from typing import Literal, TypeVar

from haru.models.pacing import LONGEST_WAIT, pause
from haru.wording import HaruError

T = TypeVar("T")

RETRIES = 3


class ModelFailure(HaruError):
    """The model gave no usable reply. The message says why and what to do, and never holds a key."""


class PassingFailure(ModelFailure):
    """A failure that may be over in a moment."""

    def __init__(
        self,
        key: str,
        /,
        *,
        cause: Literal["rate_limit", "unavailable"],
        retry_after: float | None = None,
        **values: object,
    ) -> None:
        super().__init__(key, **values)
        self.cause = cause
        self.retry_after = retry_after

    def seconds_before(self, retry: int) -> float:
        """As long as the service asked for, or else twice as long each time."""
        if self.retry_after is not None:
            return self.retry_after
        return float((10 if self.cause == "rate_limit" else 1) * 2**retry)


def call_patiently(call: Callable[[], T]) -> T:
    """Make one model call. Wait and retry as the service asks; otherwise its `ModelFailure` is raised."""
    for retry in range(RETRIES):
        try:
            return call()
        except PassingFailure as failure:
            seconds = failure.seconds_before(retry)
            if seconds > LONGEST_WAIT:
                raise
            pause(seconds, failure.cause)
    return call()
