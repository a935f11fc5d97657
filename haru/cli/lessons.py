"""List the lessons, or check that every one of them does what it says.

With --verify, each step is run on the offline model in Korean and in English.
"""

import argparse
import sys


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("names", nargs="*", metavar="LESSON", help="a lesson's number or name (default: all)")
    parser.add_argument("--verify", action="store_true", help="run every step; exit 1 if a lesson is wrong")
    parser.add_argument("--lang", choices=("ko", "en"), default="en", help="the language of this output")


def run(args: argparse.Namespace) -> int:
    from haru.lessons.library import load_library
    from haru.lessons.stage import lesson_shop
    from haru.lessons.verify import verify
    from haru.wiring import Haru
    from haru.wording import LANGUAGES, say

    haru, lang = Haru(), args.lang
    library = load_library(haru.settings.data)
    for broken in library.problems:
        print(f"haru: {broken.message(lang)}", file=sys.stderr)
    failed = bool(library.problems)
    for lesson in [library.named(name) for name in args.names] or library.lessons:
        line = say(
            "lessons.verify.line",
            lang,
            number=library.number(lesson),
            id=lesson.id,
            title=lesson.title(lang),
            steps=len(lesson.steps),
        )
        if not args.verify:
            print(line)
            continue
        shop = lesson_shop(haru, library.data(lesson))
        problems = [problem for taken_in in LANGUAGES for problem in verify(shop, lesson, taken_in, lang)]
        print("FAIL" if problems else "ok  ", line, *(f"\n       {each}" for each in problems), flush=True)
        failed = failed or bool(problems)
    return int(failed)
