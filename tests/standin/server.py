"""What both stand-ins share: the socket, the log of requests, the delay and the faults."""

import json
import threading
from collections.abc import Callable
from contextlib import nullcontext, suppress
from dataclasses import dataclass
from email.message import Message
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer

from tests.standin.player import Prompt, play


@dataclass(frozen=True)
class Request:
    path: str
    headers: Message
    body: dict
    prompt: Prompt | None  # None for embeddings

    @property
    def characters(self):
        """The length of the JSON, whichever way the client escaped and spaced it."""
        return len(json.dumps(self.body, ensure_ascii=False, separators=(",", ":")))


@dataclass(frozen=True)
class Response:
    body: dict | list | str
    status: int = 200
    headers: tuple[tuple[str, str], ...] = ()


HANG = Response("never sent")
HANG_UP = Response("connection closed instead")


@dataclass
class _Fault:
    response: Response
    times: float
    skip: int
    when: Callable[[Request], bool]


def is_chat(request):
    return request.prompt is not None


def is_embedding(request):
    return request.prompt is None


class StandIn:
    """Use it in a `with` block. Subclasses supply `read(path, body)` and `respond(request)`."""

    def __init__(self, delay=0.0, player=play, one_at_a_time=False):
        self.delay = delay  # seconds per chat call
        self.player = player
        self._slot = threading.Lock() if one_at_a_time else nullcontext()
        self.requests: list[Request] = []
        self._faults: list[_Fault] = []
        self._lock = threading.Lock()
        self._closed = threading.Event()
        self._http = _Server(("127.0.0.1", 0), _Handler)
        self._http.standin = self
        self.url = f"http://127.0.0.1:{self._http.server_port}"

    def __enter__(self):
        threading.Thread(target=self._http.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self._closed.set()
        self._http.shutdown()
        self._http.server_close()

    def fail(self, response, times=float("inf"), skip=0, when=is_chat):
        """Give this response to the requests that `when` picks, after letting `skip` of them through."""
        self._faults.append(_Fault(response, times, skip, when))

    def reset(self) -> None:
        """Forget the faults and the requests so far."""
        self._faults.clear()
        self.requests.clear()

    @property
    def chats(self):
        return [request for request in self.requests if is_chat(request)]

    @property
    def calls(self):
        return len(self.chats)

    @property
    def characters(self):
        return sum(request.characters for request in self.chats)

    def _handle(self, path, headers, body):
        request = Request(path, headers, body, self.read(path, body))
        with self._lock:
            self.requests.append(request)
            fault = self._fault_for(request)
        if fault is HANG:
            self._closed.wait()
        if self.delay and is_chat(request):
            with self._slot:
                self._closed.wait(self.delay)
        return fault or self.respond(request)

    def _fault_for(self, request):
        for fault in self._faults:
            if fault.times and fault.when(request):
                if fault.skip:
                    fault.skip -= 1
                    continue
                fault.times -= 1
                return fault.response
        return None


class _Server(ThreadingHTTPServer):
    request_queue_size = 128  # a whole class may connect at once


class _Handler(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True  # or every reply waits 40 ms for an acknowledgement

    def handle(self):
        with suppress(ConnectionError):  # a client that timed out has left
            super().handle()

    def do_POST(self):
        body = json.loads(self.rfile.read(int(self.headers["Content-Length"])))
        response = self.server.standin._handle(self.path, self.headers, body)
        if response is HANG or response is HANG_UP:
            self.close_connection = True
            return
        is_json = not isinstance(response.body, str)
        payload = (json.dumps(response.body, ensure_ascii=False) if is_json else response.body).encode()
        self.send_response(response.status)
        self.send_header("Content-Type", "application/json" if is_json else "text/html")
        self.send_header("Content-Length", str(len(payload)))
        for name, value in response.headers:
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(payload)

    def log_message(self, *_):
        """The requests are kept on the stand-in instead."""
