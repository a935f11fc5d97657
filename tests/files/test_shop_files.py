"""An instructor's own shop: read as spreadsheets save it, or refused with file, line and column."""

import csv
import io
import os
import shutil
import unicodedata
from datetime import date, datetime

import openpyxl
import pytest

from haru.files.shop import load_shop
from haru.settings import Settings, bundled
from haru.wiring import Haru
from haru.wording import HaruError
from tests.shop.shopper import Shopper, holds

BUNDLED = load_shop(bundled("data"))
SMALLEST = {
    "customers.csv": "customer_id,name,grade,points\nK1,한별,VIP,0\n",
    "products.csv": "product_id,product_name,price,stock\nM1,머그컵,9000,3\n",
    "orders.csv": "order_id,customer_id,product_id,option,quantity,order_amount,ordered_at,order_status,"
    "delivered_at\nX1,K1,M1,,2,18000,2026-07-20 22:05,배송완료,2026-07-22\n",
}


@pytest.fixture
def own(tmp_path):
    """The smallest shop there can be, with one piece of text replaced in one file."""

    def own(name="orders.csv", old="", new=""):
        texts = SMALLEST | {"rules.toml": bundled("data/rules.toml").read_text(encoding="utf-8")}
        assert old in texts[name]
        for each, text in (texts | {name: texts[name].replace(old, new, 1)}).items():
            (tmp_path / each).write_text(text, encoding="utf-8")
        return tmp_path

    return own


def rewritten(text, change=lambda row: row, **dialect):
    out = io.StringIO()
    csv.writer(out, **dialect).writerows(change(row) for row in csv.reader(io.StringIO(text)))
    return out.getvalue()


FORMS = {
    "Excel's CSV UTF-8": lambda text: rewritten(text).encode("utf-8-sig"),
    "Korean Excel's CSV": lambda text: rewritten(text).encode("cp949"),
    "Excel's Unicode text": lambda text: rewritten(text, delimiter="\t").encode("utf-16"),
    "semicolons": lambda text: rewritten(text, delimiter=";", quoting=csv.QUOTE_ALL).encode(),
    "decomposed Hangul": lambda text: unicodedata.normalize("NFD", text).encode(),
    "a title and empty rows": lambda text: f"하루마켓\n\n{text}\n,,,\n".encode(),
    "other columns, in another order": lambda text: rewritten(
        text, lambda row: ["메모", *row[::-1]]
    ).encode(),
    "spaces around values": lambda text: rewritten(text, lambda row: [f" {cell} " for cell in row]).encode(),
    "no-break spaces": lambda text: text.replace(" ", "\xa0").encode(),
    "a header in capitals": lambda text: "\n".join(
        [text.split("\n")[0].upper(), *text.split("\n")[1:]]
    ).encode(),
}


@pytest.mark.parametrize("form", FORMS)
def test_the_same_shop_is_read_however_it_was_saved(tmp_path, form):
    shutil.copy(bundled("data/rules.toml"), tmp_path)
    for name in SMALLEST:
        (tmp_path / name).write_bytes(FORMS[form](bundled(f"data/{name}").read_text(encoding="utf-8")))
    assert load_shop(tmp_path) == BUNDLED


@pytest.mark.parametrize("amount", ['"18,000"', "18000원", "₩18000", "18000.00", "18\xa0000"])
def test_amounts_may_be_formatted(own, amount):
    assert load_shop(own("orders.csv", "18000", amount)).orders["X1"].amount == 18000


@pytest.mark.parametrize(
    "moment",
    [
        "2026/7/20 22:05:59",
        "2026-07-20T22:05",
        "2026. 7. 20. 오후 10:05:00",
        "2026-07-20 10:05 PM",
        "2026년 7월 20일 22:05",
        "20260720 22:05",
        "2026-07-20(월) 22:05",
        "2026-07-20T22:05:00+09:00",
        "2026-07-20 22:05 KST",
        "2026-07-20T13:05:00.000Z",
        "2026-07-20 09:05:00 -0400",
    ],
)
def test_dates_may_be_written_any_way_that_puts_the_year_first(own, moment):
    assert (
        load_shop(own("orders.csv", "2026-07-20 22:05", moment)).orders["X1"].ordered_at == "2026-07-20 22:05"
    )


