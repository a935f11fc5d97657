"""The `haru` command. Each subcommand is a module here with `configure(parser)` and `run(args)`."""

import argparse
import atexit
import contextlib
import gc
import io
import locale
import os
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

from haru.jobs import COLLECT_AFTER
from haru.wording import HaruError, Lang


def main(argv: list[str] | None = None) -> int:
    _survive_any_console()
    _spare_the_collector()
    parser = argparse.ArgumentParser(prog="haru", description="Haru, a multi-agent system to learn from.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(__path__):
        module = import_module(f"{__name__}.{found.name}")
        summary = (module.__doc__ or "").strip().splitlines()[0]
        command = commands.add_parser(found.name, help=summary, description=module.__doc__)
        module.configure(command)
        command.set_defaults(run=module.run)
    args = _parse(parser, argv)
    try:
        return int(args.run(args))
    except HaruError as error:
        print(f"haru: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def terminal_language() -> Lang:
    return "ko" if locale.setlocale(locale.LC_CTYPE).lower().startswith(("ko_", "korean")) else "en"


def _parse(parser: argparse.ArgumentParser, argv: list[str] | None) -> argparse.Namespace:
    """run.py works in Haru's own folder, for its settings. A path still starts where the user typed it."""
    typed_in = os.environ.pop("HARU_CALLED_FROM", None)
    with contextlib.chdir(typed_in or "."):
        args = parser.parse_args(argv)
        args.called_from = Path.cwd()

    def placed(value: object) -> object:
        if isinstance(value, list):
            return [placed(item) for item in value]
        return args.called_from / value if isinstance(value, Path) else value

    if args.called_from != Path.cwd():
        vars(args).update({name: placed(value) for name, value in vars(args).items()})
    return args


def _spare_the_collector() -> None:
    """The libraries are a million lasting objects. Looking through them slows a command's start and end."""
    gc.set_threshold(COLLECT_AFTER)
    atexit.register(gc.freeze)


def _survive_any_console() -> None:
    """A Korean Windows console (CP949) lacks some characters: print a stand-in rather than fail."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
