"""Open the dashboard. It listens on this machine only."""

import argparse
import sys
import tomllib


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=int, help="default: 8501, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")


def run(args: argparse.Namespace) -> int:
    from streamlit.web import cli

    from haru.settings import bundled, load_settings
    from haru.wording.catalogue import flatten

    load_settings()  # a broken setting is named here, before any page
    # Streamlit looks for its configuration in the working folder, which may be anywhere.
    options = dict(flatten(tomllib.loads(bundled(".streamlit/config.toml").read_text(encoding="utf-8"))))
    if args.port:
        options["server.port"] = args.port
    if args.no_browser:
        options["server.headless"] = True
    flags = [
        f"--{name}={item}"
        for name, value in options.items()
        for item in (value if isinstance(value, list) else [value])
    ]
    sys.argv = ["streamlit", "run", str(bundled("Home.py")), *flags]
    cli.main(prog_name="streamlit")
    return 0
