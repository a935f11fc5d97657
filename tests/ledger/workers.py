"""What the other processes do in the tests of concurrency and crashes."""

import contextlib
import gc
import itertools
import multiprocessing
import random
import sys
import time
from datetime import date

from haru.files.shop import load_shop
from haru.ledger.database import Database
from haru.ledger.workspaces import Ledger
from haru.service.counter import Counter
from haru.service.desk import Desk
from haru.settings import bundled
from haru.shop.records import Ticket
from haru.shop.verdicts import Request
from haru.wording import HaruError

SHOP = load_shop(bundled("data"))
TODAY = date(2026, 7, 27)
BATCH = 5


def counter_of(workspace, customer_id):
    return Counter(SHOP, workspace, SHOP.customers[customer_id], TODAY)


def file_and_decide(workspace, name, order_ids):
    """Race the others to refund these orders and decide the refunds. Returns what this one achieved."""
    desk, chance = Desk(SHOP, workspace, TODAY), random.Random(name)
    filed, decided, tickets = [], [], []
    for order_id in order_ids:
        counter = counter_of(workspace, SHOP.orders[order_id].customer_id)
        verdict, _ = counter.submit(Request("refund", order_id, reason=name, reason_category="상품하자"), [])
        number = verdict.action.action_id
        if verdict.outcome == "allowed":
            filed.append((number, order_id, name))
        ticket, _ = counter.file_ticket("기타", f"{name} {order_id}", "보통")
        tickets.append((ticket.ticket_id, ticket.summary))
        try:
            decided.append((number, desk.decide(number, chance.random() < 0.5, name).status, name))
        except HaruError as error:
            assert error.key == "ledger.not_pending", error
    return filed, decided, tickets


def race(where, name, order_ids, start, results):
    start.wait(120)  # before opening, so that the processes also race to set the database up
    results.put(file_and_decide(Ledger(Database(where)).workspace(), name, order_ids))


def write_until_killed(where, life, confirm):
    """Each transaction holds a batch of tickets, and is confirmed only once it has been committed."""
    workspace = Ledger(Database(where)).workspace()
    for step in itertools.count():
        summary = f"{life}.{step}"
        ticket = Ticket(customer_id="C003", customer_name="김*윤", category="기타", summary=summary)
        with workspace.writing() as records:
            confirm.send(None)
            numbers = [records.tickets.add(ticket).ticket_id for _ in range(BATCH)]
        confirm.send((summary, numbers))


def kill_writers(file, wanted):
    """Returns what they confirmed, and the kills in mid-write. Call it in a small process: it forks."""
    if sys.platform == "linux":
        context = multiprocessing.get_context("fork")
        Database(file).close()  # loads what each writer would
        gc.freeze()
    else:
        context = multiprocessing.get_context("spawn" if sys.platform == "win32" else "forkserver")
        context.set_forkserver_preload([__name__])
    confirmed, kills, chance = {}, 0, random.Random(200)
    for life in range(2 * wanted):
        inbox, outbox = context.Pipe(duplex=False)
        writer = context.Process(target=write_until_killed, args=(file, life, outbox))
        writer.start()
        outbox.close()
        sent = [inbox.recv() for _ in range(3)]  # it opened what the last kill left, and writes a second time
        time.sleep(chance.random() * 0.005)
        writer.kill()
        writer.join()
        sent += everything_sent(inbox)
        confirmed.update(message for message in sent if message)
        kills += sent[-1] is None  # a write had begun and was never confirmed
        if kills == wanted:
            break
    return confirmed, kills


def write_until_refused(file, limit, report):
    """The system refuses to let this process grow a file past `limit`, as it would on a full disk."""
    import resource

    counter = counter_of(Ledger(Database(file)).workspace(), "C003")
    resource.setrlimit(resource.RLIMIT_FSIZE, (limit, limit))
    with contextlib.closing(report):
        for step in range(1000):
            try:
                report.send(counter.file_ticket("기타", f"{step} {'가' * 2000}", "보통")[0].ticket_id)
            except HaruError as error:
                report.send(error.key)
                return


def everything_sent(pipe):
    with contextlib.suppress(EOFError, OSError):
        while True:
            yield pipe.recv()
