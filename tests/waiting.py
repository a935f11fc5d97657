"""The one way that a test polls."""

import time

import pytest


def wait_until(condition, seconds=120):
    deadline = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > deadline:
            pytest.fail(f"still waiting after {seconds} seconds")
        time.sleep(0.02)
