"""The guards: code that holds whatever the model does. Each is one LangChain middleware."""

from haru.agents.guards.answer_check import answer_check
from haru.agents.guards.bad_reply import bad_reply
from haru.agents.guards.budget import budget
from haru.agents.guards.consent import consent
from haru.agents.guards.hand_over import hand_over
from haru.agents.guards.outcome import outcome
from haru.agents.guards.receipt import receipt
from haru.agents.guards.wind_up import wind_up

__all__ = ["answer_check", "bad_reply", "budget", "consent", "hand_over", "outcome", "receipt", "wind_up"]
