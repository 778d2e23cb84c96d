import asyncio
import os
import re
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from typing import Any

from yarl import URL

from ._http import exchange, unreachable
from ._protocol.errors import SpineError
from ._sides import spawn
from ._signal import Signal

_DEFAULT_URL = "http://127.0.0.1:4700"
# How long a call waits before its hub is asked for a sign of life, and how long the hub then has to give one.
_PATIENCE_S = 3


class Hubs:
    """The addresses of the hubs that share one database. One is in use until it fails, and then the next."""

    def __init__(self, given: str | Sequence[str] | None) -> None:
        if given is None:
            given = os.environ.get("SPINE_URL") or _DEFAULT_URL
        listed = given if isinstance(given, str) else ",".join(given)
        self._urls = [_base_of(url.strip()) for url in listed.split(",")]
        self._index = 0
        self._probes: dict[str, tuple[float, asyncio.Task[bool]]] = {}

    def __len__(self) -> int:
        return len(self._urls)

    @property
    def current(self) -> str:
        return self._urls[self._index]

    def leave(self, url: str) -> None:
        """Many calls fail together, and only the first of them moves on."""
        if url == self.current:
            self._index = (self._index + 1) % len(self._urls)

    async def exchange(
        self, url: str, path: str, body: bytes | None = None, headers: Mapping[str, str] | None = None
    ) -> tuple[int, dict[str, Any]]:
        """Makes a call to the hub at `url`, and gives it up if that hub freezes while there is another.

        A short timeout would not do, since long polls and some commands are slow on a healthy hub.
        """
        if len(self) == 1:
            return await exchange(url + path, body, headers)
        frozen = Signal()
        watching = spawn(self._watch(url, frozen))
        try:
            async with frozen.interrupting():
                return await exchange(url + path, body, headers)
        finally:
            watching.cancel()

    async def _watch(self, url: str, frozen: Signal) -> None:
        while not frozen.has_fired:
            await asyncio.sleep(_PATIENCE_S)
            # One probe serves all the calls that wait on a hub.
            if url not in self._probes or time.monotonic() - self._probes[url][0] >= _PATIENCE_S:
                self._probes[url] = (time.monotonic(), spawn(_is_silent(url)))
            if await asyncio.shield(self._probes[url][1]):
                frozen.fire(unreachable(url, "it has stopped answering"))


async def _is_silent(url: str) -> bool:
    try:
        # A refused probe says nothing: a hub that drains takes no new connection, and still answers its calls.
        with suppress(SpineError):
            await asyncio.wait_for(exchange(f"{url}/healthz"), _PATIENCE_S)
    except TimeoutError:
        return True
    return False


def _base_of(url: str) -> str:
    try:
        parsed = URL(url)
    except ValueError:
        parsed = URL()
    if parsed.scheme not in ("http", "https") or not parsed.host:
        raise ValueError(f"The hub's URL must be like {_DEFAULT_URL}, not {url!r}. Check SPINE_URL.")
    return re.sub("(/graphql)?/*$", "", url)
