"""Open the dashboard: on this computer only, or with --class for a whole class."""

import argparse
import importlib
import locale
import os
import pkgutil
import socket
import ssl
import sys
import tomllib
from contextlib import suppress
from pathlib import Path
from typing import Any

from haru.classroom.mode import EVERY_INTERFACE, LINKS, is_loopback, links_for
from haru.jobs import collect_seldom
from haru.patches import start_with_our_menu
from haru.wording import HaruError, Lang, say
from haru.wording.catalogue import flatten

_USUAL_PORTS = range(8501, 8601)
_OPEN_FILES = 4096  # every tab holds a socket, and macOS allows a program 256 files unless it asks


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--port", type=_port, help="default: 8501, or the next free one")
    parser.add_argument("--no-browser", action="store_true", help="do not open a browser")
    parser.add_argument(
        "--class", dest="in_class", action="store_true", help="let students join; prints address and passcode"
    )
    parser.add_argument("--address", help="listen there only; default: localhost, or with --class everywhere")
    parser.add_argument("--cert", type=Path, metavar="FILE", help="serve HTTPS with this certificate (PEM)")
    parser.add_argument(
        "--key", type=Path, metavar="FILE", help="its private key, unless it is in the same file"
    )
    parser.add_argument(
        "--new-passcode", action="store_true", help="replace the passcode and sign all instructors out"
    )


def run(args: argparse.Namespace) -> int:
    from streamlit.web import cli

    from haru.settings import bundled, load_settings

    load_settings()  # a broken setting is named here, before any page
    options = streamlit_options(args)
    os.environ.pop(LINKS, None)
    allow_more_files()
    if args.in_class:
        address = options["server.address"]
        options["server.port"] = _free_port(address, args.port)
        _open_class(address, options["server.port"], args.new_passcode, "https" if args.cert else "http")
    stop_address_lookups()
    start_with_our_menu()
    flags = [
        f"--{name}={item}"
        for name, value in options.items()
        for item in (value if isinstance(value, list) else [value])
    ]
    sys.argv = ["streamlit", "run", str(bundled("Home.py")), *flags]
    cli.main(prog_name="streamlit")
    return 0


def streamlit_options(args: argparse.Namespace) -> dict[str, Any]:
    from haru.settings import bundled

    # Streamlit looks for its configuration in the working folder, which may be anywhere.
    options = dict(flatten(tomllib.loads(bundled(".streamlit/config.toml").read_text(encoding="utf-8"))))
    if args.in_class:
        options |= {"server.address": EVERY_INTERFACE, "logger.hideWelcomeMessage": True}
    elif args.new_passcode:
        raise HaruError("classroom.serve.needs_class", option="--new-passcode")
    elif args.address and not is_loopback(args.address):
        raise HaruError("classroom.serve.needs_class", option=f"--address {args.address}")
    given = {"server.address": args.address, "server.port": args.port, "server.headless": args.no_browser}
    given |= _certificate(args.cert, args.key)
    return options | {name: value for name, value in given.items() if value}


def _certificate(cert: Path | None, key: Path | None) -> dict[str, str]:
    """Streamlit's options for HTTPS. The files are tried here, so that a bad one is named in a sentence."""
    if cert is None:
        if key:
            raise HaruError("ui.serve.key_alone")
        return {}
    cert, key = (path.expanduser().resolve() for path in (cert, key or cert))

    def refuse_to_ask() -> str:
        raise HaruError("ui.serve.key_locked", private_key=key)

    for path in (cert, key):
        if not path.is_file():
            raise HaruError("ui.serve.no_file", path=path)
    try:
        ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER).load_cert_chain(cert, key, password=refuse_to_ask)
    except OSError as error:
        raise HaruError(
            "ui.serve.bad_certificate", cert=cert, private_key=key, cause=error.strerror
        ) from None
    return {"server.sslCertFile": str(cert), "server.sslKeyFile": str(key)}


def allow_more_files() -> None:
    if sys.platform != "win32":
        import resource

        soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
        if 0 <= soft < _OPEN_FILES:
            wanted = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
            with suppress(ValueError, OSError):  # the system may have a lower limit of its own
                resource.setrlimit(resource.RLIMIT_NOFILE, (wanted, hard))


def stop_address_lookups() -> None:
    """Streamlit would ask an outside host for this computer's address: at start, and to check an origin."""
    from streamlit import net_util

    for lookup in ("get_external_ip", "get_internal_ip"):
        setattr(net_util, lookup, lambda: None)


def _open_class(address: str, port: int, new_passcode: bool, scheme: str) -> None:
    from haru.classroom.instructors import Instructors
    from haru.wiring import current_haru

    passcode = Instructors(current_haru().ledger.database).passcode(renew=new_passcode)
    links = links_for(address, port, scheme)
    os.environ[LINKS] = " ".join(links)
    own = f"{scheme}://localhost:{port}" if address == EVERY_INTERFACE else links[0]
    lang: Lang = "ko" if locale.setlocale(locale.LC_CTYPE).lower().startswith(("ko_", "korean")) else "en"
    print(say("jobs.warming", lang), flush=True)
    _warm_up()
    lines = [
        say("classroom.serve.banner", lang, links="  ".join(links), page=f"{own}/Class", passcode=passcode)
    ]
    if is_loopback(address) or links == [f"{scheme}://localhost:{port}"]:
        lines.append(say("classroom.serve.this_computer_only", lang))
    elif scheme == "http":
        lines.append(say("ui.serve.plain_http", lang))
    print(*lines, sep="\n", flush=True)


def _warm_up() -> None:
    from haru.classroom.warming import warm_up_for_class
    from haru.wiring import current_haru

    warm_up_for_class(current_haru())
    for module in pkgutil.walk_packages(importlib.import_module("haru.ui").__path__, "haru.ui."):
        importlib.import_module(module.name)
    collect_seldom()


def _free_port(address: str, wanted: int | None) -> int:
    """Streamlit would look for one too, but only after the address has been printed."""
    family = socket.AF_INET6 if ":" in address else socket.AF_INET
    failures = []
    for port in [wanted] if wanted else _USUAL_PORTS:
        try:
            socket.create_server((address, port), family=family).close()
            return port
        except OSError as error:
            cause = os.strerror(error.errno) if error.errno and error.errno > 0 else error.strerror
            failures.append(
                HaruError("classroom.serve.cannot_listen", address=address, port=port, cause=cause)
            )
    raise failures[0]


def _port(written: str) -> int:
    if not (written.isdecimal() and 0 < int(written) < 65536):
        raise argparse.ArgumentTypeError("must be a number from 1 to 65535")
    return int(written)
