"""The team. Two specialists only read; one holds every tool that writes."""

from haru.agents.team.action import action
from haru.agents.team.order import order
from haru.agents.team.policy import policy
from haru.agents.team.specialist import Specialist, Team

BUILT_IN = Team((order, policy, action))

__all__ = ["BUILT_IN", "Specialist", "Team"]
