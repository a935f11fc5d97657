"""Whether what a visitor types reaches the server unread, which decides if they may paste a key."""

from collections.abc import Mapping
from urllib.parse import urlsplit

import streamlit as st

from haru.classroom.mode import is_loopback

_SET_BY_PROXIES = (
    "forwarded",
    "x-forwarded-for",
    "x-forwarded-host",
    "x-forwarded-proto",
    "x-real-ip",
    "via",
)


def is_private() -> bool:
    peer = st.context.ip_address  # Streamlit gives none for loopback
    return private(
        url=st.context.url if isinstance(st.context.url, str) else None,
        headers={name.lower(): value for name, value in st.context.headers.items()},
        peer=peer if isinstance(peer, str) else "localhost",
        listening_on=st.get_option("server.address") or "",
        has_certificate=bool(st.get_option("server.sslCertFile")),
    )


def private(
    url: str | None, headers: Mapping[str, str], peer: str, listening_on: str, has_certificate: bool
) -> bool:
    """Both ends must be safe. What a request says of itself can rule a key out, but alone never lets one in.

    `peer` is who opened the socket or, if that was a proxy on this computer, whom it names.
    """
    scheme = "https" if has_certificate else "http"
    try:
        page = urlsplit(url or headers.get("origin") or f"{scheme}://{headers.get('host', 'localhost')}")
    except ValueError:
        return False
    from_here = is_loopback(peer) or is_loopback(listening_on)
    if page.scheme == "https":
        return headers.get("x-forwarded-proto") not in ("http", "ws") and (has_certificate or from_here)
    proxied = any(name in headers for name in _SET_BY_PROXIES)
    return is_loopback(peer) and is_loopback(page.hostname or "") and not proxied
