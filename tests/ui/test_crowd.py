import threading
import time
from concurrent.futures import Future, ThreadPoolExecutor
from types import SimpleNamespace

import pytest
from streamlit import config

from haru import patches
from haru.ui import crowd


def test_results_are_drawn_a_few_at_a_time_and_a_bystander_does_not_queue(monkeypatch):
    monkeypatch.setattr(crowd, "PATIENCE", 60)
    drawing, full, go_on = [], threading.Barrier(crowd.AT_ONCE + 1), threading.Event()

    def click(_):
        crowd.draw_in_turn()
        with crowd.when_its_turn():
            drawing.append(1)
            if not go_on.is_set():
                full.wait(60)
                go_on.wait(60)

    with ThreadPoolExecutor(6) as threads:
        clicks = threads.map(click, range(6))
        full.wait(60)
        with crowd.when_its_turn():
            time.sleep(0.05)
            at_once = len(drawing)
        go_on.set()
        list(clicks)
    assert (at_once, len(drawing)) == (crowd.AT_ONCE, 6)


@pytest.mark.parametrize(("is_student", "offline"), [(True, True), (True, False), (False, True)])
def test_only_a_students_offline_run_is_waited_out_and_they_are_told(monkeypatch, is_student, offline):
    job = Future()
    monkeypatch.setattr(crowd, "_thread", threading.local())
    monkeypatch.setattr(crowd, "NOTICED", 0)
    monkeypatch.setattr(
        crowd.st, "toast", lambda *_, **__: threading.Timer(0.01, job.set_result, [None]).start()
    )
    crowd.await_run(SimpleNamespace(is_student=is_student, say=str), job, 0, offline)
    assert job.done() == (is_student and offline)


def test_an_option_is_read_without_streamlits_lock(monkeypatch):
    monkeypatch.setattr(config, "get_option", config.get_option)
    size = config.get_option("global.minCachedMessageSize")
    patches.read_options_freely.__wrapped__()
    monkeypatch.setattr(config, "_config_lock", None)  # fails if it is gone
    assert config.get_option("global.minCachedMessageSize") == size
