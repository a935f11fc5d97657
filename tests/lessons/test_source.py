import ast
import time
from concurrent.futures import ThreadPoolExecutor

from haru.lessons.source import excerpt


def test_sources_are_parsed_one_at_a_time_as_python_3_11_needs(monkeypatch):
    parse, inside, most = ast.parse, [], []

    def watched(*args, **options):
        inside.append(1)
        time.sleep(0.01)
        most.append(len(inside))
        inside.pop()
        return parse(*args, **options)

    monkeypatch.setattr(ast, "parse", watched)
    with ThreadPoolExecutor(8) as threads:
        list(threads.map(excerpt.__wrapped__, ["haru/service/desk.py:Desk.decide"] * 8))
    assert most == [1] * 8
