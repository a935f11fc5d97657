"""Everything Haru says, in Korean and English. The sentences are in `ko/*.toml` and `en/*.toml`."""

from haru.wording.catalogue import LANGUAGES, HaruError, Lang, say, term
from haru.wording.language import language_of

__all__ = ["LANGUAGES", "HaruError", "Lang", "language_of", "say", "term"]
