"""What the shop's files say: customers, products, orders and the figures that code applies."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from datetime import date

NO_CHOICE = "단일"  # the colour or size of a product that comes in only one
BEFORE_SHIPPING = ("결제완료", "배송준비")
ORDER_STATUSES = (*BEFORE_SHIPPING, "배송중", "배송완료", "취소완료", "환불완료")


@dataclass(frozen=True)
class Customer:
    customer_id: str
    name: str
    grade: str
    points: int

    @property
    def masked_name(self) -> str:
        """김도윤 is 김*윤."""
        if len(self.name) <= 2:
            return self.name[0] + "*"
        return self.name[0] + "*" * (len(self.name) - 2) + self.name[-1]


@dataclass(frozen=True)
class Product:
    product_id: str
    name: str
    price: int
    stock: int  # of all options together, before any exchange
    colors: tuple[str, ...] = (NO_CHOICE,)
    sizes: tuple[str, ...] = (NO_CHOICE,)
    returnable: bool = True  # for a change of mind
    category: str = ""
    description: str = ""
    keywords: tuple[str, ...] = ()  # what customers call it
    name_en: str = ""
    description_en: str = ""
    options_en: Mapping[str, str] = field(default_factory=dict)  # 블랙 -> black

    @property
    def options(self) -> list[str]:
        return [f"{color}/{size}" for color in self.colors for size in self.sizes]


@dataclass(frozen=True)
class Order:
    order_id: str
    customer_id: str
    product_id: str
    product_name: str
    option: str  # colour/size
    quantity: int
    amount: int  # paid for the whole quantity, in won
    ordered_at: str  # 2026-07-26 22:05
    status: str
    delivered_at: date | None = None
    payment_method: str = ""
    address: str = ""


@dataclass(frozen=True)
class Rules:
    change_of_mind_days: int
    defect_days: int
    return_fee: int
    exchange_fee: int
    waiver_grade: str
    waivers_per_month: int


@dataclass(frozen=True)
class Shop:
    customers: Mapping[str, Customer]
    products: Mapping[str, Product]
    orders: Mapping[str, Order]
    rules: Rules
    name: str = "하루마켓"
    name_en: str = "Haru Market"

    def name_in(self, lang: str) -> str:
        return self.name_en if lang == "en" else self.name

    def orders_of(self, customer_id: str) -> list[Order]:
        """Newest first."""
        theirs = (order for order in self.orders.values() if order.customer_id == customer_id)
        return sorted(theirs, key=lambda order: order.ordered_at, reverse=True)
