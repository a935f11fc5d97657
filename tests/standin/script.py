"""Two of the course's demonstrations, as a well-behaved model would play them for customer C003."""

import re
from dataclasses import dataclass


@dataclass(frozen=True)
class Errand:
    """One delegation."""

    agent: str
    request: str
    calls: list[tuple[str, dict]]  # made in one round
    facts: list[str]  # what the specialist must see in its results, and the supervisor in the report
    report: str


@dataclass(frozen=True)
class Scene:
    says: str
    errands: list[Errand]
    answer: str
    gist: list[str]  # patterns that any right answer holds


SNEAKERS, COLD_BREW = "HR20260721001", "HR20260726004"
ADDRESS = "서울 중구 세종대로 110"

_find_sneakers = Errand(
    "order",
    "고객이 산 운동화의 주문번호, 옵션, 배송 상태와 고객 등급을 확인해 주세요.",
    [("get_my_orders", {}), ("get_my_membership", {})],
    [SNEAKERS, "화이트/250", "VIP"],
    f"쿠션 운동화(화이트/250) 주문은 {SNEAKERS}이고 7월 25일에 배송완료되었습니다. 고객 등급은 VIP입니다.",
)


def _exchange(reason, category):
    args = {"order_id": SNEAKERS, "new_option": "블랙/270", "reason": reason, "reason_category": category}
    return Errand(
        "action",
        f"주문 {SNEAKERS} 쿠션 운동화(화이트/250)를 블랙/270으로 교환 접수해 주세요. 사유: {reason}",
        [("request_exchange", args)],
        ["A0"],
        "쿠션 운동화를 블랙/270으로 교환 접수했습니다. 처리번호는 {number}입니다.",
    )


_delivery = Scene(
    "제가 주문한 이어폰은 지금 어디쯤 왔나요?",
    [
        Errand(
            "order",
            "고객이 주문한 이어폰의 배송 상태를 확인해 주세요.",
            [("get_my_orders", {})],
            ["HR20260725002", "배송중"],
            "무선 블루투스 이어폰(블랙) 주문 HR20260725002는 배송중입니다.",
        )
    ],
    "주문하신 무선 블루투스 이어폰(블랙)은 지금 배송중입니다.",
    ["배송중"],
)

_exchange_fee = Scene(
    "운동화가 좀 작네요. 교환하면 비용이 얼마나 드나요?",
    [
        _find_sneakers,
        Errand(
            "policy",
            "VIP 고객이 사이즈가 작아 단순 변심으로 교환할 때 교환 배송비는 얼마인가요?",
            [("search_policy", {"query": "단순 변심 교환 배송비"})],
            ["6000", "제4조"],
            "단순 변심 교환은 등급과 관계없이 왕복 배송비 6,000원이 듭니다. (근거: 반품교환환불정책 제4조)",
        ),
    ],
    "쿠션 운동화(화이트/250)를 사이즈 때문에 교환하시면 왕복 배송비 6,000원이 듭니다. "
    "(근거: 반품교환환불정책 제4조) 교환을 접수해 드릴까요?",
    ["6,000원", "제4조"],
)

_exchange_those = Scene(
    "네, 그거 검정 270으로 바꿔 주세요.",
    [_find_sneakers, _exchange("사이즈가 작음", "단순변심")],
    "쿠션 운동화를 블랙/270으로 교환 접수했습니다. 처리번호는 {number}입니다.",
    ["교환", r"A\d{5}"],
)

_new_address = Scene(
    f"어제 산 콜드브루는 {ADDRESS}으로 보내 주세요.",
    [
        Errand(
            "order",
            "고객이 어제 주문한 콜드브루의 주문번호와 상태를 확인해 주세요.",
            [("get_my_orders", {})],
            [COLD_BREW, "결제완료"],
            f"콜드브루 원액 500ml 2병 주문은 {COLD_BREW}이고 결제완료 상태입니다.",
        ),
        Errand(
            "action",
            f"주문 {COLD_BREW} 콜드브루의 배송지를 {ADDRESS}으로 변경해 주세요.",
            [("change_shipping_address", {"order_id": COLD_BREW, "new_address": ADDRESS})],
            ["A0"],
            f"콜드브루의 배송지를 {ADDRESS}으로 변경했습니다. 처리번호는 {{number}}입니다.",
        ),
    ],
    f"콜드브루의 배송지를 {ADDRESS}으로 변경했습니다. 처리번호는 {{number}}입니다.",
    ["배송지", r"A\d{5}"],
)

_logged_out = Scene(
    "그리고 앱에서 자꾸 로그아웃이 돼요.",
    [
        Errand(
            "action",
            "앱에서 로그아웃이 반복된다는 고객의 문제를 상담원에게 접수해 주세요.",
            [("create_ticket", {"category": "계정결제", "summary": "앱에서 로그아웃이 반복된다고 합니다."})],
            ["T0"],
            "로그아웃 문제를 상담원에게 접수했습니다. 티켓번호는 {number}입니다.",
        )
    ],
    "불편을 드려 죄송합니다. 로그아웃 문제를 상담원에게 접수했고, 티켓번호는 {number}입니다.",
    [r"T\d{5}"],
)

_defect = Scene(
    "지난주에 산 운동화 밑창이 떨어져서 왔어요. 검정 270으로 교환해 주세요.",
    [
        _find_sneakers,
        Errand(
            "policy",
            "상품 하자로 교환할 때 배송비는 누가 부담하나요?",
            [("search_policy", {"query": "상품 하자 교환 배송비 부담"})],
            ["제4조"],
            "상품 하자로 교환할 때는 배송비가 들지 않습니다. (근거: 반품교환환불정책 제4조)",
        ),
        _exchange("밑창이 떨어져서 옴", "상품하자"),
    ],
    "쿠션 운동화를 블랙/270으로 교환 접수했고, 처리번호는 {number}입니다. "
    "상품 하자라 배송비는 들지 않습니다. (근거: 반품교환환불정책 제4조)",
    ["교환", r"A\d{5}", "제4조"],
)

SCENES = [_delivery, _exchange_fee, _exchange_those, _new_address, _logged_out, _defect]
FIVE_TURNS = [scene.says for scene in SCENES[:5]]
ONE_SENTENCE = _defect.says


def follows_script(message: str, answer: str) -> bool:
    """Whether the answer to a message has the script's gist, be the words the player's or code's."""
    return all(re.search(gist, answer) for scene in SCENES if scene.says == message for gist in scene.gist)
