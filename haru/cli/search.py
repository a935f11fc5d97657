"""Search the policy documents as the policy agent does. A missing index is built first."""

import argparse
import sys
from textwrap import shorten

from haru.cli.index import remote_embedder
from haru.wording import LANGUAGES, say

_FIELDS = ("doc_title", "article", "text", "score")


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("queries", nargs="+", metavar="QUERY", help="a question; quote each one")
    parser.add_argument("--json", action="store_true", help="print each query's hits as one line of JSON")
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="language of the notes")


def run(args: argparse.Namespace) -> int:
    from haru.files.text import json_line
    from haru.policy import PolicyStore
    from haru.settings import load_settings

    settings = load_settings()
    index = PolicyStore(settings.data, settings.home, settings.chroma_url).shared()
    remote = remote_embedder(settings)
    for query in args.queries:
        hits = index.search(query, remote)
        if args.json:
            print(json_line([{name: getattr(hit, name) for name in _FIELDS} for hit in hits]))
            continue
        print(query)
        for hit in hits:
            note = "" if hit.found else say("policy.below_cutoff", args.lang)
            print(f"  {hit.score:.2f}", *filter(None, [hit.doc_title, hit.article, hit.heading, note]))
            print(f"       {shorten(hit.text, 100, placeholder='...')}")
    status = index.status(remote.name if remote else None)
    if status.state != "ready":
        print(status.message(args.lang), file=sys.stderr)
    return 0
