import itertools
import os
import random
import time
from collections.abc import Awaitable, Callable, Sequence
from typing import Any, TypedDict, TypeVar, Unpack

from ._credentials import Credentials, Key
from ._http import NotAHub, is_hubs_fault
from ._hubs import Hubs
from ._options import require_known
from ._protocol.duration import Duration, duration_ms
from ._protocol.errors import SpineError
from ._protocol.message import without_none
from ._protocol.strict_json import to_json
from ._result import data_of, refusal_in
from ._signal import Signal, pause

T = TypeVar("T")

LONG_POLL_MS = 50_000

_FIRST_RETRY_S = 0.05
_LONGEST_RETRY_S = 3.0


class ConnectOptions(TypedDict, total=False):
    url: str | Sequence[str] | None
    """The hub's address, or those of several to fail over between. By default `SPINE_URL`."""
    key: Key | None
    """The path of a key file, or its content. By default `SPINE_KEY`."""
    scope: str | None
    """Narrows the tokens, as in `send:claims.extracted read:claims.raw`."""
    retry_for: Duration
    """How long a call that is safe to repeat is retried while the hub is unavailable. By default `30s`."""


class Connection:
    """One principal's authenticated way to a hub. It holds nothing open, and its calls belong to the hub's loop."""

    def __init__(self, **options: Unpack[ConnectOptions]) -> None:
        require_known(options, ConnectOptions)
        key = options.get("key") or os.environ.get("SPINE_KEY")
        if not key:
            raise ValueError("There is no key to connect with. Set SPINE_KEY to a key file's path.")
        self.hubs = Hubs(options.get("url"))
        self.credentials = Credentials(self.hubs, key, options.get("scope"))
        self.name = self.credentials.key.name
        self.retry_for_s = duration_ms("retry_for", options.get("retry_for", "30s"), least_ms=0) / 1000
        self.closed = Signal()
        self._origin: str | None = None

    def close(self) -> None:
        """Ends the calls under way, and all later ones."""
        self.closed.fire(SpineError("UNAVAILABLE", "The agent has stopped."))

    async def send(self, query: str, /, **variables: object) -> dict[str, Any]:
        """Sends one operation. An error for the whole call is raised; errors inside the data stay in the result."""
        body = to_json({"query": query, "variables": without_none(variables)}).encode()
        async with self.closed.interrupting():
            try:
                return await self._post(body)
            except SpineError as error:
                if error.code != "UNAUTHENTICATED":
                    raise
            # Nothing was done, and the token may only have been stale.
            return await self._post(body)

    async def once(self, query: str, /, **variables: object) -> Any:
        """The value of an operation's only field."""
        (value,) = data_of(await self.send(query, **variables)).values()
        return value

    async def query(self, query: str, /, **variables: object) -> Any:
        """`once`, with retries: for reads, and for writes that the hub makes safe to repeat."""
        return await self.retrying(lambda: self.once(query, **variables))

    async def retrying(self, attempt: Callable[[], Awaitable[T]], since_s: float | None = None) -> T:
        """Repeats `attempt` while it fails with a retryable error, until `retry_for` has passed since `since_s`."""
        until_s = (since_s or time.monotonic()) + self.retry_for_s
        failures = itertools.count()
        while True:
            try:
                return await attempt()
            except SpineError as error:
                left_s = until_s - time.monotonic()
                if not error.retryable or left_s <= 0 or self.closed.has_fired:
                    raise
            await pause(min(retry_delay_s(next(failures)), left_s), self.closed)

    async def persisting(self, attempt: Callable[[], Awaitable[T]]) -> T:
        """Repeats `attempt` across outages of any length."""
        failures = itertools.count()
        while True:
            try:
                return await attempt()
            except SpineError as error:
                if not is_outage(error) or self.closed.has_fired:
                    raise
            await pause(retry_delay_s(next(failures)), self.closed)

    async def origin(self) -> str:
        """The audience of this namespace's seals. It never changes."""
        if self._origin is None:
            self._origin = str((await self.query("{ namespace { origin } }"))["origin"])
        return self._origin

    async def _post(self, body: bytes) -> dict[str, Any]:
        token = await self.credentials.token()
        url = self.hubs.current
        headers = {"content-type": "application/json", "authorization": f"Bearer {token.value}"}
        try:
            status, result = await self.hubs.exchange(url, "/graphql", body, headers)
            if not isinstance(result.get("data"), dict):
                raise refusal_in(result) or NotAHub.at(url, status)
        except SpineError as error:
            if is_hubs_fault(error):
                self.hubs.leave(url)
            elif error.code == "UNAUTHENTICATED":
                self.credentials.forget(token)
            raise
        return result


def is_outage(error: SpineError) -> bool:
    """Wider than for one call: this address has been a hub, so a stranger's answer there is a proxy's."""
    return error.retryable or error.code == "INTERNAL" or isinstance(error, NotAHub)


def retry_delay_s(failures: int) -> float:
    """Doubles, with jitter, so that a hub that comes back is not met by all its clients at once."""
    return min(_FIRST_RETRY_S * 2.0 ** min(failures, 16), _LONGEST_RETRY_S) * random.uniform(0.5, 1)
