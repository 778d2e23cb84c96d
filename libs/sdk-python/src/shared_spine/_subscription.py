"""One GraphQL subscription, kept open over the graphql-transport-ws protocol."""

import asyncio
import json
import time
from collections.abc import Mapping
from contextlib import suppress
from typing import Any, Protocol

import aiohttp

from ._connection import Connection, is_outage, retry_delay_s
from ._credentials import AccessToken
from ._http import is_hubs_fault, session, unreachable
from ._protocol.errors import SpineError
from ._result import data_of, refusal_of
from ._sides import spawn
from ._signal import Signal, pause

# aiohttp pings after this much silence, and waits half as long for the pong.
_HEARTBEAT_S = 20
_ANSWER_TIMEOUT_S = 10
_CLOSE_TIMEOUT_S = 1
_ID = "1"


class Subscriber(Protocol):
    async def request(self) -> Mapping[str, object]:
        """The query and its variables. It is asked for each new socket, to carry on from where the last ended."""

    def on_data(self, data: Mapping[str, Any]) -> None: ...

    def on_completed(self) -> None:
        """The hub has completed the subscription, which is about to be made again."""

    def on_interrupted(self, error: SpineError) -> None:
        """Told of the first failure of each outage. The subscription carries on by itself."""


class Subscription:
    def __init__(self, connection: Connection, subscriber: Subscriber, stopping: Signal) -> None:
        self._connection = connection
        self._subscriber = subscriber
        self._stopping = stopping
        self._failures = 0

    async def keep(self) -> None:
        """Outlasts token renewals and outages, until the stop. By then all that the hub sent has been passed on.

        It raises only a refusal that asking again would not change.
        """
        connection, stopping = self._connection, self._stopping
        while not stopping.has_fired:
            token, url = None, ""
            try:
                async with stopping.interrupting():
                    request = await self._subscriber.request()
                    token = await connection.credentials.token()
                url = connection.hubs.current
                await self._use_socket(url, token, request)
                self._failures = 0
            except SpineError as error:
                if stopping.has_fired:
                    return
                if is_hubs_fault(error):
                    connection.hubs.leave(url)
                # A refused token may only be stale. If the key itself is at fault, asking for the next one says so.
                if token and error.code == "UNAUTHENTICATED":
                    connection.credentials.forget(token)
                elif not is_outage(error):
                    raise
                elif self._failures == 0:
                    self._subscriber.on_interrupted(error)
                await pause(retry_delay_s(self._failures), stopping)
                self._failures += 1

    async def _use_socket(self, url: str, token: AccessToken, request: Mapping[str, object]) -> None:
        """Until the hub completes the subscription, the token is due for renewal, or the agent stops."""
        try:
            async with self._stopping.interrupting(), asyncio.timeout(_ANSWER_TIMEOUT_S):
                socket = await session().ws_connect(
                    f"{url}/graphql", protocols=["graphql-transport-ws"], heartbeat=_HEARTBEAT_S, max_msg_size=0
                )
            try:
                async with self._stopping.interrupting(), asyncio.timeout(_ANSWER_TIMEOUT_S):
                    greeting = {"authorization": f"Bearer {token.value}"}
                    await socket.send_json({"type": "connection_init", "payload": greeting})
                    await _receive(socket)
                await socket.send_json({"type": "subscribe", "id": _ID, "payload": request})
                async with asyncio.timeout(None) as patience:
                    leaving = spawn(self._leave_when_due(socket, token, patience))
                    try:
                        await self._read(socket)
                    finally:
                        leaving.cancel()
            finally:
                with suppress(TimeoutError):
                    await asyncio.wait_for(socket.close(), _CLOSE_TIMEOUT_S)
        except (aiohttp.ClientError, OSError) as error:
            raise unreachable(url, error) from error

    async def _read(self, socket: aiohttp.ClientWebSocketResponse) -> None:
        while True:
            match await _receive(socket):
                case {"type": "next", "payload": result}:
                    self._subscriber.on_data(data_of(result))
                    self._failures = 0
                case {"type": "error", "payload": [error, *_]}:
                    raise refusal_of(error)
                case {"type": "complete"}:
                    return self._subscriber.on_completed()
                case {"type": "ping"}:
                    await socket.send_json({"type": "pong"})
                case {"type": "pong", "payload": {"last": True}}:
                    return None

    async def _leave_when_due(
        self, socket: aiohttp.ClientWebSocketResponse, token: AccessToken, patience: asyncio.Timeout
    ) -> None:
        """The hub answers this ping only after the last result, so no lease is left on the wire."""
        await pause(token.renew_at_s - time.monotonic(), self._stopping)
        patience.reschedule(asyncio.get_running_loop().time() + _ANSWER_TIMEOUT_S)
        # The reader finds out for itself if the socket is broken.
        with suppress(aiohttp.ClientError, OSError):
            await socket.send_json({"type": "complete", "id": _ID})
            await socket.send_json({"type": "ping", "payload": {"last": True}})


async def _receive(socket: aiohttp.ClientWebSocketResponse) -> Any:
    frame = await socket.receive()
    if frame.type is not aiohttp.WSMsgType.TEXT:
        raise ConnectionError(f"the connection closed ({frame.extra or socket.exception() or socket.close_code})")
    try:
        return json.loads(frame.data)
    except ValueError:
        raise ConnectionError("it does not answer as a Spine hub does") from None
