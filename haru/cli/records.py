"""Import, export or reset the dashboard's records, as the course's actions.json and tickets.json."""

import argparse
from pathlib import Path

from haru.wording import HaruError, say

KINDS = ("actions", "tickets")
MOST_RECORDS = 100_000  # far more than the dashboard takes, since no student runs this


def configure(parser: argparse.ArgumentParser) -> None:
    verbs = parser.add_subparsers(required=True, metavar="ACTION")

    verb = verbs.add_parser("import", help="add the records in JSON files, all of a file or none")
    verb.add_argument("files", nargs="+", type=Path, metavar="FILE")
    verb.set_defaults(verb=_import)

    verb = verbs.add_parser("export", help="write actions.json and tickets.json into a folder")
    verb.add_argument("folder", type=Path, metavar="FOLDER")
    verb.add_argument("--csv", action="store_true", help="write CSV for spreadsheets instead")
    verb.add_argument("--force", action="store_true", help="replace files that are there")
    verb.set_defaults(verb=_export)

    verb = verbs.add_parser("reset", help="delete all actions and tickets, and start their numbers again")
    verb.add_argument("--yes", action="store_true", help="confirm it")
    verb.set_defaults(verb=_reset)


def run(args: argparse.Namespace) -> int:
    args.verb(args)
    return 0


def _import(args: argparse.Namespace) -> None:
    from haru.files.text import read_bytes
    from haru.ledger.transfer import import_records
    from haru.wiring import Haru

    haru = Haru()
    for path in args.files:
        count = import_records(haru.ledger.workspace(), haru.shop, read_bytes(path), path.name, MOST_RECORDS)
        print(say("ledger.imported", "en", path=path, count=count))


def _export(args: argparse.Namespace) -> None:
    from haru.ledger.transfer import to_csv, to_json
    from haru.wiring import Haru

    paths = {kind: args.folder / f"{kind}.{'csv' if args.csv else 'json'}" for kind in KINDS}
    for path in paths.values():
        if path.exists() and not args.force:
            raise HaruError("files.exists", path=path)
    with Haru().ledger.workspace().reading() as records:
        found = {kind: getattr(records, kind).find() for kind in KINDS}
    for kind, path in paths.items():
        rows = found[kind]
        _write(path, to_csv(row.as_dict() for row in rows) if args.csv else to_json(rows).encode())
        print(say("ledger.exported", "en", path=path, count=len(rows)))


def _write(path: Path, content: bytes) -> None:
    """A write that fails half-way leaves the earlier file whole."""
    draft = path.with_name(f"{path.name}.part")
    try:
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            draft.write_bytes(content)
            draft.replace(path)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise HaruError("files.unwritable", path=path, cause=error.strerror) from error


def _reset(args: argparse.Namespace) -> None:
    from haru.wiring import Haru

    workspace = Haru().ledger.workspace()
    with workspace.reading() as records:
        count = records.actions.count() + records.tickets.count()
    if count and not args.yes:
        raise HaruError("ledger.confirm_reset", count=count)
    workspace.reset()
    print(say("ledger.was_reset", "en", count=count))
