"""What a message means: the result of understanding, and all that deciding gets to see of it."""

from collections import defaultdict
from dataclasses import dataclass, field
from typing import Literal

from haru.models.offline.understand.text import prepared

# request: do it. question: tell me. musing: might want it, so offer. story: only telling. refusal: do not.
Mood = Literal["request", "question", "musing", "story", "refusal"]
Reply = Literal["yes", "go", "no", ""]  # "go" says to go ahead in so many words

CHANGES = ("exchange", "refund", "cancel", "address")
ABOUT_AN_ORDER = (*CHANGES, "either")  # either: an exchange or a refund, not yet chosen
FURTHEST = 99  # as a step between sizes: the last one there is
SOME = -1  # as a quantity: not all, but how many is unsaid
MIND, DEFECT, WRONG_ITEM, OWN_FAULT = "단순변심", "상품하자", "오배송", "고객과실"
SHOPS_FAULT = (DEFECT, WRONG_ITEM)


@dataclass(frozen=True)
class Product:
    """A product as a tool result describes it."""

    name: str
    name_en: str = ""
    keywords: tuple[str, ...] = ()
    options: tuple[str, ...] = ()  # its colours and sizes


@dataclass(frozen=True)
class When:
    """A time as it was said. It becomes dates once today's date is known."""

    kind: str  # a cue of `when`, or weekday, days_ago, month, day
    numbers: tuple[int, ...] = ()
    delivered: bool = False  # the time of delivery, not of ordering
    anchored: bool = False  # said of an order: "bought yesterday", not "I was ill yesterday"
    words: str = ""


@dataclass(frozen=True)
class Pointer:
    """Every clue to which order is meant."""

    order_id: str = ""
    products: tuple[str, ...] = ()  # names of the known products that the words fit
    words: str = ""  # what the customer called it, known or not
    when: When | None = None
    state: str = ""
    option: tuple[str, ...] = ()  # the colour or size that the customer has now
    ordinal: int = 0
    every: bool = False
    pronoun: bool = False
    unsure: bool = False

    @property
    def names_order(self) -> bool:
        timed = self.when is not None and self.when.anchored
        return bool(self.order_id or self.words or self.state or timed)


@dataclass(frozen=True)
class Option:
    """The option asked for in an exchange."""

    color: str = ""
    size: str = ""
    same: bool = False
    step: int = 0  # sizes up or down
    sized: bool = False  # the complaint or the wish is about size
    firm: bool = False  # marked as the one wanted, not merely mentioned
    open: bool = False  # a part of it is still to be chosen: "black, in a bigger size"
    other_color: bool = False  # "the other colour", which settles it if there are two
    unsure: bool = False  # another one that was named may be meant
    kept: str = ""  # "color" or "size", if that is to stay as it is

    @property
    def named(self) -> bool:
        return bool(self.color or self.size or self.same or self.step or self.other_color)


@dataclass(frozen=True)
class Want:
    """One thing that the message asks for, asks about or reports."""

    intent: str  # one of ABOUT_AN_ORDER, or another key of `decide`'s handlers
    mood: Mood = "question"
    pointer: Pointer = Pointer()
    reason: str = ""
    reason_words: str = ""
    faint: bool = False  # the reason is told by the classifier alone, with no listed sign
    supposed: bool = False  # the reason is only a case in question: "if it were broken"
    option: Option = Option()
    address: str = ""
    quantity: int | None = None
    aspects: tuple[str, ...] = ()  # what a question wants to know
    subject: str = ""  # a ticket's category, or the grade, payment method or record that is asked about
    loose: bool = False  # "change it", which does not say what of it
    urgent: bool = False
    doubts: tuple[str, ...] = ()  # why a request is read back before it is filed
    words: str = ""

    def says(self, cue: str) -> bool:
        return prepared(self.words).has(cue)

    @property
    def asks_for_a_change(self) -> bool:
        return self.mood == "request" and self.intent in ABOUT_AN_ORDER

    @property
    def is_vague(self) -> bool:
        """A question with no clear subject, which may well be rhetorical: "how am I to wear these?"."""
        return self.intent == "unknown" or self.aspects in (("feature",), ("sold",), ("sold", "feature"))


@dataclass(frozen=True)
class Reading:
    """A whole message: its own wants, and the signs by which it may lean on the conversation."""

    wants: tuple[Want, ...]
    details: Want  # the details anywhere in the message, in case it answers or continues something
    each: tuple[Want, ...] = ()  # the same for each product, if several are named
    topic: str = ""  # the classifier's likeliest
    odds: dict[str, float] = field(default_factory=lambda: defaultdict(float))  # of each topic and intent
    hunch: Want | None = None  # the question that the likeliest topic stands for
    reply: Reply = ""
    talk: str = ""  # override, elsewhere, identity, buy, thanks or greeting
    meta: str = ""  # why, again or team: it is about the conversation
    novel: frozenset[str] = frozenset()  # what a question names that no rule knows
    terse: bool = False  # nothing but a reply and details
    opens_with_yes: bool = False
    asks: bool = False  # has the form of a question somewhere
    commands: bool = False  # has a "please" or the like somewhere
    holds_back: bool = False  # "not yet", "later", "I'll keep it"
    wavers: bool = False  # as a reply, it may put the matter off: "270, but let me measure first"
    elliptic: bool = False  # "and the tumbler?"
    corrects: bool = False  # "I meant the coffee"
    also: bool = False  # "the coffee too"
    same_address: bool = False  # "send it there"

    def chance(self, *topics: str) -> float:
        return sum(self.odds[topic] for topic in topics)
