"""Streamlit's own runtime, in a process of its own, with its event loop held up as on a busy server."""

import asyncio
import multiprocessing
import threading
from concurrent.futures import ProcessPoolExecutor
from types import SimpleNamespace

from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ClientState_pb2 import ClientState
from streamlit.runtime import Runtime, RuntimeConfig
from streamlit.runtime.app_session import AppSession
from streamlit.runtime.memory_media_file_storage import MemoryMediaFileStorage
from streamlit.runtime.memory_uploaded_file_manager import MemoryUploadedFileManager

from haru.patches import MOST_AT_ONCE, drop_harmful_polls

PAGE = """
import streamlit as st
st.fragment(run_every=1)(lambda: None)()
st.session_state.draws = st.session_state.get("draws", 0) + 1
st.text(f"draw {st.session_state.draws}")
"""


class Browser(asyncio.Queue):
    client_context = None
    write_forward_msg = asyncio.Queue.put_nowait

    async def one_run(self):
        async with asyncio.timeout(120):
            messages = [await self.get()]
            while not messages[-1].HasField("script_finished"):
                messages.append(await self.get())
        return messages


async def draw_with_a_late_poll(script):
    drop_harmful_polls()
    runtime = Runtime(RuntimeConfig(script, MemoryMediaFileStorage("/m"), MemoryUploadedFileManager("/u")))
    await runtime.start()
    session = runtime.connect_session(browser := Browser(), {})
    runtime.handle_backmsg(session, BackMsg(rerun_script={}))
    fragment_id = max(message.auto_rerun.fragment_id for message in await browser.one_run())

    runtime.handle_backmsg(session, BackMsg(rerun_script={}))
    for thread in threading.enumerate():
        if thread.name.startswith("ScriptRunner"):
            thread.join()
    runtime.handle_backmsg(session, BackMsg(rerun_script={"fragment_id": fragment_id, "is_auto_rerun": True}))
    return [message.delta.new_element.text.body for message in await browser.one_run()]


def run(script):
    return asyncio.run(draw_with_a_late_poll(script))


def test_a_poll_that_comes_as_a_script_ends_does_not_cost_the_page(tmp_path):
    (script := tmp_path / "page.py").write_text(PAGE, encoding="utf-8")
    with ProcessPoolExecutor(1, multiprocessing.get_context("spawn")) as pool:
        assert "draw 2" in pool.submit(run, str(script)).result()


def test_polls_that_pile_up_are_dropped_but_clicks_never_are(monkeypatch):
    answered, poll, click = [], ClientState(is_auto_rerun=True), ClientState()
    monkeypatch.setattr(AppSession, "_create_scriptrunner", lambda session, state: answered.append(state))
    drop_harmful_polls.__wrapped__()

    async def two_rounds():
        for state in [poll] * 20 + [click]:
            AppSession._create_scriptrunner(SimpleNamespace(_scriptrunner=None), state)
        await asyncio.sleep(0)
        AppSession._create_scriptrunner(SimpleNamespace(_scriptrunner=None), poll)

    asyncio.run(two_rounds())
    assert answered == [poll] * MOST_AT_ONCE + [click, poll]
