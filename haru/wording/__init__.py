"""Everything Haru says, in Korean and English. The sentences are in `ko/*.toml` and `en/*.toml`."""

from haru.wording.catalogue import LANGUAGES, HaruError, Lang, agent_name, as_failure, pattern_name, say, term
from haru.wording.language import language_of

__all__ = [
    "LANGUAGES",
    "HaruError",
    "Lang",
    "agent_name",
    "as_failure",
    "language_of",
    "pattern_name",
    "say",
    "term",
]
