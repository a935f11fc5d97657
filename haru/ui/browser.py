"""What a browser remembers across reloads: who it is, and its choices. A pasted key is never among them."""

import hashlib
import json
import re
import secrets

import streamlit as st

from haru.wording import Lang

REMEMBERED = "remembered"  # the place of these values in the session's state
_YEAR = 365 * 24 * 3600


def recall(name: str) -> str | None:
    """A value from this session, or else from the cookie that an earlier one left."""
    value = st.session_state.get(REMEMBERED, {}).get(name) or st.context.cookies.get(f"haru_{name}")
    return value if isinstance(value, str) and re.fullmatch(r"[\w-]{1,100}", value, re.ASCII) else None


def remember(name: str, value: str) -> None:
    st.session_state.setdefault(REMEMBERED, {})[name] = value


def language() -> Lang:
    """The visitor's choice, or else the browser's language."""
    wanted = recall("lang") or st.context.locale or "ko"
    return "ko" if wanted.lower().startswith("ko") else "en"


def token() -> str:
    """The secret that stands for this browser. It is in no link, so sharing a link shares no work."""
    known = recall("visitor")
    if known is None or len(known) < 32:
        remember("visitor", known := secrets.token_hex(24))
    return known


def token_hash() -> str:
    """All that is stored of the token, so that a copy of the ledger lets nobody pass for its visitors."""
    return hashlib.sha256(token().encode()).hexdigest()


def write_cookies() -> None:
    """Streamlit can read cookies but not set them, so the page does."""
    values = st.session_state.get(REMEMBERED, {})
    cookies = [
        f"haru_{name}={value}; path=/; max-age={_YEAR}; samesite=lax" for name, value in values.items()
    ]
    script = f"for (const cookie of {json.dumps(cookies)}) document.cookie = cookie;"
    st.html(f"<script>{script}</script>", unsafe_allow_javascript=True)
