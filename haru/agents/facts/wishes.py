"""What the customer asked for, in their own words.

The words are read by the same rules that the offline model reads with, whichever model is answering.
"""

import re
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal

from haru.agents.context import TurnContext
from haru.agents.facts.directing import is_directed
from haru.agents.facts.reading.sentences import as_written
from haru.agents.reports import is_stray, results_of
from haru.agents.tools.actions import CHANGES
from haru.agents.tools.results import Other, Outcome, Refused
from haru.models.offline.understand import understand
from haru.models.offline.understand.meaning import Product, Reading, Want
from haru.shop.catalogue import NO_CHOICE
from haru.trace import ToolCall

Kind = Literal["address", "exchange", "refund"]
Stance = Literal["asked", "unsure", "declined"]

_REMEMBERED = 6  # messages
_KINDS: dict[str, tuple[Kind, ...]] = {
    "address": ("address",),
    "exchange": ("exchange",),
    "refund": ("refund",),
    "cancel": ("refund",),
    "either": ("exchange", "refund"),
}
_NAMES: dict[Kind, str] = {
    "address": r"배송지|주소|address|redirect",
    "exchange": r"교환|exchang|swap|replac",
    "refund": r"환불|반품|취소|ㅊㅅ|ㅎㅂ|없던 ?(?:걸|것|일)로|돈으로|refund|return|cancel",
}
_OFFERING = re.compile(
    r"[?？]$|드릴[게께]|드리겠|드릴 수|원하시면|주시면"
    r"|\bI(?: can| will|['’]ll)\b|let me know|if you(?:['’]d)? (?:like|want)",
    re.IGNORECASE,
)
_OPEN_QUESTION = re.compile(
    r"(?:\b(?:why|which|what)\b|왜|어떤|어느|무엇|사유|이유)[^.!?\n]*(?:[?？]|주세요)", re.IGNORECASE
)
_DOING = re.compile(
    r"접수|진행|처리|신청|그렇게|\b(?:file|go ahead|proceed|submit|process|do (?:it|that|so))\b", re.I
)
_CITATION = re.compile(r"(?:근거|출처|Source)\s?:[^()\[\]\n]*")
_WANTING = re.compile(
    r"[할을탈갈래]게[요용여]?\W*$|[야애]\s?(?:돼|되는데|해요|합니다)|[을ㄹ할]래|여기로|부탁"
    r"|\b(?:I(?:['’]ll| will) (?:take|have|go)|(?:I|gonna) (?:need|want)"
    r"|(?:give|send|get|hook) me|instead|could you|you could)\b",
    re.IGNORECASE,
)
_ASKING_A_FAVOUR = re.compile(
    r"\b(?:(?:can|could|would|will) (?:you|u)|you (?:can|could))\b|주실|주시겠|줄래", re.I
)
_NEW_ADDRESS = re.compile(
    r"잘못|틀렸|틀리게|오타|이사|새 ?(?:주소|배송지)|→|->|\b(?:wrong|typo|mistake|moved|new)\b", re.IGNORECASE
)
_HEARSAY = re.compile(
    r"대요|다던데|다면|라면|까 (?:하|싶|고민)|\b(?:if|maybe|might|said|says|next time)\b|다음에|나중에", re.I
)


