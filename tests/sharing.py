"""How the tests are shared out among the workers, so that they all end together."""

from xdist.scheduler import LoadFileScheduling

# These begin, longest first. Each share stays with one worker; any other file is a share of its own.
SHARES = {
    "one server": ("tests/browser/",),
    "one parent to fork from": (
        "tests/browser/test_class_mode.py",
        "tests/ledger/test_concurrency.py",
        "tests/ledger/test_nothing_lost.py",
        "tests/policy/test_processes.py",
        "tests/workbench/",
    ),
    "one shop for the lessons": ("tests/lessons/",),
    "one stand-in": ("tests/models/",),
    "the scenarios": ("tests/lab/test_bundled.py",),
}


def share_of(test_id):
    named = [name for name, starts in SHARES.items() if test_id.startswith(starts)]
    return named[-1] if named else test_id.partition("::")[0]


class Scheduler(LoadFileScheduling):
    def _split_scope(self, nodeid):
        return share_of(nodeid)


def pytest_xdist_make_scheduler(config, log):
    return Scheduler(config, log) if config.getoption("dist") == "loadfile" else None


def pytest_collection_modifyitems(items):
    places = {name: place for place, name in enumerate(SHARES)}
    items.sort(key=lambda item: places.get(share_of(item.nodeid), len(SHARES)))
