"""Stands on loopback between an agent and the test's hub, and can break or change what passes."""

import asyncio
import json
from collections.abc import Callable
from contextlib import suppress
from typing import Any, Self

import aiohttp
from aiohttp import web

from shared_spine._sides import BackgroundLoop

_LOOP = BackgroundLoop("proxy")


class Proxy:
    def __init__(self, hub_url: str) -> None:
        self.url = ""
        self.requests: list[str] = []
        """The path and the body of each one that was passed on."""
        self.change: Callable[[Any], object] = lambda _: None
        """Gets each of the hub's answers and frames, and may edit it."""
        self.loses_answer: Callable[[str], bool] = lambda _: False
        self.is_frozen = False
        self.is_down = False
        self._hub_url = hub_url

    def __enter__(self) -> Self:
        self._run(self._start())
        return self

    def __exit__(self, *_: object) -> None:
        self._run(self._stop())

    def go_down(self) -> None:
        """Breaks every connection, and answers as a load balancer with no hub behind it does."""
        self.is_down = True
        self._run(self._cut())

    def _run(self, work: Any) -> None:
        asyncio.run_coroutine_threadsafe(work, _LOOP.get()).result()

    async def _start(self) -> None:
        self._session = aiohttp.ClientSession()
        self._runner = web.ServerRunner(web.Server(self._pass_on, handler_cancellation=True), shutdown_timeout=1)
        await self._runner.setup()
        await web.TCPSite(self._runner, "127.0.0.1", 0).start()
        self.url = f"http://127.0.0.1:{self._runner.addresses[0][1]}"

    async def _stop(self) -> None:
        await self._cut()
        await self._runner.cleanup()
        await self._session.close()

    async def _cut(self) -> None:
        for connection in self._runner.server.connections:
            if connection.transport:
                connection.transport.abort()

    async def _pass_on(self, request: web.BaseRequest) -> web.StreamResponse:
        if self.is_frozen:
            await asyncio.Event().wait()
        if self.is_down:
            return web.Response(status=502, text="Bad Gateway")
        if "upgrade" in request.headers:
            return await self._relay(request)
        body = await request.text()
        self.requests.append(request.path + body)
        headers = {name: request.headers[name] for name in ("authorization", "content-type") if name in request.headers}
        url = self._hub_url + request.path
        async with self._session.request(request.method, url, data=body or None, headers=headers) as response:
            answer = await response.json()
        if self.loses_answer(body):
            request.transport.abort()
        self.change(answer)
        return web.json_response(answer, status=response.status)

    async def _relay(self, request: web.BaseRequest) -> web.StreamResponse:
        protocols = ["graphql-transport-ws"]
        async with self._session.ws_connect(f"{self._hub_url}/graphql", protocols=protocols) as hub:
            client = web.WebSocketResponse(protocols=protocols)
            await client.prepare(request)

            async def downstream() -> None:
                with suppress(ConnectionError):
                    async for frame in hub:
                        self.change(content := json.loads(frame.data))
                        await client.send_json(content)

            passing = asyncio.create_task(downstream())
            try:
                async for frame in client:
                    await hub.send_str(frame.data)
            finally:
                passing.cancel()
        return client
