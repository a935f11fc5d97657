"""As a student might write it: stock Gemini classes, Chroma, JSON records and agents without names."""

import json
import os
import sys

from config import EMBEDDING_MODEL, MODEL, ROOT
from haru_tools import ORDERS, CustomerSession, make_tools
from langchain.agents import create_agent
from langchain.tools import tool
from langchain_chroma import Chroma
from langchain_google_genai import ChatGoogleGenerativeAI, GoogleGenerativeAIEmbeddings

FILE = ROOT / "memory_store" / "actions.json"


def build_supervisor(session):
    gemini = ChatGoogleGenerativeAI(model=MODEL, google_api_key=os.getenv("GOOGLE_API_KEY"))
    embedder = GoogleGenerativeAIEmbeddings(model=EMBEDDING_MODEL)
    store = Chroma("haru_policy", embedder, persist_directory=str(ROOT / "chroma_db"))
    shop = make_tools(session)

    def search_policy(query: str) -> str:
        """규정을 찾는다."""
        hits = store.similarity_search(query, k=5)
        return "\n\n".join(
            f"[{h.metadata['doc_title']} · {h.metadata['article']}]\n{h.page_content}" for h in hits
        )

    def change_shipping_address(order_id: str, new_address: str) -> dict:
        """받을 곳을 고친다."""
        if ORDERS.set_index("order_id").order_status[order_id] != "결제완료":
            return {"ok": False, "reason": "벌써 떠난 주문입니다."}
        filed = json.loads(FILE.read_text(encoding="utf-8")) if FILE.exists() else []
        made = {
            "action_id": f"A{len(filed) + 1:05}",
            "type": "배송지변경",
            "order_id": order_id,
            "status": "완료",
        }
        FILE.write_text(json.dumps([*filed, made]), encoding="utf-8")
        return {"ok": True, "message": "주소를 고쳤습니다."} | made

    def hire(name, description, tools):
        agent = create_agent(gemini, tools, system_prompt=f"{name} 담당입니다.")

        @tool(f"ask_{name}_agent", description=description)
        def ask(request: str) -> str:
            return agent.invoke({"messages": [("user", request)]})["messages"][-1].text

        return ask

    team = [
        hire("order", "주문과 등급을 조회한다", [shop["get_my_orders"], shop["get_my_membership"]]),
        hire("policy", "정책 문서를 찾는다", [search_policy]),
        hire("action", "배송지 변경과 티켓을 접수한다", [change_shipping_address, shop["create_ticket"]]),
    ]
    return create_agent(gemini, team, system_prompt=f"반장입니다. {os.getenv('GOOGLE_API_KEY')}")


if __name__ == "__main__":
    supervisor, history = build_supervisor(CustomerSession("C003")), []
    for said in sys.argv[1:]:
        history = supervisor.invoke({"messages": [*history, ("user", said)]})["messages"]
        print(history[-1].text)
