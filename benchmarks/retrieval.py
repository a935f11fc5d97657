"""How often offline search finds the right article, for several ways of splitting.

    python -m benchmarks.retrieval [DATA]

DATA is a folder with `policies/` and `retrieval_questions.csv`; the bundled one by default.
"""

import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from haru.policy import PolicyStore, Splitting
from haru.policy.scoring import QUESTIONS_FILE, load_questions, score
from haru.settings import bundled

SPLITTINGS = {
    "by article": Splitting(),
    "500 characters, overlap 100": Splitting("size", 500, 100),
    "200 characters, overlap 40": Splitting("size", 200, 40),
    "60 characters, no overlap": Splitting("size", 60, 0),
}


def main(data: Path) -> None:
    questions = load_questions(data / QUESTIONS_FILE)
    if not questions:
        sys.exit(f"There is no {QUESTIONS_FILE} in {data}.")
    print("| splitting | chunks | first | in the top three | rightly not found |\n|---|---|---|---|---|")
    with TemporaryDirectory(ignore_cleanup_errors=True) as home:
        index = PolicyStore(data, Path(home)).shared()
        for name, splitting in SPLITTINGS.items():
            build = index.rebuild(splitting)
            result = score(index, questions)
            asked = len(result.answerable)
            print(
                f"| {name} | {build.chunks} | {result.within(1)}/{asked} | {result.within(3)}/{asked} "
                f"| {result.rightly_not_found}/{len(result.unanswerable)} |"
            )


if __name__ == "__main__":
    main(Path(sys.argv[1]) if sys.argv[1:] else bundled("data"))
