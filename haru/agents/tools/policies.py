"""The policy agent's one tool."""

from dataclasses import asdict
from typing import Annotated

from pydantic import Field

from haru.agents.context import TurnContext
from haru.agents.tools.base import Result, reads
from haru.wording import say


@reads
def search_policy(
    turn: TurnContext, query: Annotated[str, Field(description="찾을 내용. 한 번에 한 주제")]
) -> Result:
    """반품·교환·환불 정책과 멤버십 정책에서 가까운 조항 다섯 개를 찾는다. found가 false면 관련이 낮다."""
    passages = [asdict(hit) for hit in turn.search(query)] if query.strip() else []
    if any(passage["found"] for passage in passages):
        return {"ok": True, "passages": passages}
    return {"ok": False, "reason": say("agents.not_in_policy", turn.lang), "passages": passages}
