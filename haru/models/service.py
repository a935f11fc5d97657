"""A model's service. Every request goes through `Service.send`, which paces it and explains its failure."""

import ipaddress
import re
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import TypeVar
from urllib.parse import urlsplit

from haru.models.diagnosis import diagnose
from haru.models.failures import ModelFailure
from haru.models.pacing import limiter_for, pause

T = TypeVar("T")

_FITS_A_HEADER = re.compile(r"[!-~]*")


@dataclass(frozen=True)
class Service:
    address: str = field(repr=False)  # may hold a proxy's password
    key: str = field(repr=False)
    key_setting: str  # the settings to name when the key or the model is wrong
    model: str
    model_setting: str
    timeout: float
    requests_per_minute: float | None

    @property
    def is_local(self) -> bool:
        """Whether the service runs on this machine, where a proxy could not reach it."""
        host = urlsplit(self.address).hostname or ""
        try:
            number = ipaddress.ip_address(host)
        except ValueError:
            return host.rstrip(".").rpartition(".")[2] == "localhost"
        return number.is_loopback or number.is_unspecified

    def send(self, request: Callable[[], T]) -> T:
        """Make the request once, when its turn has come. Whatever goes wrong is a `ModelFailure`."""
        if not _FITS_A_HEADER.fullmatch(self.key):
            raise ModelFailure("models.failure.placeholder_key", key_setting=self.key_setting)
        self._wait_for_turn()
        try:
            return request()
        except Exception as error:
            failure = diagnose(
                error,
                secret=self.key,
                host=urlsplit(self.address).netloc.rpartition("@")[2],
                key_setting=self.key_setting,
                model=self.model,
                model_setting=self.model_setting,
                timeout=self.timeout,
            )
        # Raised out here so that the client's error, which may quote the key, is not chained to it.
        raise failure

    def _wait_for_turn(self) -> None:
        if not self.requests_per_minute:
            return
        seconds = limiter_for(self.address, self.key, self.requests_per_minute).reserve()
        if seconds is None:
            raise ModelFailure("models.failure.queue_full", per_minute=self.requests_per_minute)
        if seconds:
            pause(seconds, "pacing")
