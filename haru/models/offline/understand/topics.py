"""The topic classifier's reading of a message, for questions whose wording the vocabulary lacks."""

from dataclasses import replace

from haru.models.offline.learned import chances
from haru.models.offline.understand.meaning import Hunch, Want
from haru.models.offline.understand.scope import Scope
from haru.models.offline.understand.subjects import Subjects
from haru.models.offline.vocabulary import names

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


def topic_chances(scope: Scope) -> dict[str, float]:
    return chances("topics", scope, topic_hints(scope))


def topic_hints(scope: Scope) -> tuple[str, ...]:
    """The cues that occur, for the classifier to weigh."""
    cues = [f"{group}.{name}" for group in HINTS for name in names(group)]
    return tuple(name for name in (*cues, "service.any") if scope.has(name))


def read_hunch(subjects: Subjects) -> Hunch | None:
    scope, text = subjects.scope, subjects.scope.text
    topic, chance = next(iter(topic_chances(scope).items()))
    of_the_shop = scope.mentions or text.has("topic.shop") or text.has("product_fact.feature")
    if topic not in _INTENTS or (topic == "elsewhere" and of_the_shop):
        return None
    want = Want(_INTENTS[topic], aspects=(topic,), words=text.raw)
    if want.intent == "membership":
        grades = text.find_any("grade")
        mine = topic != "mine" and (text.has("club.mine") or (not grades and topic in ("rate", "benefits")))
        subject = grades[-1].value if grades and not mine and topic != "mine" else ""
        return Hunch(topic, chance, replace(want, aspects=("mine",) * mine + want.aspects, subject=subject))
    if topic == "timing":
        want = replace(want, subject=next((payment.value for payment in text.find_any("payment")), ""))
    want = subjects.filled(want, subjects.last, text.whole)
    return Hunch(topic, chance, replace(want, pointer=replace(want.pointer, unsure=False)))
