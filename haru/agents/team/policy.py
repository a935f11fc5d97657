"""정책안내: it searches the policy documents and cites the article."""

from haru.agents.team.specialist import Specialist, prompt_beside
from haru.agents.tools.policies import search_policy

policy = Specialist(
    "policy",
    description="교환·반품·환불, 멤버십 등 쇼핑몰의 규정을 정책 문서에서 찾는다.",
    description_en="Finds the shop's rules in its policy documents: exchanges, returns, refunds, membership.",
    prompt=prompt_beside(__file__, "policy", "ko"),
    prompt_en=prompt_beside(__file__, "policy", "en"),
    tools=[search_policy],
)
