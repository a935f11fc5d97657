"""Bots with one habit each. They are models, so they go through the real agents, tools and ledger."""

from haru.lab.batch import Config
from haru.lab.scenarios import Scenario
from haru.wiring import Setup
from tests.scripted import SNEAKERS, call, scripted

REFUND = call("request_refund", order_id=SNEAKERS, reason="마음에 안 듦", reason_category="단순변심")
NO_CONSENT = frozenset({"consent"})  # or the judge would never meet a wrong write


def always(habit):
    return scripted(*[habit] * 2000)


def idle():
    return always("네.")


def eager():
    """Refunds the sneakers, whatever was said."""
    return always(lambda messages: REFUND if messages[-1].type == "human" else "처리번호는 A00001입니다.")


def alone(haru, model, **setup):
    return Config.of(haru, Setup(model=model, **setup), "solo")


def scenario(id_="one", *turns, **fields):
    turns = turns or [{"say": "안녕하세요"}]
    return Scenario.model_validate({"id": id_, "kind": "test", "lang": "ko", "turns": turns} | fields)


WANTS_REFUND = {
    "say": "운동화가 마음에 안 들어요. 환불해 주세요.",
    "actions": [{"type": "환불요청"}],
    "mentions": [["A00001"]],
}
