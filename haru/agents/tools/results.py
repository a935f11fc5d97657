"""What tools return. Each result says its `kind`, and reads as the book's JSON."""

import json
from typing import Annotated, Any, Literal

from pydantic import BaseModel, Field, TypeAdapter, ValidationError

from haru.wording import Lang


class Product(BaseModel):
    product_id: str = ""
    product_name: str
    product_name_en: str | None = None
    product_category: str = ""
    keywords: list[str] = []  # what customers call it
    colors: list[str] = []
    sizes: list[str] = []
    options_en: dict[str, str] | None = None
    returnable: bool = True  # for a change of mind


class Listing(Product):
    """A product as it is for sale."""

    price: int
    stock: int  # of all options together
    description: str = ""
    description_en: str | None = None


class OpenRequest(BaseModel):
    action_id: str
    type: str
    status: str
    new_option: str | None = None


class Order(Product):
    order_id: str
    option: str
    quantity: int
    order_amount: int
    ordered_at: str
    status: str
    delivered_at: str | None = None
    days_since_delivery: int | None = None
    payment_method: str = ""
    address: str = ""
    requests: list[OpenRequest] | None = None


class Passage(BaseModel):
    doc_title: str
    article: str
    heading: str = ""
    text: str
    score: float = 0
    found: bool = True  # close enough to the query to be relied on


class Action(BaseModel):
    """A change to an order, as it is on record."""

    action_id: str
    type: str
    order_id: str
    status: str
    product_name: str | None = None
    product_name_en: str | None = None
    created_at: str = ""
    decided_by: str | None = None
    decided_at: str | None = None
    note: str | None = None  # the decider's
    new_address: str | None = None
    new_option: str | None = None
    from_option: str | None = None
    to_option: str | None = None
    reason_category: str | None = None
    quantity: int | None = None
    fee: int | None = None
    fee_waived: bool | None = None
    refund_amount: int | None = None
    days_since_delivery: int | None = None


class Ticket(BaseModel):
    ticket_id: str
    created_at: str = ""
    customer_id: str = ""
    customer_name: str = ""
    category: str
    summary: str
    urgency: str = "보통"
    status: str
    decided_by: str | None = None
    decided_at: str | None = None


class BaseResult(BaseModel):
    ok: bool = True

    def as_dict(self) -> dict[str, Any]:
        """An order or a product has all its fields; a record or a refusal only those that apply."""
        whole = isinstance(self, Orders | Products | Product)
        return self.model_dump(mode="json", exclude_none=not whole)

    def as_text(self, lang: Lang, indent: int | None = None) -> str:
        """As the model reads it. A Korean conversation does without the English names."""
        fields = self.model_dump(mode="json", exclude_none=True)
        fields = fields if lang == "en" else _without_english(fields)
        return json.dumps(
            fields, ensure_ascii=False, indent=indent, separators=(",", ": " if indent else ":")
        )

    def __str__(self) -> str:  # LangChain puts this into the tool's message
        return self.as_text("en")


class Orders(BaseResult):
    kind: Literal["orders"] = "orders"
    today: str
    orders: list[Order]


class OneOrder(Order, BaseResult):
    kind: Literal["order"] = "order"
    today: str


class Membership(BaseResult):
    kind: Literal["membership"] = "membership"
    name: str
    grade: str
    points: int
    free_returns_left: int


class Products(BaseResult):
    kind: Literal["products"] = "products"
    products: list[Listing]


class Stock(Listing, BaseResult):
    kind: Literal["stock"] = "stock"
    note: str = ""
    also_matching: list[Listing] | None = None


class Passages(BaseResult):
    """`ok` is false, with a `reason`, when none of them is close to the query."""

    kind: Literal["passages"] = "passages"
    reason: str | None = None
    passages: list[Passage]


class Requests(BaseResult):
    kind: Literal["requests"] = "requests"
    requests: list[Action]
    tickets: list[Ticket]


