"""What is wrong with one part of an answer."""

from dataclasses import dataclass
from typing import Literal

from haru.wording import Lang, say

Kind = Literal[
    "figure", "free", "status", "grade", "stock", "option", "address", "payment", "eligibility",
    "deed", "promise", "code", "citation", "feature", "markup",
]  # fmt: skip


@dataclass(frozen=True)
class Objection:
    kind: Kind
    quote: str  # the words objected to
    span: tuple[int, int]  # what must go if the model insists
    truth: tuple[str, ...] = ()  # what holds instead, in code's words

    def explained(self, lang: Lang) -> str:
        return say(f"facts.objection.{self.kind}", lang, quote=self.quote[:200])
