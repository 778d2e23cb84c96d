import asyncio
import itertools
from collections.abc import Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass
from typing import Any

from ._connection import Connection
from ._contract import Reading
from ._profile import Profile
from ._protocol.errors import SpineError
from ._protocol.message import without_none
from ._reporter import Reporter
from ._sides import spawn_shared

_FAILURES_BEFORE_WARNING = 3
_REPORT = """mutation Report($sends: [UseInput!]!, $reads: [UseInput!]!) {
  report(sends: $sends, reads: $reads) { revision uses { side contract compatible difference claims } }
}"""


@dataclass(frozen=True)
class Reported:
    """How the code stands to the registry, for as long as `revision` holds."""

    revision: str
    uses: list[Mapping[str, Any]]

    def claims_for(self, ref: str) -> list[str]:
        """The versions that the handler of `ref` can read. During a deploy they may be other than its own, or none."""
        return next((use["claims"] for use in self.uses if (use["side"], use["contract"]) == ("READS", ref)), [])

    def fault(self, consequence: str) -> SpineError | None:
        if not (drift := [use for use in self.uses if not use["compatible"]]):
            return None
        differences = " ".join(use["difference"] for use in drift)
        advice = f"{consequence} {differences} See spine check and spine apply."
        return SpineError("FORBIDDEN", advice, {"drift": drift})


class Deployment:
    """What one process's code sends and reads. The hub compares it with the registry, and keeps it for `spine seam`."""

    def __init__(self, connection: Connection, profile: Profile, reporter: Reporter) -> None:
        self._connection = connection
        self._reporter = reporter
        self._known: Reported | None = None
        self._asking: asyncio.Task[Reported] | None = None
        sent, served = list(profile.sends.values()), [job.reading for job in profile.jobs.values()]
        # Whoever serves a task sends its reply, and whoever asks for it reads that.
        self._sends = _uses([*sent, *_replies_to(served)], is_sent=True)
        self._reads = _uses([*served, *_replies_to(sent)], is_sent=False)

    async def require_compatible(self) -> None:
        """For a start. Raises, with the difference, only where this code cannot work against the registry as it is."""
        failures = itertools.count(1)

        async def attempt() -> Reported:
            try:
                return await self._report()
            except SpineError as error:
                # Or a process with no hub would look like one that works, until it gives up.
                if error.retryable and next(failures) == _FAILURES_BEFORE_WARNING:
                    self._reporter.warn("Waiting to start", error)
                raise

        reported = await self._connection.retrying(attempt)
        if fault := reported.fault(f"{self._connection.name} cannot run with this code."):
            raise fault

    async def reported(self) -> Reported:
        """For a process that is running, which no difference stops. All its workers share one report."""
        if self._known:
            return self._known
        if self._asking is None or self._asking.done():
            self._asking = spawn_shared(self._report_again())
        return await asyncio.shield(self._asking)

    def forget(self, reported: Reported | None) -> None:
        """Drops a report that the hub has called outdated, unless another worker has replaced it already."""
        if self._known is reported:
            self._known = None

    async def mention(self) -> None:
        """For a process that only publishes. The hub checks each of its messages, so nothing rests on the answer."""
        with suppress(SpineError):
            await self._connection.send(_REPORT, sends=self._sends, reads=self._reads)

    async def _report(self) -> Reported:
        answer = await self._connection.once(_REPORT, sends=self._sends, reads=self._reads)
        self._known = Reported(answer["revision"], answer["uses"])
        return self._known

    async def _report_again(self) -> Reported:
        reported = await self._connection.retrying(self._report)
        if fault := reported.fault(f"{self._connection.name} now takes only what it can read."):
            self._reporter.warn("The registry has changed", fault)
        return reported


def _replies_to(readings: Iterable[Reading[Any, Any]]) -> list[Reading[Any, Any]]:
    return [reading.contract.reply for reading in readings if reading.contract.reply]


def _uses(readings: Iterable[Reading[Any, Any]], *, is_sent: bool) -> list[dict[str, Any]]:
    uses: dict[str, dict[str, Any]] = {}
    for reading in readings:
        contract = reading.contract
        # A model of a schema from elsewhere is nearly always wider, if only by the size of its integers.
        schema = None if is_sent and contract.owner is None else contract.json_schema
        use = without_none({"contract": contract.ref, "schema": schema, "fields": reading.fields})
        uses.setdefault(contract.ref, use)
    return list(uses.values())
