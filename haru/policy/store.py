"""The shared policy index, and the private copies that workspaces may have."""

import hashlib
import shutil
import time
from pathlib import Path

from haru.policy.builds import Shelf
from haru.policy.common import Common
from haru.policy.disk import turn
from haru.policy.index import PolicyIndex


class PolicyStore:
    """Reads `data/policies`, and writes only under `home/policy`. Making one touches neither."""

    def __init__(self, data: Path, home: Path, chroma_url: str | None = None) -> None:
        self._originals = data.resolve() / "policies"
        self._folder = home.resolve() / "policy"
        self._url = chroma_url
        self._common = Common(self._folder, chroma_url)

    def shared(self) -> PolicyIndex:
        return PolicyIndex(self._originals, Shelf(self._folder / "shared", self._url))

    def own(self, workspace_id: str) -> PolicyIndex:
        """A copy on write: it costs nothing until the workspace edits a document or rebuilds."""
        return PolicyIndex(self._originals, self._own_shelf(workspace_id), self.shared(), self._common)

    def discard(self, workspace_id: str) -> None:
        """Delete the workspace's documents and collections. It then sees the shared ones again."""
        shelf = self._own_shelf(workspace_id)
        if not shelf.folder.exists():
            return
        with turn(shelf.lock):
            self.own(workspace_id).restore()
            emptied = shelf.clean_up(keep=set()) & self._common.clean_up()
            if not emptied:  # let a search that is under way finish
                time.sleep(0.5)
                self._common.clean_up()
            if shelf.clean_up(keep=set()):
                shutil.rmtree(shelf.folder, ignore_errors=True)

    def _own_shelf(self, workspace_id: str) -> Shelf:
        name = hashlib.sha256(workspace_id.encode()).hexdigest()[:16]  # any id makes a safe folder name
        return Shelf(self._folder / "own" / name, self._url)
