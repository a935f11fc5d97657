"""Imported once by the process that `tests.processes` forks from. It keeps no ledger, index or socket open.

A fork lacks Kiwi's worker thread, which only joining the lines of a PDF needs: read no PDF in one.
"""

import gc
import os
import tempfile
from importlib import import_module
from pathlib import Path

from haru.jobs import collect_seldom
from haru.settings import Settings
from haru.wiring import Haru
from haru.words import lexicon

LIBRARIES = ("pytest", "langchain_chroma", "langchain_google_genai", "pandas", "streamlit.web.cli")
OURS = ("haru.course", "haru.workbench.script", "haru.workbench.worker", "tests.ledger.workers")


def rehearse():
    """Much is compiled only when a turn first needs it. These do not search: Chroma cannot fork."""
    with tempfile.TemporaryDirectory() as home:
        haru = Haru(Settings(home=Path(home)))
        for message in (
            "콜드브루 배송지를 서울 중구 세종대로 110으로 바꿔 주세요.",
            "Where are my earphones?",
        ):
            haru.new_chat().say(message)
        haru.ledger.database.close()
        assert not Path(home, "policy").exists()


gc.disable()
for name in [name for name in os.environ if name.startswith(("HARU_", "GOOGLE_", "GEMINI_"))]:
    del os.environ[name]  # they are those of the test that happened to fork first
for name in (*LIBRARIES, *OURS):
    import_module(name)
lexicon()
rehearse()
collect_seldom()
gc.enable()
