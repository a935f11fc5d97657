"""What forty students would otherwise all wait for, done before the first one is let in."""

from contextlib import suppress

from haru.lessons.library import load_library
from haru.lessons.stage import lesson_shop
from haru.models.choice import choose_model
from haru.wiring import Haru, Setup
from haru.wording import LANGUAGES, HaruError, say


def warm_up_for_class(haru: Haru) -> None:
    """It calls no service. Whoever needs a part that fails here is told then."""
    haru.warm_up()
    with suppress(HaruError):
        shops = [
            lesson_shop(haru, data) for data in dict.fromkeys(load_library(haru.settings.data).shops.values())
        ]
        for shop in shops:
            shop.prepare_index()
        for shop in shops[:1]:
            _rehearse(shop)


def _rehearse(haru: Haru) -> None:
    """Much is loaded and compiled only when a turn first needs it."""
    workspace, offline = haru.ledger.scratch(), Setup(choose_model(haru.settings, "offline"))
    try:
        for lang in LANGUAGES:
            chat = haru.new_chat(workspace, setup=offline)
            for message in say("chat.example.course.five_turns", lang).splitlines()[1:]:
                chat.say(message)
    finally:
        haru.ledger.drop(workspace.id)
