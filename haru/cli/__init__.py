"""The `haru` command. Each subcommand is a module here with `configure(parser)` and `run(args)`."""

import argparse
import io
import pkgutil
import sys
from importlib import import_module

from haru.wording import HaruError


def main(argv: list[str] | None = None) -> int:
    _survive_any_console()
    parser = argparse.ArgumentParser(prog="haru", description="Haru, a multi-agent system to learn from.")
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    for found in pkgutil.iter_modules(__path__):
        module = import_module(f"{__name__}.{found.name}")
        summary = (module.__doc__ or "").strip().splitlines()[0]
        command = commands.add_parser(found.name, help=summary, description=module.__doc__)
        module.configure(command)
        command.set_defaults(run=module.run)
    args = parser.parse_args(argv)
    try:
        return int(args.run(args))
    except HaruError as error:
        print(f"haru: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130


def _survive_any_console() -> None:
    """A Korean Windows console (CP949) lacks some characters: print a stand-in rather than fail."""
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")
