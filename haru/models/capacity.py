"""Two limits of a server that short requests do not show: its context, and its queue."""

from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from time import perf_counter

from langchain_core.language_models import BaseChatModel
from langchain_core.messages import AIMessage, BaseMessage, HumanMessage

NEEDED_CONTEXT = 6000  # tokens; the policy agent comes near this on long articles
AT_ONCE = 3

_PASSWORD = "walrus"
_FILLER = "the old dog and a red fox ran to the big box "  # 12 words, each a token in any vocabulary
_PAIRS = 10
_NOTICEABLE = 0.1  # seconds


def long_conversation() -> list[BaseMessage]:
    """At least `NEEDED_CONTEXT` tokens. It ends by asking for a word that only its first message holds."""
    filler = _FILLER * (NEEDED_CONTEXT // _PAIRS // len(_FILLER.split()))
    messages: list[BaseMessage] = []
    for opening in [f"The password is {_PASSWORD}. Remember it.", *["Ignore this:"] * (_PAIRS - 1)]:
        messages += [HumanMessage(f"{opening}\n{filler}"), AIMessage("OK.")]
    return [*messages, HumanMessage("What is the password? Answer with one word.")]


def read_it_all(reply: AIMessage) -> bool | None:
    """Whether the whole long conversation reached the model. None if the reply cannot tell."""
    if _PASSWORD in f"{reply.text} {reply.response_metadata.get('thinking', '')}".lower():
        return True
    # A weak model may miss the word though it was there, so the server's count decides.
    counted = reply.usage_metadata["input_tokens"] if reply.usage_metadata else 0
    return counted >= NEEDED_CONTEXT * 0.9 if counted else None


def ask_at_once(chat: BaseChatModel) -> list[tuple[float, AIMessage]]:
    """Sends equal requests together, and returns each reply with the seconds that it took."""

    def ask(_: int) -> tuple[float, AIMessage]:
        # The cap makes the replies equally long. Not every server knows the library's newer name for it.
        reply = chat.invoke("Count from 1 to 100.", extra_body={"max_tokens": 24})
        return perf_counter() - began, reply

    began = perf_counter()
    with ThreadPoolExecutor(AT_ONCE) as pool:
        return list(pool.map(ask, range(AT_ONCE)))


def queued(seconds: list[float]) -> bool:
    """Served together, equal requests end together. Served in turn, each ends well after the one before."""
    ends = sorted(seconds)
    return all(later - sooner > max(ends[0] / 3, _NOTICEABLE) for sooner, later in pairwise(ends))
