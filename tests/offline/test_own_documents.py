"""An instructor's own document answers questions in the customer's words."""

import shutil

import pytest

from haru.settings import Settings, bundled
from haru.wiring import Haru

KOREAN = """# 배송과 서비스 안내

## 제1조 (도서산간 배송)
① 제주도와 도서산간 지역은 추가 배송비 4,000원이 붙습니다.

## 제2조 (선물 포장)
① 선물 포장은 상품당 1,500원이며 결제할 때 고를 수 있습니다.

## 제3조 (무인 택배함)
① 무인 택배함에 맡긴 상품은 48시간 동안 보관됩니다.

## 제4조 (생일 혜택)
① 생일이 있는 달에는 5,000원 쿠폰을 드립니다.

## 제5조 (가구 반품)
① 조립한 가구의 반품 배송비는 25,000원입니다.

## 제6조 (상담 시간)
① 전화 상담은 평일 오전 9시부터 오후 6시까지입니다.

## 제7조 (리뷰 보상)
① 사진 리뷰를 남기면 700포인트를 드립니다.

## 제8조 (개인정보)
① 개인정보는 탈퇴한 날로부터 90일 뒤에 파기합니다.

## 제9조 (무료 배송)
① 40,000원 이상 주문하면 무료로 배송합니다.

## 제10조 (미성년자)
① 미성년자는 법정대리인의 동의가 있어야 구매할 수 있습니다.

## 제11조 (명절 휴무)
① 설과 추석 연휴에는 출고하지 않습니다.

## 제12조 (친구 초대)
① 초대한 친구가 첫 주문을 마치면 3,000포인트를 받습니다.

## 제13조 (부재 시 처리)
① 수령인이 부재중이면 다음 날 한 번 더 방문합니다.

## 제14조 (재입고 알림)
① 재입고 알림은 상품 페이지에서 신청합니다.
② 신청은 60일 동안 유지됩니다.
"""
ENGLISH = """# Services

## Article 1 (Parcel lockers)
A parcel left in a locker is kept for 48 hours.

## Article 2 (Birthdays)
Members get a 5,000 won voucher in the month of their birthday.

## Article 3 (Furniture)
Returning assembled furniture costs 25,000 won.

## Article 4 (Recycling)
We collect used ice packs for recycling on Thursdays.
"""


@pytest.fixture(scope="module")
def shop(tmp_path_factory):
    folder = tmp_path_factory.mktemp("documents")
    data = shutil.copytree(bundled("data"), folder / "data")
    (data / "policies" / "배송안내.md").write_text(KOREAN, encoding="utf-8")
    (data / "policies" / "en" / "services.md").write_text(ENGLISH, encoding="utf-8")
    return Haru(Settings(home=folder / "home", data=data))


@pytest.mark.parametrize("mode", ["course", "lean"])
@pytest.mark.parametrize(
    ("question", "fact"),
    [
        ("제주도는 배송비가 더 붙나요?", "4,000원"),
        ("동생 줄 건데 선물 포장 돼요?", "1,500원"),
        ("택배함에 넣어두면 며칠이나 보관해줘요?", "48시간"),
        ("생일에 뭐 주는 거 있어요?", "5,000원"),
        ("가구 반품할 때 배송비 얼마예요?", "25,000원"),
        ("전화 상담 몇 시까지 해요?", "오후 6시"),
        ("리뷰 쓰면 포인트 주나요?", "700포인트"),
        ("제 개인정보는 언제 지워져요?", "90일"),
        ("얼마 이상 사야 무료 배송이에요?", "40,000원"),
        ("미성년자도 살 수 있나요", "법정대리인"),
        ("How long will my parcel stay in the locker?", "48 hours"),
        ("Do I get anything for my birthday?", "5,000"),
        ("What does it cost to return furniture?", "25,000"),
        ("Can you take my ice packs for recycling?", "Thursdays"),
        ("추석에도 배송하나요?", "연휴"),
        ("친구 초대하면 포인트 얼마 받아요?", "3,000포인트"),
        ("친구가 그러던데 사이즈 교환 배송비 얼마예요?", "6,000원"),
        ("집에 아무도 없으면 택배는 어떻게 돼요?", "한 번 더"),
        ("선풍기 재입고 알림 걸면 언제까지 가요?", "60일"),
        ("드론으로도 갖다주나요?", "규칙 기반"),
    ],
)
def test_a_question_is_answered_from_the_article_that_search_finds(talk, shop, mode, question, fact):
    [turn] = talk(question, app=shop, mode=mode)
    assert fact in turn.answer and not turn.records
    assert "HR2026" not in turn.answer and ("확인되지" not in turn.answer or fact == "규칙 기반")
