import threading
import time
from concurrent.futures import ThreadPoolExecutor

from haru.ledger.database import READERS, Database


def test_forty_readers_share_a_few_connections(tmp_path):
    database, seen = Database(tmp_path / "ledger.sqlite3"), set()

    def read(_):
        with database.reading() as connection:
            seen.add(connection.connection.dbapi_connection)
            time.sleep(0.02)

    with ThreadPoolExecutor(40) as threads:
        list(threads.map(read, range(40)))
    database.close()
    assert 1 < len(seen) <= READERS + 2


def test_readers_who_all_need_a_second_connection_get_it(tmp_path):
    database, all_inside = Database(tmp_path / "ledger.sqlite3"), threading.Barrier(READERS)

    def read(_):
        with database.reading():
            all_inside.wait(60)
            with database.writing(), database.reading() as connection:
                return connection.exec_driver_sql("SELECT 1").scalar()

    with ThreadPoolExecutor(READERS) as threads:
        assert sum(threads.map(read, range(READERS))) == READERS
    database.close()
