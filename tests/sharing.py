"""How the tests are shared out among the workers, so that they all end together."""

from xdist.scheduler import LoadFileScheduling

# These begin, longest first. A folder here stays with one worker, since its tests share a server.
FIRST = ("tests/browser/", "tests/workbench/", "tests/lessons/", "tests/models/", "tests/lab/test_bundled.py")


def share_of(test_id):
    return next((part for part in FIRST if test_id.startswith(part)), test_id.partition("::")[0])


class Scheduler(LoadFileScheduling):
    def _split_scope(self, nodeid):
        return share_of(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return Scheduler(config, log) if config.getoption("dist") == "loadfile" else None


def pytest_collection_modifyitems(items):
    places = {part: place for place, part in enumerate(FIRST)}
    items.sort(key=lambda item: places.get(share_of(item.nodeid), len(FIRST)))
