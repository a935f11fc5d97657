"""Fails the test during which a page, fragment, callback or download raised something unexpected.

A visitor sees only a polite sentence then, but the cause is logged: in this process under AppTest, or in a
server's log file. Both are read after every test.
"""

import io
import logging
import re

import pytest
from streamlit import config

_CRASH = re.compile(
    "A page failed|Uncaught app execution|Uncaught exception in parallel fragment|Script compilation error"
    "|Error executing deferred callable"
)
_LOGGERS = (
    "haru.ui",
    "streamlit.error_util",
    "streamlit.runtime.fragment",
    "streamlit.runtime.scriptrunner.script_runner",
)
_here = logging.StreamHandler(io.StringIO())
_read_up_to = {}  # by log file


def watch(log):
    """Follow a server's log, which has just been begun."""
    _read_up_to[log] = 0


def take():
    """The crashes logged since the last look. A test that causes one on purpose takes it itself."""
    texts = [_here.setStream(io.StringIO()).getvalue()]
    for log, start in list(_read_up_to.items()):
        new = log.read_bytes()[start:] if log.exists() else b""
        _read_up_to[log] += len(new)
        texts.append(new.decode(errors="replace"))
    return [text[found.start() :] for text in texts if (found := _CRASH.search(text))]


def pytest_configure():
    config.set_option("logger.enableRich", False)  # or Streamlit prints a crash instead of logging it
    for name in _LOGGERS:
        logging.getLogger(name).addHandler(_here)


@pytest.hookimpl(wrapper=True)
def pytest_runtest_call():
    try:
        return (yield)
    finally:
        if crashes := take():
            pytest.fail("\n".join(crashes), pytrace=False)
