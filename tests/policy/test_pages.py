from haru.policy.pages import join_pages

FULL = "회사는 고객이 주문한 상품을 받은 날부터 정해진 기간 안에 요청하면 "  # as wide as the page


def test_a_word_broken_at_the_edge_is_whole_and_two_words_stay_apart():
    assert join_pages([f"{FULL}상품을 교\n환해 드립니다."]).strip() == f"{FULL}상품을 교환해 드립니다."
    assert join_pages([f"{FULL}대금을\n돌려 드립니다."]).strip() == f"{FULL}대금을 돌려 드립니다."
    assert join_pages([f"{FULL}6,000\n원을 받습니다."]).strip() == f"{FULL}6,000원을 받습니다."


def test_a_lettered_item_is_told_from_the_end_of_a_sentence():
    assert join_pages([f"{FULL}교환하는 경우\n다. 그 밖의 경우"]).endswith("경우\n다. 그 밖의 경우")
    assert join_pages([f"{FULL}교환합니\n다. 다만 한 번입니다."]).endswith("교환합니다. 다만 한 번입니다.")


def test_headers_and_footers_go_but_headings_at_the_top_of_each_page_stay():
    pages = [f"제{n}조\n내용입니다.\n이용약관 2026-07-25\n- {n} -" for n in (1, 2, 3)]
    assert join_pages(pages).split() == [
        "제1조",
        "내용입니다.",
        "제2조",
        "내용입니다.",
        "제3조",
        "내용입니다.",
    ]


def test_a_sentence_runs_on_over_a_footer():
    pages = [f"{FULL}대금을\nshop.example 1/2", "돌려 드립니다.\nshop.example 2/2"]
    assert join_pages(pages).strip() == f"{FULL}대금을 돌려 드립니다."


def test_pages_that_are_all_alike_are_kept():
    assert join_pages(["반품 불가", "반품 불가"]).count("반품 불가") == 2
