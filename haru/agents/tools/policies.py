"""The one tool that searches the policy documents."""

from typing import Annotated

from langchain.tools import tool
from pydantic import Field

from haru.agents.tools.orders import Runtime, Text
from haru.agents.tools.results import Passage, Passages
from haru.wording import say


@tool
def search_policy(
    query: Annotated[Text, Field(description="찾을 내용. 한 번에 한 주제")], runtime: Runtime
) -> Passages:
    """쇼핑몰의 정책 문서에서 가까운 조항 다섯 개를 찾는다. found가 false면 관련이 낮다."""
    turn = runtime.context
    passages = [Passage(**vars(hit)) for hit in turn.search(query)] if query.strip() else []
    if any(passage.found for passage in passages):
        return Passages(passages=passages)
    return Passages(ok=False, reason=say("agents.not_in_policy", turn.lang), passages=passages)
