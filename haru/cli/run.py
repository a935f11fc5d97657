"""Run a script of your own, unchanged, and keep its trace for the dashboard.

With no key, the offline model answers the script's Gemini classes, on this machine. It is no LLM.
"""

import argparse
import os
from pathlib import Path

from haru.cli import terminal_language


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("script", type=Path, metavar="SCRIPT", help="a Python file")
    parser.add_argument("arguments", nargs=argparse.REMAINDER, help="these go to the script")


def run(args: argparse.Namespace) -> int:
    from haru.workbench.script import run_script

    return run_script(
        args.script.resolve(), args.arguments, terminal_language(), lambda: os.chdir(args.called_from)
    )
