"""Build time of the offline index against the amount of text: python -m benchmarks.index_build"""

import random
import re
import time
from pathlib import Path
from statistics import median
from tempfile import TemporaryDirectory

from haru.policy import PolicyStore
from haru.settings import bundled

ARTICLES = (20, 200, 2000)
RUNS = 5
QUESTION = "교환 배송비는 얼마인가요?"


def terms(articles: int) -> str:
    """Articles made of the bundled sentences, drawn at random so that no two are the same."""
    files = [*(bundled("data") / "policies").glob("*.md"), bundled("data") / "products.csv"]
    text = "\n".join(path.read_text(encoding="utf-8") for path in sorted(files))
    sentences = re.findall(r"[가-힣][가-힣 ]+다\.", text)
    draw = random.Random(0)
    return "\n".join(
        f"제{n}조(조항)\n" + "\n".join(draw.sample(sentences, 10)) for n in range(1, articles + 1)
    )


def measure(text: str) -> tuple[float, float]:
    """Seconds of processor time for a build, and for a search."""
    with TemporaryDirectory(ignore_cleanup_errors=True) as name:
        folder = Path(name)
        (folder / "policies").mkdir()
        (folder / "policies" / "terms.md").write_text(text, encoding="utf-8")
        index = PolicyStore(folder, folder / "home").shared()
        start = time.process_time()
        index.rebuild()
        build = time.process_time() - start
        index.search(QUESTION)
        start = time.process_time()
        for _ in range(20):
            index.search(QUESTION)
        return build, (time.process_time() - start) / 20


def main() -> None:
    measure(terms(1))  # loads Kiwi and Chroma
    print("| articles | characters | build | against the row above | search |\n|---|---|---|---|---|")
    previous = None
    texts = {articles: terms(articles) for articles in ARTICLES}
    # The sizes take turns, so that a busy spell on the machine falls on all of them.
    rounds = [{articles: measure(text) for articles, text in texts.items()} for _ in range(RUNS)]
    for articles, text in texts.items():
        build, search = map(median, zip(*(times[articles] for times in rounds), strict=True))
        ratio = f"{build / previous:.1f} times" if previous else ""
        print(f"| {articles:,} | {len(text):,} | {build:.2f} s | {ratio} | {search * 1000:.0f} ms |")
        previous = build


if __name__ == "__main__":
    main()
