"""The topic classifier's reading of a message, for questions whose wording the vocabulary lacks."""

from dataclasses import replace
from functools import lru_cache

from haru.models.offline.learned import chances
from haru.models.offline.understand.meaning import Want
from haru.models.offline.understand.scope import Scope

SUMS = ("sums", "no_sums")  # as a hunch, either is one that the rules could not work out
# Its labels, by the intent that answers them.
_TOPICS = {
    "orders": ("status", "list", "paid"),
    "product": ("stock", "options", "price", "feature"),
    "membership": ("mine", "rate", "expiry", "minimum", "criteria", "benefits"),
    "policy": ("able", "fee", "window", "timing", "service"),
    "requests": ("requests",),
    "talk": ("override", "elsewhere", "greeting", "thanks", "identity", "limits", "buy", "beyond", *SUMS),
    "meta": ("why", "again", "team"),
}
HINTS = ("act", "aspect", "club", "club_rule", "fault", "order", "product", "product_fact", "talk", "topic")


@lru_cache(maxsize=64)
def topic_chances(scope: Scope) -> dict[str, float]:
    return chances("topics", scope, topic_hints(scope))


def topic_hints(scope: Scope) -> tuple[str, ...]:
    """The cues that occur, for the classifier to weigh."""
    cues = [f"{group}.{name}" for group in HINTS for name in scope.cues(group)]
    return (*cues, *["service.any"] * scope.has("service.any"))


def read_topic(scope: Scope) -> tuple[str, dict[str, float]]:
    """The sentences that ask are also weighed alone, since the story before them would drown them out."""
    text = scope.text
    asking = [sentence for sentence in text.sentences if text.has("form.asking|form.commanding", sentence)]
    whole, point = topic_chances(scope), topic_chances(scope.only(*asking) if asking else scope)
    odds = {topic: (whole[topic] + point[topic]) / 2 for topic in whole}
    topic = max(odds, key=odds.__getitem__)
    return topic, odds | {intent: sum(odds[each] for each in own) for intent, own in _TOPICS.items()}


def as_question(topic: str, scope: Scope, details: Want) -> Want | None:
    """The question that a topic stands for, with the message's details."""
    text, intent = scope.text, next((intent for intent, own in _TOPICS.items() if topic in own), "")
    of_the_shop = topic == "elsewhere" and (scope.mentions or text.has("topic.shop|product_fact.feature"))
    if not intent or of_the_shop or (topic == "service" and text.has("product.sold")):
        return None
    topic = "no_sums" if topic in SUMS else topic
    rule = intent == "membership" and topic != "mine"
    mine = rule and (text.has("club.mine") or (not text.has("grade.any") and topic in ("rate", "benefits")))
    subject = text.only_one("payment") if topic == "timing" else text.only_one("grade") * (rule and not mine)
    aspects = ("mine",) * mine + (topic,)
    pointer = replace(details.pointer, unsure=False)
    return replace(details, intent=intent, mood="question", aspects=aspects, subject=subject, pointer=pointer)