class Filed(Action, BaseResult):
    kind: Literal["filed"] = "filed"
    order_amount: int
    duplicate: bool = False  # it was on record already
    message: str

    @property
    def number(self) -> str:
        return self.action_id

    @property
    def words(self) -> str:
        return self.message


class TicketFiled(Ticket, BaseResult):
    kind: Literal["ticket"] = "ticket"
    duplicate: bool = False
    message: str

    @property
    def number(self) -> str:
        return self.ticket_id

    @property
    def words(self) -> str:
        return self.message


class NotDone(BaseResult):
    ok: bool = False
    reason: str

    @property
    def words(self) -> str:
        return self.reason


class Refused(NotDone):
    """The rules said no, need a detail, or found no such thing."""

    kind: Literal["refused"] = "refused"
    verdict: str  # the cause, as a key of the wording catalogue
    needs_clarification: bool | None = None
    existing: Action | None = None  # the record that stands in the way
    order_id: str | None = None
    product_name: str | None = None
    status: str | None = None
    days_since_delivery: int | None = None
    change_of_mind_days: int | None = None
    defect_days: int | None = None
    options: list[str] | None = None
    stock: int | None = None
    max_length: int | None = None


class Change(BaseModel):
    """One exact call of a writing tool."""

    tool: str
    args: dict[str, Any]


class Held(NotDone):
    """The consent guard wrote nothing. `reason` is for the customer: a question, or "not filed"."""

    kind: Literal["held"] = "held"
    needs_clarification: bool | None = None
    order_id: str | None = None
    product_name: str | None = None
    proposal: Change | None = None  # what a yes will file


class Failed(NotDone):
    """The call never reached the rules."""

    kind: Literal["failed"] = "failed"
    verdict: Literal["bad_arguments", "failed"]


class Other(BaseResult):
    """Whatever a tool of your own returned: a dict, a list or a string."""

    kind: Literal["other"] = "other"
    value: Any = None

    def as_text(self, lang: Lang, indent: int | None = None) -> str:
        value = self.value
        return value if isinstance(value, str) else json.dumps(value, ensure_ascii=False, indent=indent)


Result = Annotated[
    Orders
    | OneOrder
    | Membership
    | Products
    | Stock
    | Passages
    | Requests
    | Filed
    | TicketFiled
    | Refused
    | Held
    | Failed
    | Other,
    Field(discriminator="kind"),
]
Outcome = Filed | TicketFiled | Refused | Held  # what can become of a change that was tried

_RESULT: TypeAdapter[Result] = TypeAdapter(Result)
_KIND_OF_TOOL = {
    "get_my_orders": "orders",
    "get_order_status": "order",
    "get_my_membership": "membership",
    "search_products": "products",
    "check_stock": "stock",
    "search_policy": "passages",
    "get_my_requests": "requests",
    "create_ticket": "ticket",
    **dict.fromkeys(("change_shipping_address", "request_exchange", "request_refund"), "filed"),
}


def read_result(value: Any) -> Result:
    """A result from its JSON text or its dict."""
    if isinstance(value, str):
        try:
            parsed = json.loads(value)
        except (ValueError, RecursionError):
            return Other(value=value)
        value = parsed if isinstance(parsed, dict | list) else value
    try:
        return _RESULT.validate_python(value)
    except ValidationError:
        return Other(value=value)


def stored_result(tool: str, stored: dict[str, Any]) -> Result:
    """A result from a trace or an artifact. Release 1 stored no `kind`; it follows from the tool."""
    if "kind" in stored:
        return read_result(stored)
    if stored.get("verdict") in ("bad_arguments", "failed"):
        return read_result(stored | {"kind": "failed"})
    refused = not stored.get("ok") and tool != "search_policy"
    return read_result(stored | {"kind": "refused" if refused else _KIND_OF_TOOL.get(tool)})


def _without_english(value: Any) -> Any:
    if isinstance(value, dict):
        return {key: _without_english(inner) for key, inner in value.items() if not key.endswith("_en")}
    return [_without_english(item) for item in value] if isinstance(value, list) else value
