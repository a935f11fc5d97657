"""A browser tab without the browser: it speaks Streamlit's websocket protocol, and polls as a page would."""

import asyncio
import time
from collections.abc import AsyncIterator, Callable
from contextlib import asynccontextmanager, suppress
from typing import Any

from streamlit.proto.Alert_pb2 import Alert
from streamlit.proto.BackMsg_pb2 import BackMsg
from streamlit.proto.ForwardMsg_pb2 import ForwardMsg
from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import ConnectionClosed

PATIENCE = 120  # seconds


class Tab:
    def __init__(self, socket: ClientConnection, url: str, page: str, query: str) -> None:
        self.elements: list[Any] = []  # of the last page that was drawn to its end
        self.errors: list[str] = []  # every error that it ever showed
        self.draws = 0
        self._socket, self._url, self._page, self._query = socket, url, page, query
        self._page_hash = ""
        self._drawing: list[Any] = []
        self._drawn = asyncio.Condition()
        self._polls: dict[str, asyncio.Task[None]] = {}
        self._values: dict[str, dict[str, Any]] = {}

    @property
    def text(self) -> str:
        return "\n".join(str(getattr(element, "body", "")) for element in self.elements)

    def widgets(self, key: str) -> list[Any]:
        """Those whose key begins so. An id is `$$ID-hash-key`."""
        return [e for e in self.elements if getattr(e, "id", "").split("-", 2)[-1].startswith(key)]

    def fill(self, key: str, **value: Any) -> None:
        self._values[self.widgets(key)[0].id] = value

    async def click(self, key: str) -> None:
        await self.rerun({self.widgets(key)[0].id: {"trigger_value": True}})

    async def send(self, text: str) -> None:
        await self.rerun({self.widgets("message")[0].id: {"chat_input_value": {"data": text}}})

    async def redraw(self) -> None:
        before = self.draws
        await self.rerun()
        await self.until(lambda: self.draws > before)

    async def go(self, page: str, query: str = "") -> None:
        self._stop_polling(*self._polls)
        self._page, self._page_hash, self._query, self._values = page, "", query, {}
        await self.redraw()

    async def until(self, condition: Callable[[], object]) -> None:
        async with asyncio.timeout(PATIENCE), self._drawn:
            await self._drawn.wait_for(condition)

    async def rerun(self, triggers: dict[str, dict[str, Any]] | None = None, fragment_id: str = "") -> None:
        states = [{"id": name, **value} for name, value in (self._values | (triggers or {})).items()]
        request = {
            "page_name": self._page,
            "page_script_hash": self._page_hash,
            "query_string": self._query,
            "widget_states": {"widgets": states},
            "fragment_id": fragment_id,
            "is_auto_rerun": bool(fragment_id),
            "context_info": {"locale": "ko-KR", "url": f"{self._url}/{self._page}"},
        }
        await self._socket.send(BackMsg(rerun_script=request).SerializeToString())

    async def listen(self) -> None:
        try:
            async for raw in self._socket:
                await self._take(ForwardMsg.FromString(raw))
        except ConnectionClosed as closed:
            self.errors.append(f"the connection was lost: {closed}")
        finally:
            self._stop_polling(*self._polls)

    async def _take(self, message: ForwardMsg) -> None:
        match message.WhichOneof("type"):
            case "new_session" if not message.metadata.run.fragment_ids:
                self._drawing = []
                self._stop_polling(*self._polls)
            case "navigation":
                self._page_hash = message.navigation.page_script_hash
            case "page_info_changed":
                self._query = message.page_info_changed.query_string
            case "delta" if kind := message.delta.new_element.WhichOneof("type"):
                self._drawing.append(element := getattr(message.delta.new_element, kind))
                if kind == "exception" or (kind == "alert" and element.format == Alert.ERROR):
                    self.errors.append(element.message if kind == "exception" else element.body)
            case "auto_rerun":
                self._stop_polling(name := message.auto_rerun.fragment_id)
                self._polls[name] = asyncio.create_task(self._poll(name, message.auto_rerun.interval))
            case "stop_auto_rerun":
                self._stop_polling(*message.stop_auto_rerun.fragment_ids)
            case "script_finished" if message.script_finished == ForwardMsg.FINISHED_SUCCESSFULLY:
                async with self._drawn:
                    self.elements, self.draws = self._drawing[:], self.draws + 1
                    self._drawn.notify_all()

    async def _poll(self, fragment_id: str, seconds: float) -> None:
        with suppress(ConnectionClosed):
            while True:
                await asyncio.sleep(seconds)
                await self.rerun(fragment_id=fragment_id)

    def _stop_polling(self, *fragment_ids: str) -> None:
        for name in fragment_ids:
            if name in self._polls:
                self._polls.pop(name).cancel()


async def answered(chat: Tab, message: str) -> float:
    before, start = len(chat.widgets("inspect-")), time.perf_counter()
    await chat.send(message)
    await chat.until(lambda: len(chat.widgets("inspect-")) > before)
    return time.perf_counter() - start


@asynccontextmanager
async def open_tab(url: str, token: str, page: str = "", query: str = "") -> AsyncIterator[Tab]:
    """Tabs with the same token are one browser's."""
    async with connect(
        url.replace("http", "ws", 1) + "/_stcore/stream",
        additional_headers={"Cookie": f"haru_visitor={token}", "Origin": url},
        proxy=None,
        max_size=None,
        open_timeout=PATIENCE,
        ping_interval=None,
    ) as socket:
        tab = Tab(socket, url, page, query)
        listening = asyncio.create_task(tab.listen())
        try:
            await tab.redraw()
            yield tab
        finally:
            listening.cancel()
