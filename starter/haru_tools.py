"""The shop's tables, the logged-in customer, and six tools. A tool's docstring is what the model reads."""

import json
import threading
from datetime import datetime
from io import StringIO
from typing import Literal

import pandas as pd
from charset_normalizer import from_path
from config import ROOT, TODAY

TICKETS_PATH = ROOT / "memory_store" / "tickets.json"
_one_writer = threading.Lock()  # an agent runs its tool calls side by side


def read_table(name: str) -> pd.DataFrame:
    """Every cell is text, and an empty one is "". Korean Excel saves as CP949."""
    text = from_path(ROOT / "data" / name, cp_isolation=["utf_8", "utf_16", "cp949"], threshold=1).best()
    return pd.read_csv(StringIO(str(text)), dtype=str, keep_default_na=False)


CUSTOMERS = read_table("customers.csv")
ORDERS = read_table("orders.csv")
PRODUCTS = read_table("products.csv")


class CustomerSession:
    """Who is logged in. The tools take the customer from here, so a model cannot choose another."""

    def __init__(self, customer_id: str):
        rows = CUSTOMERS[CUSTOMERS["customer_id"] == customer_id]
        if rows.empty:
            raise ValueError(f"data/customers.csv has no customer {customer_id}")
        self.customer_id = customer_id
        self.name, self.grade = rows.iloc[0]["name"], rows.iloc[0]["grade"]
        self.points = int(rows.iloc[0]["points"])


def as_product(row: dict) -> dict:
    return row | {name: row[name].split("|") for name in ("colors", "sizes", "keywords")}


def find_products(text: str) -> list[dict]:
    """The products that share most words with the text."""
    words, products = text.lower().split(), PRODUCTS.to_dict("records")
    names = ("product_id", "product_name", "product_name_en", "category", "keywords")
    scores = [sum(w in " ".join(p[name] for name in names).lower() for w in words) for p in products]
    return [as_product(p) for p, score in zip(products, scores, strict=True) if score == max(*scores, 1)][:5]


def make_tools(session: CustomerSession) -> dict:
    """The tools by name, as plain functions. Hand one to an agent with `tool(function)`."""

    def my_orders() -> list[dict]:
        mine = ORDERS[ORDERS["customer_id"] == session.customer_id].sort_values("ordered_at", ascending=False)
        about = PRODUCTS[["product_id", "product_name_en", "colors", "sizes", "keywords"]]
        return [as_product(row) for row in mine.merge(about, on="product_id").to_dict("records")]

    def get_my_orders() -> dict:
        """로그인한 고객의 주문을 최근 것부터 모두 조회한다."""
        return {"ok": True, "today": TODAY, "orders": my_orders()}

    def get_order_status(order_id: str) -> dict:
        """주문번호로 이 고객의 주문 한 건을 조회한다."""
        for order in my_orders():
            if order["order_id"] == order_id:
                return {"ok": True, "today": TODAY, **order}
        return {"ok": False, "reason": "고객님의 주문 가운데 그 주문번호는 없습니다."}

    def get_my_membership() -> dict:
        """로그인한 고객의 멤버십 등급과 포인트를 조회한다."""
        return {"ok": True, "name": session.name, "grade": session.grade, "points": session.points}

    def search_products(keyword: str) -> dict:
        """이름이나 종류로 상품을 찾아 가격, 옵션, 설명, 재고를 조회한다."""
        found = find_products(keyword)
        return {"ok": True, "products": found} if found else {"ok": False, "reason": "그런 상품은 없습니다."}

    def check_stock(product_id: str) -> dict:
        """상품 번호나 이름으로 재고를 조회한다. 재고는 옵션별이 아니라 상품 전체로 센다."""
        found = find_products(product_id)
        return {"ok": True, **found[0]} if found else {"ok": False, "reason": "그런 상품은 없습니다."}

    def create_ticket(
        category: Literal["계정결제", "상담원연결", "배송", "보상", "기타"],
        summary: str,
        urgency: Literal["보통", "긴급"] = "보통",
    ) -> dict:
        """사람이 봐야 하는 일을 상담원에게 넘긴다. summary에는 상황과 고객이 바라는 것을 적는다."""
        with _one_writer:
            tickets = (
                json.loads(TICKETS_PATH.read_text(encoding="utf-8-sig")) if TICKETS_PATH.exists() else []
            )
            ticket = {
                "ticket_id": f"T{len(tickets) + 1:05d}",
                "created_at": f"{datetime.now():%Y-%m-%d %H:%M}",
                "customer_id": session.customer_id,
                "customer_name": session.name[0] + "*" * (len(session.name) - 1),
                "category": category,
                "summary": summary,
                "urgency": urgency,
                "status": "접수",
            }
            TICKETS_PATH.parent.mkdir(exist_ok=True)
            text = json.dumps([*tickets, ticket], ensure_ascii=False, indent=2)
            TICKETS_PATH.write_text(text, encoding="utf-8")
        return {
            "ok": True,
            **ticket,
            "message": f"상담원에게 전달했습니다. 티켓번호는 {ticket['ticket_id']}입니다.",
        }

    tools = get_my_orders, get_order_status, get_my_membership, search_products, check_stock, create_ticket
    return {function.__name__: function for function in tools}
