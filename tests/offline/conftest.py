import pytest

from haru.models.choice import choose_model
from haru.wiring import Setup


@pytest.fixture
def talk(haru):
    """Plays messages in a new workspace, and returns the turns."""

    def play(*messages, customer="C003", seed=None, app=haru, **setup):
        model = choose_model(app.settings, "offline", seed=seed)
        chat = app.new_chat(app.ledger.scratch(), customer, Setup(model=model, **setup))
        turns = [chat.say(message) for message in messages]
        assert not any(turn.failure for turn in turns)
        return turns

    return play
