"""A rebuild in the background, which no click or reload can cut short."""

import logging
from contextlib import suppress
from dataclasses import dataclass, field

from haru.jobs import Priority, pool
from haru.policy.builds import Build
from haru.policy.chunks import Splitting
from haru.policy.embedders import OFFLINE, RemoteEmbedder
from haru.policy.index import PolicyIndex
from haru.policy.scoring import Question, Score, score
from haru.wording import HaruError


@dataclass
class RebuildJob:
    """It also scores the index before and after, where that costs no call to a service."""

    index: PolicyIndex
    splitting: Splitting
    remote: RemoteEmbedder | None
    questions: list[Question]
    share: float = 0
    running: bool = True
    failure: HaruError | None = None
    scores: dict[Build, Score] = field(default_factory=dict)

    def start(self, owner: str) -> None:
        pool.submit(self._run, owner, Priority.BATCH, waits=self.remote is not None)

    def _run(self) -> None:
        try:
            self._score()
            self.index.rebuild(self.splitting, self.remote, self._advance)
            self._score()
        except HaruError as error:
            self.failure = error
        except Exception as error:
            logging.getLogger("haru").exception("A rebuild failed")
            self.failure = HaruError("policy.index.not_built", cause=type(error).__name__)
        finally:
            self.running = False

    def _advance(self, share: float) -> None:
        self.share = share

    def _score(self) -> None:
        with suppress(HaruError):  # a damaged index has no score, and is about to be replaced
            build = self.index.status().build
            if build and build.embedder == OFFLINE and self.questions:
                self.scores[build] = score(self.index, self.questions)