@pytest.mark.parametrize(
    ("name", "old", "new", "complaint"),
    [
        ("orders.csv", "2026-07-22", "07/08/2026", "orders.csv, line 2: delivered_at .*year-month-day"),
        ("orders.csv", "2026-07-22", "2026-02-30", "line 2: delivered_at"),
        ("orders.csv", "2026-07-22", "", "line 2: delivered_at"),
        ("orders.csv", "18000", "18.000", "line 2: order_amount"),
        ("orders.csv", "18000", "18,000", "line 2: the row has more values"),
        ("orders.csv", ",2,", ",0,", "line 2: quantity .*1 or more"),
        ("orders.csv", "배송완료", "도착", "line 2: order_status .*결제완료, 배송준비"),
        ("orders.csv", "K1", "K2", "line 2: customer_id .*not in customers.csv"),
        ("orders.csv", "M1", "M2", "line 2: product_id .*not in products.csv"),
        ("orders.csv", "X1", '"X1', "Check its quotation marks"),
        ("orders.csv", "2026-07-22", "2025-07-22", "line 2: delivered_at .*before the order"),
        ("orders.csv", "2026-07-22", "-", "line 2: delivered_at"),
        ("orders.csv", "X1", "2.02607E+10", "line 2: order_id .*spreadsheet"),
        ("customers.csv", "한별", "??", "line 2: name .*CSV UTF-8"),
        ("customers.csv", "한별", "한별".encode().decode("cp1252"), "line 2: name .*CSV UTF-8"),
        ("products.csv", "price", "price (천원)", "another unit"),
        ("products.csv", "stock", "stock,returnible", "“returnible”. If it means returnable"),
        ("products.csv", "stock", "stock,non-returnable", "If it means returnable"),
        ("products.csv", "stock", "stock,반품 가능 여부", "If it means returnable"),
        ("products.csv", "stock", "stock,Colour", "If it means colors"),
        (
            "products.csv",
            "stock\nM1,머그컵,9000,3",
            "stock,sizes\nM1,머그컵,9000,3,S/M/L",
            "between the options",
        ),
        ("products.csv", "stock", "재고", "products.csv lacks these columns: stock"),
        ("products.csv", "stock", "stock,Price", "line 1: price appears twice"),
        ("products.csv", "머그컵", "머그\0컵", "products.csv is not a text file"),
        ("customers.csv", "VIP,0\n", "VIP,0\nk1,두리,일반,0\n", "line 3: k1 appears twice"),
        ("customers.csv", "K1,한별,VIP,0\n", "", "customers.csv has no rows"),
        ("rules.toml", "= 3000", "= -1", "fee.return"),
        ("rules.toml", "= 3000", "= true", "fee.return"),
        ("rules.toml", "= 3000", "= 3,000", "rules.toml cannot be read: .*line"),
        ("rules.toml", "name_en", "name_eng", "shop.name_eng.*shop.name_en"),
        ("rules.toml", "[waiver]", "[other]", "waiver.grade"),
    ],
)
def test_what_cannot_be_read_for_certain_is_named(own, name, old, new, complaint):
    with pytest.raises(HaruError, match=complaint) as raised:
        load_shop(own(name, old, new))
    assert name in raised.value.message("ko")


@pytest.mark.parametrize(
    ("written", "names"),
    [
        ('name = "달빛상점"\nname_en = "Moonlight"', ("달빛상점", "Moonlight")),
        ('name = "달빛상점"', ("달빛상점", "달빛상점")),
        ('name = "달빛상점"\nname_en = "Haru Market"', ("달빛상점", "달빛상점")),
        ("", ("하루마켓", "Haru Market")),
    ],
)
def test_a_shop_has_its_own_name(own, written, names):
    shop = load_shop(own("rules.toml", 'name = "하루마켓"\nname_en = "Haru Market"', written))
    assert (shop.name, shop.name_en) == names


def mug(own, header, cell):
    folder = own("products.csv", "stock\nM1,머그컵,9000,3", f'stock,"{header}"\nM1,머그컵,9000,3,"{cell}"')
    return load_shop(folder).products["M1"]


