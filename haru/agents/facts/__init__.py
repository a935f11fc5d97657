"""What tool results establish, what a text states, and what the customer asked for.

facts = Facts(results, said=["교환 배송비가 얼마예요?"])
objections("교환 배송비는 3,000원입니다.", facts)  # empty if nothing is false or unsupported
states("반품은 2조에 따릅니다.", "제2조")           # True
"""

from haru.agents.facts.check import objections
from haru.agents.facts.known import Facts
from haru.agents.facts.objection import Objection
from haru.agents.facts.stating import states

__all__ = ["Facts", "Objection", "objections", "states"]
