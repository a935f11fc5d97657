"""Resetting, removing and expiring. The shared workspace and a lone user's progress are never touched."""

import logging
import time
from collections.abc import Callable

from sqlalchemy import select

from haru.classroom.roster import Roster
from haru.jobs import repeat
from haru.lab.background import forget_batch
from haru.lab.comparison.running import forget_comparison
from haru.ledger.schema import workspaces
from haru.policy import PolicyStore
from haru.wiring import Haru

DAY = 24 * 3600
SCRATCH_DAYS = 1  # since anything was written to it
STUDENT_DAYS = 30  # since they last opened a page
SWEEP_EVERY = 3600  # seconds


def reset_student(haru: Haru, student_id: str) -> None:
    """Back to how they joined. They keep their nickname and their count of calls."""
    _drop_belongings(haru, student_id)
    if workspace := haru.ledger.find(student_id):
        workspace.reset("actions", "tickets", "conversations", "notes")


def remove_student(haru: Haru, student_id: str) -> None:
    _drop_belongings(haru, student_id)
    haru.ledger.drop(student_id)  # their place in the roster goes with it


def sweep(haru: Haru) -> None:
    for workspace_id in haru.ledger.unused("scratch", SCRATCH_DAYS * DAY):
        _drop_scratch(haru, workspace_id)
    for student in Roster(haru.ledger.database).students():
        if time.time() - student.seen_time > STUDENT_DAYS * DAY:
            remove_student(haru, student.id)


def keep_sweeping(current: Callable[[], Haru]) -> None:
    """Sweep in the background, for as long as the server runs."""

    def once() -> None:
        try:
            sweep(current())
        except Exception as error:  # the next round tries again
            logging.getLogger("haru").warning("Expired workspaces were not removed: %s", error)

    repeat(once, SWEEP_EVERY)


def _drop_belongings(haru: Haru, student_id: str) -> None:
    forget_batch(student_id)
    forget_comparison(student_id)
    haru.policies.discard(student_id)
    with haru.ledger.database.reading() as connection:
        owned = connection.scalars(select(workspaces.c.id).filter_by(owner=student_id)).all()
    for workspace_id in owned:
        _drop_scratch(haru, workspace_id)


def _drop_scratch(haru: Haru, workspace_id: str) -> None:
    """The workspace goes last: while it is there, a sweep that was cut short finds its index again."""
    settings = haru.settings
    of_lessons = PolicyStore(settings.data, settings.home / "lessons", settings.chroma_url)
    for store in (haru.policies, of_lessons):
        store.discard(workspace_id)
    haru.ledger.drop(workspace_id)
