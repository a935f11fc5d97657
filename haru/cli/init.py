"""Make a folder for your own code, with what the book's earlier chapters would have left in it.

It overwrites nothing, so it can also fill the gaps of a folder that you have.
"""

import argparse
from pathlib import Path

from haru.cli import terminal_language
from haru.wording import say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("folder", type=Path, metavar="FOLDER", help="it is made if it is not there")


def run(args: argparse.Namespace) -> int:
    from haru.settings import load_settings
    from haru.workbench.folder import fill_folder

    lang = terminal_language()
    for name, is_new in fill_folder(args.folder, load_settings()).items():
        print(say("workbench.init.wrote" if is_new else "workbench.init.kept", lang, name=name))
    print(say("workbench.init.next", lang, folder=args.folder))
    return 0