@pytest.mark.parametrize(
    "header", ["returnable (Y/N)", "Returnable?", "returnable*", "returnable O/X", "반품 가능\n(returnable)"]
)
def test_a_hint_in_a_header_does_not_hide_the_column(own, header):
    assert [mug(own, header, cell).returnable for cell in ("O", "x", "불가", "")] == [
        True,
        False,
        False,
        True,
    ]


@pytest.mark.parametrize(
    ("cell", "sizes"),
    [
        ("S, M", ("S", "M")),
        ("S\nM", ("S", "M")),
        ("95,100,105", ("95", "100", "105")),
        ("500ml, 1,000ml", ("500ml", "1,000ml")),
        ("S/M|L, long", ("S/M", "L, long")),
        ("-", ("단일",)),
    ],
)
def test_a_list_may_be_written_with_commas(own, cell, sizes):
    assert mug(own, "sizes", cell).sizes == sizes


@pytest.mark.parametrize(
    ("written", "status", "delivered"),
    [("배송 완료,20260725", "배송완료", date(2026, 7, 25)), ("배송준비중,-", "배송준비", None)],
)
def test_a_status_and_a_delivery_as_people_write_them(own, written, status, delivered):
    order = load_shop(own("orders.csv", "배송완료,2026-07-22", written)).orders["X1"]
    assert (order.status, order.delivered_at) == (status, delivered)


@pytest.mark.parametrize("option", ["화이트 / 250", "250/화이트", "화이트 250", "White/250"])
def test_an_orders_option_takes_the_catalogues_spelling(tmp_path, option):
    orders = shutil.copytree(bundled("data"), tmp_path / "data") / "orders.csv"
    orders.write_text(orders.read_text("utf-8").replace("화이트/250", option), "utf-8")
    assert load_shop(orders.parent) == BUNDLED


def test_a_delivery_after_the_practice_date_is_named(own):
    assert load_shop(own(), date(2026, 7, 22)).orders
    with pytest.raises(HaruError, match=r"line 2: delivered_at .*HARU_TODAY to 2026-07-22"):
        load_shop(own(), date(2026, 7, 21))


def as_workbook(source, folder):
    """With real numbers and dates, under a title, on the second sheet."""

    def typed(cell):
        if cell.isdigit():
            return float(cell)
        return datetime.fromisoformat(cell) if cell.startswith("2026-") else cell or None

    book = openpyxl.Workbook()
    book.active.append(["메모"])
    sheet = book.create_sheet()
    for row in [["하루마켓"], [], *csv.reader(io.StringIO(source.read_text("utf-8")))]:
        sheet.append([typed(cell) for cell in row])
    book.save(folder / f"{source.stem}.xlsx")


def test_the_same_shop_is_read_from_workbooks(tmp_path):
    shutil.copy(bundled("data/rules.toml"), tmp_path)
    for name in SMALLEST:
        as_workbook(bundled(f"data/{name}"), tmp_path)
    assert load_shop(tmp_path) == BUNDLED
    (tmp_path / "orders.xlsx").write_bytes(b"PK broken")
    with pytest.raises(HaruError, match=r"orders\.xlsx cannot be read"):
        load_shop(tmp_path)


def test_a_workbook_saved_after_its_csv_is_not_passed_over(own):
    folder = own()
    as_workbook(folder / "products.csv", folder)
    os.utime(folder / "products.xlsx", (1000, 1000))
    assert load_shop(folder).products
    os.utime(folder / "products.csv", (0, 0))
    with pytest.raises(HaruError, match=r"products\.xlsx was saved after products\.csv"):
        load_shop(folder)


def test_a_missing_file_is_named(tmp_path):
    with pytest.raises(HaruError, match=r"customers\.csv does not exist"):
        load_shop(tmp_path)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ('"VIP"', '"ｖｉｐ"', {"fee": 0, "refund_amount": 18000}),
        ('"VIP"', '""', {"fee": 3000, "refund_amount": 15000}),
        ("per_month = 1", "per_month = 0", {"fee": 3000}),
        ("change_of_mind_days = 7", "change_of_mind_days = 4", {"ok": False, "days_since_delivery": 5}),
    ],
)
def test_the_rules_apply_the_figures_in_the_file(own, old, new, expected):
    folder = own("rules.toml", old, new)
    haru = Haru(Settings(data=folder, home=folder / "home"))
    holds(Shopper(haru, haru.ledger.workspace(), haru.default_customer).refund("X1"), **expected)