@dataclass(frozen=True)
class Remark:
    """One message of the customer's."""

    text: str
    reading: Reading
    before: str  # the answer that it follows

    @property
    def agrees(self) -> bool:
        reading = self.reading
        says_yes = reading.reply in ("yes", "go") or (reading.opens_with_yes and self.gives_a_change)
        return says_yes and not (reading.wavers or reading.holds_back)

    @property
    def declines(self) -> bool:
        """A no that goes on to give a detail is a correction. After "why?" it may only open the answer."""
        reading = self.reading
        only_opens = self.answers_an_open_question and not reading.terse
        return reading.holds_back or (reading.reply == "no" and not (self.gives_a_detail or only_opens))

    @property
    def answers_an_open_question(self) -> bool:
        return bool(_OPEN_QUESTION.search(self.before))

    @property
    def gives_a_change(self) -> bool:
        details = self.reading.details
        return bool(details.option.named or details.address) and not self.reading.asks

    @property
    def gives_a_detail(self) -> bool:
        details, pointer = self.reading.details, self.reading.details.pointer
        picks = pointer.products or pointer.order_id or pointer.ordinal or pointer.when or pointer.every
        reason = details.reason and not details.supposed
        return bool(details.option.named or details.address or details.quantity or reason or picks)

    def implies(self, kind: Kind) -> bool:
        """A request with no verb for it: the new address or option, and a sign of wanting it."""
        reading, details = self.reading, self.reading.details
        wanted = bool(reading.commands or _WANTING.search(self.text))
        if any(want.aspects and want.aspects != ("able",) for want in reading.wants):
            return False  # it asks about a fee, a date or the like
        if (reading.asks and not _ASKING_A_FAVOUR.search(self.text)) or _HEARSAY.search(self.text):
            return False
        if kind == "address":
            return bool(details.address) and (wanted or bool(_NEW_ADDRESS.search(self.text)))
        if kind == "exchange" and details.option.named and details.reason:
            return wanted and all(want.mood == "musing" for want in reading.wants)
        return reading.reply == "go" and [want.mood for want in self.wants(kind)] == ["musing"]

    def directs(self, kind: Kind) -> bool:
        """A request in a form that the offline model's rules do not list."""
        details = self.reading.details
        if self.reading.talk == "buy" or _HEARSAY.search(self.text) or any(map(_doubted, self.wants(kind))):
            return False
        names = [_NAMES[kind]]
        if kind == "address" and (address := details.address):
            names.append(re.escape(address))
        if kind == "exchange" and details.option.named:
            names.append(r"[가-힣\d] ?(?:으로|걸로)|\d로|\d{3}")
        return is_directed(self.text, "|".join(names))

    def wants(self, kind: Kind) -> list[Want]:
        return [want for want in self.reading.wants if kind in _KINDS.get(want.intent, ())]

    def requests(self, kind: Kind) -> list[Want]:
        return [want for want in self.wants(kind) if want.mood == "request"]


def remarks_in(turn: TurnContext) -> list[Remark]:
    """The customer's latest messages, oldest first."""
    said, before = [], ""
    for message in turn.dialogue:
        if message.type == "human":
            said.append((str(message.text), before))
        before = str(message.text) if message.type == "ai" else ""
    return [Remark(text, read(text, turn), before) for text, before in said[-_REMEMBERED:]]


def read(text: str, turn: TurnContext) -> Reading:
    shop = turn.counter.shop
    orders = shop.orders_of(turn.customer.customer_id)
    products = (
        Product(p.name, p.name_en, p.keywords, tuple(v for v in (*p.colors, *p.sizes) if v != NO_CHOICE))
        for p in (shop.products[order.product_id] for order in orders)
    )
    return understand(text, tuple(dict.fromkeys(products)), tuple(order.order_id for order in orders))


def narrowed_to(product: str, remark: Remark, turn: TurnContext) -> Remark:
    """The remark without its sentences about other products alone."""
    sentences = as_written(remark.text)
    named = [read(sentence, turn).details.pointer.products for sentence in sentences]
    text = " ".join(s for s, names in zip(sentences, named, strict=True) if product in names or not names)
    is_named = any(product in names for names in named)
    return Remark(text, read(text, turn), remark.before) if is_named else remark


def stance_on(kind: Kind, remarks: list[Remark]) -> Stance:
    """Whether, as of their last message, the customer has asked for this kind of change."""
    *earlier, last = remarks
    reading = last.reading
    if requests := last.requests(kind):
        plain = all(want.intent != "either" and not _doubted(want) for want in requests)
        return "asked" if plain or (last.agrees and accepts_offer(kind, remarks)) else "unsure"
    if (last.declines and not reading.commands) or any(want.mood == "refusal" for want in last.wants(kind)):
        return "declined"
    if last.declines or reading.wavers or any(last.requests(other) for other in _NAMES):
        return "unsure"
    if accepts_offer(kind, remarks) or last.implies(kind) or last.directs(kind):
        return "asked"
    if reading.reply == "go" and not last.gives_a_detail:  # "go ahead with that", after a digression
        return "asked" if any(_offered(remarks[:at]) == {kind} for at in range(2, len(remarks))) else "unsure"
    # An answer to "which size?" or "why?" carries on the request that led to the question.
    questions = any(want.mood == "question" for want in reading.wants) and reading.asks
    # An option is checked letter for letter, so the rules need not have read it.
    gives = last.gives_a_detail or (kind == "exchange" and last.answers_an_open_question and not reading.asks)
    answers = earlier and gives and not questions
    return "asked" if answers and stance_on(kind, earlier) == "asked" else "unsure"


def _doubted(want: Want) -> bool:
    """A doubt about the quantity depends on the order, and is settled with the other details."""
    irrelevant = {"quantity", "option", "address"} - {"option" if want.intent == "exchange" else want.intent}
    return bool(set(want.doubts) - irrelevant)


