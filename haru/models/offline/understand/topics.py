"""The topic classifier's reading of a message, for questions whose wording the vocabulary lacks."""

from dataclasses import replace
from functools import lru_cache

from haru.models.offline.learned import chances
from haru.models.offline.understand.meaning import Hunch, Want
from haru.models.offline.understand.scope import Scope

_TALK = ("override", "elsewhere", "greeting", "thanks", "identity", "buy", "why", "again", "beyond")
_INTENTS = {
    **dict.fromkeys(("status", "list", "paid"), "orders"),
    **dict.fromkeys(("stock", "options", "price", "feature"), "product"),
    **dict.fromkeys(("mine", "rate", "expiry", "minimum", "criteria", "benefits"), "membership"),
    **dict.fromkeys(("able", "fee", "window", "timing", "service"), "policy"),
    **dict.fromkeys(_TALK, "talk"),
    "requests": "requests",
}
HINTS = ("act", "aspect", "club", "club_rule", "fault", "order", "product", "product_fact", "talk", "topic")


@lru_cache(maxsize=64)
def topic_chances(scope: Scope) -> dict[str, float]:
    return chances("topics", scope, topic_hints(scope))


def topic_hints(scope: Scope) -> tuple[str, ...]:
    """The cues that occur, for the classifier to weigh."""
    cues = [f"{group}.{name}" for group in HINTS for name in scope.cues(group)]
    return (*cues, *["service.any"] * scope.has("service.any"))


def read_hunch(scope: Scope, details: Want) -> Hunch | None:
    """Its question has the message's details."""
    text = scope.text
    topic, chance = next(iter(topic_chances(scope).items()))
    of_the_shop = topic == "elsewhere" and (scope.mentions or text.has("topic.shop|product_fact.feature"))
    if topic not in _INTENTS or of_the_shop or (topic == "service" and text.has("product.sold")):
        return None
    rule = _INTENTS[topic] == "membership" and topic != "mine"
    mine = rule and (text.has("club.mine") or (not text.has("grade.any") and topic in ("rate", "benefits")))
    cases = text.find_any("payment") if topic == "timing" else text.find_any("grade") * (rule and not mine)
    want = replace(details, intent=_INTENTS[topic], mood="question", aspects=("mine",) * mine + (topic,))
    pointer = replace(details.pointer, unsure=False)
    return Hunch(topic, chance, replace(want, pointer=pointer, subject=cases[-1].value if cases else ""))
