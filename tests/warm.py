"""Imported once by the process that `tests.processes` forks from. It opens no ledger, index or socket.

A fork lacks Kiwi's worker thread, which only joining the lines of a PDF needs: read no PDF in one.
"""

import gc
from importlib import import_module

gc.disable()
for name in (
    "pytest",
    "alembic.command",
    "langchain_chroma",
    "langchain_google_genai",
    "pandas",
    "streamlit.web.cli",
    "haru.course",
    "haru.policy.chroma",
    "haru.workbench.script",
    "haru.workbench.worker",
    "tests.ledger.workers",
):
    import_module(name)
import_module("haru.models.offline").warm_up()
import_module("haru.policy.words").lexicon()
import_module("haru.jobs").collect_seldom()
gc.enable()
