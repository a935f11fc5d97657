"""The folder that the book's earlier chapters would have left."""

import csv
import io
import tempfile
from collections.abc import Iterable, Iterator
from pathlib import Path

from haru.files.shop import load_shop
from haru.policy import PolicyStore
from haru.settings import Settings, bundled
from haru.shop.catalogue import Shop
from haru.wording import HaruError
from haru.workbench.index import build_index, policy_chunks


def fill_folder(folder: Path, settings: Settings) -> dict[str, bool]:
    """Write whatever is missing. Returns each name, and whether it was written."""
    files = dict(_files(settings))
    written = {}
    try:
        for name, content in files.items():
            written[name] = _write_new(folder / name, content)
        written["memory_store/"] = not (folder / "memory_store").exists()
        (folder / "memory_store").mkdir(exist_ok=True)
        written["chroma_db/"] = _index_new(folder / "chroma_db", settings)
    except OSError as error:
        raise HaruError(
            "workbench.cannot_write", path=error.filename or folder, cause=error.strerror
        ) from error
    return written


def _files(settings: Settings) -> Iterator[tuple[str, bytes]]:
    for path in sorted(bundled("starter").glob("*.py")):
        yield path.name, path.read_bytes()
    for path in sorted(bundled("examples").glob("*.py")):
        yield f"examples/{path.name}", path.read_bytes()
    for name, rows in _tables(load_shop(settings.data, settings.today)).items():
        yield f"data/{name}.csv", _as_csv(rows)
    for document in PolicyStore(settings.data, settings.home).shared().library.documents():
        safe = "".join("_" if letter in '<>:"/\\|?*' else letter for letter in document.title)
        yield f"data/policies/{safe}.md", document.text.encode()


def _tables(shop: Shop) -> dict[str, list[dict[str, object]]]:
    """From the shop as Haru read it, so that an instructor's own files come out in one plain form."""
    return {
        "customers": [dict(vars(customer)) for customer in shop.customers.values()],
        "products": [
            {
                "product_id": product.product_id,
                "product_name": product.name,
                "product_name_en": product.name_en,
                "category": product.category,
                "price": product.price,
                "stock": product.stock,
                "colors": "|".join(product.colors),
                "sizes": "|".join(product.sizes),
                "keywords": "|".join(product.keywords),
                "description": product.description,
            }
            for product in shop.products.values()
        ],
        "orders": [
            {
                "order_id": order.order_id,
                "customer_id": order.customer_id,
                "product_id": order.product_id,
                "product_name": order.product_name,
                "option": order.option,
                "quantity": order.quantity,
                "order_amount": order.amount,
                "ordered_at": order.ordered_at,
                "order_status": order.status,
                "delivered_at": order.delivered_at or "",
                "payment_method": order.payment_method,
                "shipping_address": order.address,
            }
            for order in shop.orders.values()
        ],
    }


def _as_csv(rows: Iterable[dict[str, object]]) -> bytes:
    text = io.StringIO()
    writer = csv.writer(text, lineterminator="\n")
    for place, row in enumerate(rows):
        writer.writerows([row.values()] if place else [row.keys(), row.values()])
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read Hangul


def _write_new(path: Path, content: bytes) -> bool:
    if path.exists() or path.is_symlink():
        return False
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_bytes(content)
    return True


def _index_new(store: Path, settings: Settings) -> bool:
    if store.exists() and any(store.iterdir()):
        return False
    # Built aside, so that an interrupted build is not later taken for the student's own store.
    with tempfile.TemporaryDirectory(dir=store.parent, prefix=".haru-") as aside:
        build_index(Path(aside, store.name), policy_chunks(settings))
        if store.exists():
            store.rmdir()
        Path(aside, store.name).rename(store)
    return True
