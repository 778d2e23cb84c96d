import asyncio
import atexit
import json
import os
from collections.abc import Mapping
from concurrent.futures import wait
from typing import Any

import aiohttp
from yarl import URL

from ._protocol import limits
from ._protocol.errors import SpineError, has_code
from ._sides import HUB_LOOP

# Longer than a hub's longest wait, so that only a connection that has gone silent runs into it.
_SILENCE_TIMEOUT_S = 65
_CONNECT_TIMEOUT_S = 10
_CLOSE_TIMEOUT_S = 1

_sessions: dict[int, aiohttp.ClientSession] = {}


def session() -> aiohttp.ClientSession:
    """This process's pool of connections. It has no limit, since each task that is awaited holds one."""
    process = os.getpid()
    if process not in _sessions:
        _sessions[process] = aiohttp.ClientSession(
            connector=aiohttp.TCPConnector(limit=0),
            cookie_jar=aiohttp.DummyCookieJar(),
            timeout=aiohttp.ClientTimeout(sock_connect=_CONNECT_TIMEOUT_S, sock_read=_SILENCE_TIMEOUT_S),
        )
    return _sessions[process]


@atexit.register
def _close_session() -> None:
    if own := _sessions.get(os.getpid()):
        wait([asyncio.run_coroutine_threadsafe(own.close(), HUB_LOOP.get())], _CLOSE_TIMEOUT_S)


class NotAHub(SpineError):
    """A proxy in front of a hub that is restarting answers 5xx or 429 in its own words. Else the address is wrong."""

    @classmethod
    def at(cls, url: str, status: int) -> "NotAHub":
        code = "UNAVAILABLE" if status >= 500 or status == 429 else "BAD_REQUEST"
        return cls(code, f"{url} answered HTTP {status}, and not as a Spine hub does. Check SPINE_URL.")


def unreachable(url: str, cause: object) -> SpineError:
    why = str(cause) or "it has stopped answering"
    return SpineError("UNAVAILABLE", f"Cannot reach the hub at {URL(url).origin()}: {why}.")


def is_hubs_fault(error: object) -> bool:
    """Whether another hub might do better."""
    return isinstance(error, NotAHub) or has_code(error, "UNAVAILABLE")


async def exchange(
    url: str, body: bytes | None = None, headers: Mapping[str, str] | None = None
) -> tuple[int, dict[str, Any]]:
    """One request whose answer is a JSON object. Whatever keeps the hub itself from answering is UNAVAILABLE."""
    limits.REQUEST_BYTES.require(len(body or b""))
    method = "GET" if body is None else "POST"
    try:
        async with session().request(method, url, data=body, headers=headers, allow_redirects=False) as response:
            content = await response.read()
    except (aiohttp.ClientError, OSError) as error:
        raise unreachable(url, error) from error
    try:
        answer = json.loads(content)
    except ValueError:
        answer = None
    if not isinstance(answer, dict):
        raise NotAHub.at(url, response.status)
    return response.status, answer
