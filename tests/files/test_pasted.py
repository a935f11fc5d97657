"""A pasted table reads alike from a spreadsheet, CSV and Markdown."""

import unicodedata

import pytest

from haru.files.pasted import as_markdown, read_pasted
from haru.wording import HaruError

TABS = "매장\t전화\t비고\n강남점\t02-1\t1,000원 할인\n판교점\t031-2\t\n"
CSV = '매장,전화,비고\n강남점,02-1,"1,000원 할인"\n판교점,031-2,\n'
MARKDOWN = "| 매장 | 전화 | 비고 |\n|:--|--:|---|\n| 강남점 | 02-1 | 1,000원 할인 |\n| 판교점 | 031-2 | |\n"


def cells(text):
    table = read_pasted(text)
    return [table.columns, *table.rows.values()]


@pytest.mark.parametrize(
    "text",
    [
        TABS,
        TABS.strip(),
        "\ufeff" + TABS.replace("\n", "\r\n"),
        "매장 목록\t\t\n\t\t\n" + TABS + "\t\t\n",
        "".join(f"\t{line}\t\n" for line in TABS.splitlines()),
        TABS.replace("1,000원 할인", '"1,000원\n할인"'),
        TABS.replace(" ", "\u00a0"),
        unicodedata.normalize("NFD", TABS),
        CSV,
        CSV.replace("\n", "\r"),
        CSV.replace("점,", "점, "),
        TABS.replace("\t", ";"),
        f"```csv\n{CSV}```",
        MARKDOWN,
        "## 매장, 전화\n\n" + MARKDOWN.replace("강남점", "**강남점**").replace("원 ", "원<br>"),
        "매장 | 전화 | 비고\n--- | --- | ---\n강남점 | 02-1 | 1,000원 할인\n판교점 | 031-2",
        TABS.replace("\t", " | "),
    ],
)
def test_every_way_of_pasting_gives_the_same_table(text):
    assert cells(text) == [
        ("매장", "전화", "비고"),
        ("강남점", "02-1", "1,000원 할인"),
        ("판교점", "031-2", ""),
    ]


def test_a_spreadsheets_bare_quotation_marks_stay():
    assert cells('a\tb\n"Best" offer\t27" screen')[1] == ('"Best" offer', '27" screen')


def test_a_table_written_as_markdown_reads_back():
    table = [("a|b", "c;d,e"), ("-", "-"), ("**x**", "`y`"), ("C:\\", "<br>\\|"), ("", '"')]
    assert cells(as_markdown(table[0], tuple(table[1:]))) == table


@pytest.mark.parametrize(
    ("text", "key"),
    [
        ("just some words", "no_header"),
        ("a,b\n\n", "no_rows"),
        ("a,a\n1,2", "twice"),
        ("a,b\nx,1,000", "stray"),
        ("a\t\tb\n1\t2\t3", "stray"),
        ('a,b\n"x,1\ny,2', "quotes"),
    ],
)
def test_what_is_no_table_is_refused_by_name(text, key):
    with pytest.raises(HaruError) as refused:
        read_pasted(text)
    assert refused.value.key == f"pasted.{key}"