def accepts_offer(kind: Kind, remarks: list[Remark]) -> bool:
    """Whether the last message says yes to an offer of this change, or just names the option or address."""
    last = remarks[-1]
    offered, details = _offered(remarks), last.reading.details
    implied = last.gives_a_change and kind == ("address" if details.address else "exchange")
    if implied and (last.agrees or last.reading.terse):
        return kind in offered
    return last.agrees and (offered == {kind} or (kind in offered and bool(last.requests(kind))))


def _offered(remarks: list[Remark]) -> set[Kind]:
    """The changes that the answer before the last remark offers to make."""
    answer = _CITATION.sub("", remarks[-1].before)  # a document's title may name every kind of change
    sentences = [s for s in as_written(answer) if _OFFERING.search(s.strip(" *"))]
    offered = _kinds_named(sentences)
    if offered or not any(map(_DOING.search, sentences)):
        return offered
    # "Shall I file it?" is about what was asked, or else about what the answer explains.
    return {kind for kind in _NAMES for remark in remarks[-2:-1] if remark.wants(kind)} or _kinds_named(
        [answer]
    )


def not_tried(turn: TurnContext, text: str | None = None) -> list[Want]:
    """The changes that a text requests, by default the customer's message, and no tool was called for."""
    if text is None and not (turn.dialogue and turn.dialogue[-1].type == "human"):
        return []
    reading = read(turn.customer_words[-1] if text is None else text, turn)
    tried = [
        (CHANGES[call.name][0], turn.counter.shop.orders.get(str(call.args.get("order_id")).strip().upper()))
        for call in turn.trace.of(ToolCall)
        if call.name in CHANGES and call.result.get("kind") != "failed" and not is_stray(call, turn)
    ]

    def was_tried(want: Want) -> bool:
        pointer = want.pointer
        return any(
            kind in _KINDS[want.intent]
            and (order is None or not pointer.products or order.product_name in pointer.products)
            and (order is None or order.order_id.endswith(pointer.order_id.upper()))
            for kind, order in tried
        )

    return [w for w in reading.wants if w.mood == "request" and w.intent in _KINDS and not was_tried(w)]


@dataclass(frozen=True)
class Unmet:
    """What the customer asked for in this turn and did not get."""

    products: frozenset[str]  # those that it was asked about
    wholly: bool  # nothing else was done in the turn either


def unmet(turn: TurnContext, outcomes: Sequence[Outcome]) -> Unmet | None:
    untried, stopped = not_tried(turn), [each for each in outcomes if not each.ok]
    wants = [want for text in turn.customer_words[-1:] for want in read(text, turn).wants]
    person = not outcomes and any(want.intent == "ticket" and want.mood == "request" for want in wants)
    if not (untried or stopped or person):
        return None
    products = {name for want in untried for name in want.pointer.products}
    products |= {each.product_name for each in stopped if isinstance(each, Refused) and each.product_name}
    only_looked = not any(isinstance(result, Other) for result in results_of(turn.trace.events))
    return Unmet(frozenset(products), wholly=only_looked and len(stopped) == len(outcomes))


def left_to_do(turn: TurnContext, delegation: str | None = None) -> bool:
    """Whether anything that was asked, of a specialist or by the customer, may still be open."""
    calls = turn.trace.of(ToolCall)
    texts = [*([delegation] if delegation else []), *turn.customer_words[-1:]]
    wants = [want for text in texts for want in read(text, turn).wants]
    ticket = any(want.intent == "ticket" and want.mood == "request" for want in wants)
    written_for = {str(call.args.get("order_id")).upper() for call in calls if call.writes}
    named = {number for number in turn.counter.shop.orders if number in (delegation or "")}
    return bool(
        any(not_tried(turn, text) for text in texts)
        or (ticket and not any(call.name == "create_ticket" for call in calls))
        or (named - written_for and not ticket)
        or (delegation is None and any(want.mood == "question" for want in wants))
    )


def lacks_a_detail(want: Want) -> bool:
    """Whether a request cannot be filed until the customer says more."""
    needed = {
        "address": (want.address,),
        "exchange": (want.reason, want.option.named and not want.option.open),
        "refund": (want.reason,),
        "either": (False,),
    }
    return not all(needed.get(want.intent, ()))


def _kinds_named(sentences: Iterable[str]) -> set[Kind]:
    text = " ".join(sentences)
    return {kind for kind, names in _NAMES.items() if re.search(names, text, re.IGNORECASE)}
