"""Many writers at once, in threads and in processes."""

import os
import re
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from haru.wiring import Setup
from tests.ledger import workers
from tests.processes import context
from tests.scripted import COLD_BREW, SNEAKERS, call, scripted
from tests.shop.shopper import Shopper

THREADS, PROCESSES = 30, 4
RECENT = [
    order.order_id
    for order in workers.SHOP.orders.values()
    if order.status == "배송완료" and (workers.TODAY - order.delivered_at).days <= 30
][:12]


def numbered(letter, count):
    return [f"{letter}{number:05}" for number in range(1, count + 1)]


def test_30_threads_and_4_processes_lose_nothing_repeat_no_number_and_decide_nothing_twice(haru, where):
    start, results = context.Barrier(THREADS + PROCESSES), context.Queue()
    others = [
        context.Process(
            target=workers.race, args=(where, f"process {n}", RECENT, start, results), daemon=True
        )
        for n in range(PROCESSES)
    ]
    for process in others:
        process.start()

    def race(n):
        start.wait(120)
        return workers.file_and_decide(haru.ledger.workspace(), f"thread {n}", RECENT)

    with ThreadPoolExecutor(THREADS) as pool:
        outcomes = list(pool.map(race, range(THREADS)))
    outcomes += [results.get(timeout=120) for _ in others]
    filed, decided, tickets = (
        sorted(item for own in kind for item in own) for kind in zip(*outcomes, strict=True)
    )

    with haru.ledger.workspace().reading() as records:
        actions, stored_tickets = records.actions.find(), records.tickets.find()
    assert [action.action_id for action in actions] == numbered("A", len(RECENT))
    assert filed == [(action.action_id, action.order_id, action.reason) for action in actions]
    assert decided == [(action.action_id, action.status, action.decided_by) for action in actions]
    assert tickets == [(ticket.ticket_id, ticket.summary) for ticket in stored_tickets]
    assert [number for number, _ in tickets] == numbered("T", (THREADS + PROCESSES) * len(RECENT))


def test_no_receipt_shows_another_conversations_record(haru, workspace):
    """Thirty conversations of one customer, on one graph: only the turn tells their records apart."""

    def act(messages):
        last = messages[-1]
        if last.type == "tool":
            return "확인했습니다."
        address = re.search(r"서울.*?\d+", last.text)[0]
        if "[고객이 한 말]" not in last.text:
            return call("ask_action_agent", situation=address)
        return [
            call("change_shipping_address", order_id=COLD_BREW, new_address=address),
            call("create_ticket", category="배송", summary=address),
        ]

    setup = Setup(model=scripted(*[act] * THREADS * 4))
    chats = {f"서울 중구 세종대로 {n + 1}": haru.new_chat(workspace, "C003", setup) for n in range(THREADS)}
    with ThreadPoolExecutor(THREADS) as pool:
        turns = list(pool.map(lambda to: chats[to].say(f"콜드브루 배송지를 {to} 주소로 바꿔 주세요"), chats))

    assert [turn.answer for turn in turns if len(turn.records) != 2] == []
    for (address, chat), turn in zip(chats.items(), turns, strict=True):
        with workspace.reading() as records:
            [action] = records.actions.find(conversation_id=chat.conversation.id)
            [ticket] = records.tickets.find(conversation_id=chat.conversation.id)
        assert action.new_address == ticket.summary == address
        [report] = [m["data"]["content"] for m in chat.conversation.messages(1) if m["type"] == "tool"]
        receipt = report.splitlines()[-1]
        assert receipt.startswith("[시스템 확인]")
        own = {action.action_id, ticket.ticket_id}
        for shown in (receipt, turn.answer, turn.model_dump_json()):
            assert set(re.findall(r"\b[AT]\d{5}\b", shown)) == own


DECIDER = """
import sys
from haru.wiring import Haru, HaruError
haru = Haru()
desk = haru.desk(haru.ledger.workspace())
with desk.workspace.reading() as records:
    [shown] = records.actions.find()
print(shown.action_id, flush=True)
sys.stdin.readline()
try:
    print(desk.decide(shown.action_id, True, sys.argv[1], uid=shown.uid).decided_by)
except HaruError as error:
    print(error.key)
"""


def test_two_haru_processes_share_one_desk_and_decide_a_refund_once(haru, workspace, where):
    me = Shopper(haru, workspace)
    me.refund(SNEAKERS)
    shared = {"HARU_HOME": str(where.parent)} if isinstance(where, Path) else {"HARU_DATABASE_URL": where}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True, "env": os.environ | shared}
    with (
        subprocess.Popen([sys.executable, "-c", DECIDER, "first"], **pipes) as first,
        subprocess.Popen([sys.executable, "-c", DECIDER, "second"], **pipes) as second,
    ):
        assert [process.stdout.readline() for process in (first, second)] == ["A00001\n"] * 2
        for process in (first, second):
            process.stdin.close()
        answers = {process.stdout.read().strip() for process in (first, second)}

    [record] = me.actions()
    assert record["status"] == "승인완료"
    assert answers == {record["decided_by"], "ledger.not_pending"}
