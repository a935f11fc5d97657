import re
from html import unescape

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from haru.ui.markdown import formatted


def inside(text):
    return formatted(text).removeprefix('<div class="haru-answer">').removesuffix("</div>").replace("\n", "")


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ("**환불(7일)**은 **10%**를", "<p><strong>환불(7일)</strong>은 <strong>10%</strong>를</p>"),
        ("**김*윤**님, **010-****-1234**", "<p><strong>김*윤</strong>님, <strong>010-****-1234</strong></p>"),
        ("a *note* and `A00001`\nnext", "<p>a <em>note</em> and <code>A00001</code><br />next</p>"),
        (
            "주문:\n* **운동화**: 3~5일\n* 텀블러",
            "<ul><li><strong>운동화</strong>: 3~5일</li><li>텀블러</li></ul>",
        ),
        ("7. 변심\n30. 불량", '<li value="7">변심</li><li value="30">불량</li>'),
        ("| 상품 | 금액 |\n|---|---|\n| 운동화 | 49,800원 |", '<td data-name="금액">49,800원</td>'),
    ],
)
def test_bold_lists_and_tables_are_shown_as_such(text, expected):
    assert expected in inside(text).replace("<br>", "<br />")


@pytest.mark.parametrize(
    "text",
    [
        "3~5일, 7~10일 ~~그대로~~",
        "010-****-1234 김*수 이*희, 김**님과 이**님, 1234-****-****-5678",
        "2026. 3. 5. 주문",
        "7. 25. 배송완료",
        "$10 또는 20$ :smile: a_b_c 2 * 3 * 4 &amp; \\6,000",
        "https://example.com에서 <https://example.com> [여기](javascript:alert(1))",
        "![x](http://localhost:1/x.png) <img src=x onerror=alert(1)> <b>굵게</b>",
        "[1]: http://example.com",
    ],
)
def test_korean_text_links_images_and_html_stay_as_written(text):
    shown = re.fullmatch("<p>([^<>]*)</p>", inside(text))
    assert shown and unescape(shown[1]) == text


@settings(max_examples=200, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*'*`|-#>\n 가[]()!\\"', "**", "1. ", "<a href=x>", "```", "|-|\n"])))
def test_no_text_makes_an_element_that_can_load_or_run_anything(pieces):
    allowed = (
        "div p br strong em code pre ul ol li table thead tbody tr th td blockquote hr h1 h2 h3 h4 h5 h6"
    )
    assert set(re.findall(r"</?(\w+)", formatted("".join(pieces)))) <= set(allowed.split())
