"""For comparing a copy with a run of one's own."""

import json
import re

from haru.trace.sent import seen_by

_OWN = re.compile(r"\d{4}-\d\d-\d\d \d\d:\d\d:\d\d|\d{10}\.\d+|[0-9a-f]{8}[0-9a-f-]+")


def told(turns):
    """All that the turns show, with what each model call saw in place of its digests."""
    texts = {digest: text for turn in turns for digest, text in turn.trace.texts.items()}
    seen = [seen_by(event, texts) for turn in turns for event in turn.trace.events if event.kind == "model"]
    assert None not in seen
    return [[turn.model_dump(mode="json") for turn in turns], repr(seen)]


def without_ids_and_times(value):
    def untimed(part):
        return {name: each for name, each in part.items() if name not in ("start", "end", "copied", "texts")}

    return _OWN.sub(
        "*", json.dumps(json.loads(json.dumps(value), object_hook=untimed), ensure_ascii=False, indent=1)
    )
