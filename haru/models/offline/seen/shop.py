"""The shop's name, which is all that the offline model takes from a prompt."""

import re

from langchain_core.messages import BaseMessage, SystemMessage

from haru.wording import Lang

_NAMED: dict[Lang, re.Pattern[str]] = {
    "ko": re.compile(r"쇼핑몰 (.{1,60}?)의 고객 상담"),
    "en": re.compile(r"online shop (.{1,60}?)\. You"),
}


def shop_name(messages: list[BaseMessage], lang: Lang) -> str:
    """Blank unless the prompt's first line gives it, in this language."""
    prompt = next((message.text for message in messages if isinstance(message, SystemMessage)), "")
    named = _NAMED[lang].search(prompt.partition("\n")[0])
    return named[1] if named else ""
