"""Records in and out: the course's `actions.json` and `tickets.json`, and CSV for spreadsheets."""

import csv
import io
import json
import re
from collections.abc import Iterable, Mapping
from dataclasses import fields, replace
from typing import Any

from pydantic import TypeAdapter, ValidationError

from haru.files.archive import MEGABYTE
from haru.files.text import decode_text
from haru.ledger.records import Book, R
from haru.ledger.workspaces import Workspace
from haru.shop.catalogue import Shop
from haru.shop.records import PAYS_OUT, Action, Record, Ticket
from haru.wording import HaruError

MOST_RECORDS = 2000  # the ledger is locked while they are written, and a class may be waiting for it
_RECORDS_PER_MEGABYTE = 500
_ADAPTERS: dict[type, TypeAdapter[Any]] = {kind: TypeAdapter(kind) for kind in (Action, Ticket)}


def to_json(records: Iterable[Record]) -> str:
    return json.dumps([record.as_dict() for record in records], ensure_ascii=False, indent=2)


def to_csv(rows: Iterable[Mapping[str, Any]]) -> bytes:
    """CSV that Excel opens with its Hangul intact, and in which no text runs as a formula."""
    cells = [{_inert(name): _inert(value) for name, value in row.items()} for row in rows]
    out = io.StringIO()
    writer = csv.DictWriter(out, list(dict.fromkeys(name for row in cells for name in row)))
    writer.writeheader()
    writer.writerows(cells)
    return out.getvalue().encode("utf-8-sig")


def _inert(value: Any) -> Any:
    if isinstance(value, list):
        value = " / ".join(map(str, value))
    is_formula = isinstance(value, str) and value.lstrip().startswith(("=", "+", "-", "@"))
    return f"'{value}" if is_formula else value


def import_records(workspace: Workspace, shop: Shop, raw: bytes, name: str, most: int = MOST_RECORDS) -> int:
    """Add a JSON list of actions or tickets, all or none. Returns how many were new."""
    megabytes = most // _RECORDS_PER_MEGABYTE
    too_many = HaruError("files.records.too_many", name=name, records=most, megabytes=megabytes)
    if len(raw) > megabytes * MEGABYTE:
        raise too_many
    try:
        entries = json.loads(decode_text(raw, name))
        json.dumps(entries, allow_nan=False, ensure_ascii=False).encode()  # Python reads more than is JSON
    except (ValueError, RecursionError) as error:
        raise HaruError("files.records.not_a_list", name=name, cause=error) from None
    if not isinstance(entries, list) or not all(isinstance(entry, dict) for entry in entries):
        raise HaruError("files.records.not_a_list", name=name, cause="[{…}, {…}]")
    if len(entries) > most:
        raise too_many

    added = 0
    with workspace.writing() as records:
        for place, entry in enumerate(entries, start=1):
            if "ticket_id" in entry:
                ticket: Ticket = _parse(records.tickets, entry, name, place)
                added += _add_if_new(records.tickets, ticket)
            else:
                action = _parse(records.actions, entry, name, place)
                if action.order_id not in shop.orders:
                    raise HaruError(
                        "files.records.order", name=name, number=place, order_id=action.order_id[:40]
                    )
                added += _add_if_new(records.actions, _completed(action, shop))
    return added


def _parse(book: Book[R], entry: dict[str, Any], name: str, place: int) -> R:
    known = {field.name for field in fields(book.record)} - {field.name for field in fields(Record)}
    extra = {key: value for key, value in entry.items() if key not in known}
    try:
        record: R = _ADAPTERS[book.record].validate_python(
            {key: value for key, value in entry.items() if key in known} | {"extra": extra}
        )
    except ValidationError as error:
        wrong = [str(error.errors()[0]["loc"][0])]
    else:
        wrong = [key for key, value in vars(record).items() if type(value) is int and not 0 <= value < 2**31]
        wrong += [key for key, value in vars(record).items() if isinstance(value, str) and "\0" in value]
        wrong += [key for key in ("created_at", "decided_at") if not _is_moment(getattr(record, key))]
        wrong += [] if book.number_in(getattr(record, book.id_field)) else [book.id_field]
    if wrong:
        raise HaruError("files.records.field", name=name, number=place, field=wrong[0])
    return record


def _is_moment(written: str | None) -> bool:
    """Blank, or a date as ISO 8601 writes it: the monthly waiver is counted by it."""
    return not written or bool(re.match(r"\d{4}-\d\d-\d\d", written))


def _completed(action: Action, shop: Shop) -> Action:
    """The course's records name no quantity or amount: they are about the whole order."""
    order = shop.orders[action.order_id]
    if action.type == "배송지변경":
        return action
    action = replace(action, product_id=order.product_id, quantity=action.quantity or order.quantity)
    if action.type in PAYS_OUT and action.refund_amount is None:
        paid = order.amount * (action.quantity or 0) // order.quantity
        return replace(action, fee=action.fee or 0, refund_amount=max(0, paid - (action.fee or 0)))
    return action


def _add_if_new(book: Book[R], record: R) -> bool:
    record_id = getattr(record, book.id_field)
    stored = book.get(record_id)
    if stored is None:
        book.add(record)
    elif stored.as_dict() != record.as_dict():
        raise HaruError("ledger.import_clash", id=record_id)
    return stored is None
