"""Offline builds that private copies have in common: equal chunks are embedded once, and opened once.

common/<key>/                a shelf with the one build of those chunks
own/<name>/current.json      names the key; a build that no copy names is deleted
"""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path

from haru.policy.builds import Shelf
from haru.policy.chunks import Chunk
from haru.policy.disk import is_being_written, writing
from haru.wording import HaruError


@dataclass(frozen=True)
class Common:
    folder: Path  # that holds `common` and `own`
    url: str | None

    def shelf(self, key: str) -> Shelf:
        return Shelf(self.folder / "common" / key, self.url)

    @contextmanager
    def holding(self, chunks: list[Chunk]) -> Iterator[Shelf]:
        """The shelf for these chunks, which nobody else fills or deletes meanwhile."""
        shelf = self.shelf(hashlib.sha256(repr((chunks, self.url)).encode()).hexdigest()[:16])
        with writing(shelf.lock):
            yield shelf

    def clean_up(self) -> bool:
        """False if something has to stay until the next time."""
        done, named = True, self._named()
        for folder in list(self.folder.glob("common/*")):
            shelf = self.shelf(folder.name)
            if folder.name in named or is_being_written(shelf.lock):
                continue
            with writing(shelf.lock, then_remove=True):
                if folder.name not in self._named():
                    shelf.withdraw()
                    done &= shelf.clean_up(keep=set())
        return done

    def _named(self) -> set[str]:
        keys = set()
        for folder in self.folder.glob("own/*"):
            with suppress(HaruError):
                if (build := Shelf(folder, self.url).current()) and build.common:
                    keys.add(build.common)
        return keys
