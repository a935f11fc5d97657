"""The one Korean analyser. It takes seconds and hundreds of megabytes to load, so all share it."""

import threading
from functools import cache
from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from kiwipiepy import Kiwi

_loading = threading.Lock()


def kiwi() -> "Kiwi":
    with _loading:
        return _load()


@cache
def _load() -> "Kiwi":
    from kiwipiepy import Kiwi

    # The multi-word dictionary holds titles and names, of no use in a shop.
    analyser = Kiwi(num_workers=1, load_multi_dict=False)
    analyser.tokenize("준비")  # Kiwi finishes loading on first use
    return analyser
