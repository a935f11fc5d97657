"""Loopback servers that speak Gemini's and OpenAI's wire formats, with a script in place of a model.

They exercise the real clients and count what is sent. They are not those services, and no LLM is involved.
"""

from tests.standin.gemini import GeminiStandIn
from tests.standin.openai_style import OpenAIStandIn
from tests.standin.script import FIVE_TURNS, ONE_SENTENCE

__all__ = ["FIVE_TURNS", "ONE_SENTENCE", "GeminiStandIn", "OpenAIStandIn"]
