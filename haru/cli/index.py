"""Rebuild the policy index from the documents in HARU_DATA and any edits made in the dashboard.

It is safe beside a running dashboard, which switches to the new index with its next search.
"""

import argparse
import sys
from typing import TYPE_CHECKING

from haru.wording import LANGUAGES

if TYPE_CHECKING:
    from haru.policy import RemoteEmbedder
    from haru.settings import Settings


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--size", type=int, help="split into chunks of so many characters, not by article")
    parser.add_argument("--overlap", type=int, help="characters that neighbours share (default: a fifth)")
    parser.add_argument(
        "--embedder", choices=["offline", "gemini"], help="default: Gemini when it is the model"
    )
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="language of the report")


def run(args: argparse.Namespace) -> int:
    from haru.files.rules import load_rules
    from haru.policy import PolicyStore, Splitting
    from haru.policy.drift import find_drift
    from haru.settings import load_settings

    settings = load_settings()
    splitting = Splitting()
    if args.size is not None or args.overlap is not None:
        size = splitting.size if args.size is None else args.size
        splitting = Splitting("size", size, size // 5 if args.overlap is None else args.overlap)
    rules = load_rules(settings.data) if (settings.data / "rules.toml").exists() else None
    index = PolicyStore(settings.data, settings.home, settings.chroma_url).shared()
    build = index.rebuild(splitting, remote_embedder(settings, args.embedder), _show_progress)
    print(index.status(build.embedder).message(args.lang))
    for drift in find_drift(index.library.documents(), rules) if rules else ():
        print(drift.message(args.lang), file=sys.stderr)
    return 0


def remote_embedder(settings: "Settings", wanted: str | None = None) -> "RemoteEmbedder | None":
    """Gemini's embedder if it is wanted, or by default if Gemini is the model."""
    from haru.models.choice import choose_model
    from haru.wiring import embedder_of

    return (
        embedder_of(choose_model(settings, "gemini")) if (wanted or settings.model_kind) == "gemini" else None
    )


def _show_progress(share: float) -> None:
    if sys.stderr.isatty():
        print(f"{share:4.0%}", end="\r", file=sys.stderr, flush=True)
