import json
import uuid
from collections.abc import Mapping, Sequence
from datetime import datetime
from typing import Any, Generic, Literal, Unpack

from typing_extensions import TypeVar

from ._connection import Connection
from ._contract import Reading
from ._options import in_hubs_words
from ._protocol.duration import Duration
from ._protocol.errors import SpineError, quote
from ._protocol.names import contract_name
from ._record_writes import RecordKind, WriteOptions, draft_write, with_value_uploaded
from ._references import digest_of
from ._result import Answer
from ._sides import Side, blocking
from ._terms import Circle
from ._trust import Standing

Value = TypeVar("Value", default=Any)

_FACTS = "id name version kind state standing purpose writer at contract confidence sources marks"
_READ = f"""mutation ReadRecord(
  $name: String, $version: Int, $working: Boolean, $current: Boolean, $id: ID, $reference: String, $lease: ID
) {{
  readRecord(
    name: $name, version: $version, working: $working, current: $current, id: $id, reference: $reference, lease: $lease
  ) {{ {_FACTS} value }}
}}"""
_WRITE = f"""mutation WriteRecord($write: RecordWrite!, $lease: ID) {{
  writeRecord(write: $write, lease: $lease) {{ {_FACTS} }}
}}"""
_RECALL = f"""mutation Recall(
  $text: String!, $kinds: [RecordKind!], $contract: String, $minConfidence: Float, $since: DateTime,
  $untrusted: Boolean, $first: Int, $lease: ID
) {{
  recall(
    text: $text, kinds: $kinds, contract: $contract, minConfidence: $minConfidence, since: $since,
    untrusted: $untrusted, first: $first, lease: $lease
  ) {{ {_FACTS} value }}
}}"""
_REPORT = """mutation ReportRead($uri: String!, $digest: String!, $reference: String, $lease: ID) {
  reportRead(uri: $uri, digest: $digest, reference: $reference, lease: $lease)
}"""
_PROPOSALS = f"{{ proposals {{ {_FACTS} }} }}"
_CONFIRM = f"""mutation Confirm($id: ID!, $reason: String!) {{
  confirmProposal(id: $id, reason: $reason) {{ {_FACTS} }}
}}"""
_REJECT = "mutation Reject($id: ID!, $reason: String!) { rejectProposal(id: $id, reason: $reason) { id } }"
_SHARE = """mutation Share($name: String!, $readers: CircleInput, $writers: CircleInput, $reason: String!) {
  shareRecord(name: $name, readers: $readers, writers: $writers, reason: $reason)
}"""


class RecordVersion(Answer):
    """One version of a record, without its value."""

    id: str
    """What to cite it by."""
    name: str
    version: int
    kind: RecordKind
    state: Literal["PROPOSED", "REJECTED", "CURRENT", "REPLACED", "EXPIRED", "ENDED"]
    standing: Standing
    purpose: str
    writer: str
    at: datetime
    contract: str | None
    confidence: float | None
    sources: list[str]
    """The ids of what it rests on."""
    marks: list[str]


class ReadVersion(RecordVersion, Generic[Value]):
    value: Value


class AsyncRecords:
    """Records and memory. In a handler, each read joins the lineage of what it sends, and is checked again then."""

    def __init__(
        self, connection: Connection, side: Side, lease: str | None = None, replies: Sequence[str] = ()
    ) -> None:
        self._connection = connection
        self._side = side
        self._lease = lease
        self._replies = replies

    async def read(
        self,
        name: str,
        contract: Reading[Value, Any] | None = None,
        *,
        version: int | None = None,
        current: bool | None = None,
        kind: RecordKind | None = None,
    ) -> ReadVersion[Value] | None:
        """None where there is no such record, or this agent may not read it.

        With a `contract`, it must have been written under a version of that, and is parsed by it. With `current=False`,
        a newer version before the handler's outputs commit is no STALE_REFERENCE. With a `kind`, it must be of that:
        anybody can write an artifact under a free name, so ask for `CANONICAL` where that matters. `WORKING` looks in
        the working memory of the handled message.
        """
        found = await self._call(_READ, name=name, version=version, current=current, working=kind == "WORKING")
        if found and kind not in (None, found["kind"]):
            raise SpineError("BAD_REQUEST", f"{quote(name)} is of the kind {found['kind']}, and not {kind}.")
        return _opened(found, contract)

    async def read_version(self, id: str, contract: Reading[Value, Any] | None = None) -> ReadVersion[Value] | None:
        """One version by its id, such as a proposal or a citation."""
        return _opened(await self._call(_READ, id=id), contract)

    async def write(self, name: str, value: object, **options: Unpack[WriteOptions]) -> RecordVersion:
        """It is durable once this returns. A handler's `ctx.save` commits with its ack instead."""
        draft = draft_write(name, value, options, self._replies)
        write = await self._side.hub(with_value_uploaded(self._connection, draft))
        return RecordVersion.model_validate(await self._call(_WRITE, write=write))

    async def note(
        self,
        *,
        failure: str,
        cause: str,
        fix: str,
        confidence: float,
        sources: Sequence[str] | None = None,
        ttl: Duration | None = None,
        readers: Circle | None = None,
    ) -> RecordVersion:
        """Adds to episodic memory."""
        return await self.write(
            f"episode/{uuid.uuid4()}",
            {"failure": failure, "cause": cause, "fix": fix},
            expect=0,
            kind="EPISODIC",
            purpose="A lesson",
            confidence=confidence,
            sources=sources,
            ttl=ttl,
            readers=readers,
        )

    async def recall(
        self,
        text: str,
        contract: Reading[Value, Any] | None = None,
        *,
        kinds: Sequence[Literal["EPISODIC", "CANONICAL"]] | None = None,
        min_confidence: float | None = None,
        since: datetime | None = None,
        untrusted: bool | None = None,
        first: int | None = None,
    ) -> list[ReadVersion[Value]]:
        """The `first` episodic and canonical entries that have any word of `text`, best first. By default 5.

        `untrusted` includes entries that rest on untrusted input. The handler then inherits that mark.
        """
        sought = {"kinds": kinds, "min_confidence": min_confidence, "since": since, "untrusted": untrusted}
        name = contract.contract.name if contract else None
        entries = await self._call(_RECALL, text=text, contract=name, first=first, **in_hubs_words(sought))
        return [version for entry in entries if (version := _opened(entry, contract))]

    async def report_read(self, uri: str, content: str | bytes) -> str:
        """Says that this agent read something outside the hub, and returns an id to cite. Only its digest is sent."""
        return str(await self._call(_REPORT, uri=uri, digest=digest_of(content)))

    async def proposals(self) -> list[RecordVersion]:
        """The oldest hundred open proposals for the canonical entries that this agent may write, its own included."""
        return [RecordVersion.model_validate(proposal) for proposal in await self._call(_PROPOSALS)]

    async def confirm(self, id: str, reason: str) -> RecordVersion:
        """Vouches for another agent's proposal. Its `state` then says whether that was enough."""
        return RecordVersion.model_validate(await self._call(_CONFIRM, id=id, reason=reason))

    async def withdraw(self, id: str, reason: str) -> None:
        """Takes back a proposal of this agent's."""
        await self._call(_REJECT, id=id, reason=reason)

    async def share(
        self, name: str, reason: str, *, readers: Circle | None = None, writers: Circle | None = None
    ) -> None:
        """Replaces the readers or the writers of a record that this agent created."""
        await self._call(_SHARE, name=name, reason=reason, **in_hubs_words({"readers": readers, "writers": writers}))

    async def _call(self, query: str, **variables: object) -> Any:
        return await self._side.hub(self._connection.query(query, lease=self._lease, **variables))


class Records:
    """`AsyncRecords`, with methods that block."""

    def __init__(self, twin: AsyncRecords) -> None:
        self._twin = twin

    read = blocking(AsyncRecords.read)
    read_version = blocking(AsyncRecords.read_version)
    write = blocking(AsyncRecords.write)
    note = blocking(AsyncRecords.note)
    recall = blocking(AsyncRecords.recall)
    report_read = blocking(AsyncRecords.report_read)
    proposals = blocking(AsyncRecords.proposals)
    confirm = blocking(AsyncRecords.confirm)
    withdraw = blocking(AsyncRecords.withdraw)
    share = blocking(AsyncRecords.share)


async def resolve_record(
    connection: Connection, side: Side, lease: str, label: str, reading: Reading[Value, Any] | None
) -> ReadVersion[Value]:
    if version := _opened(await side.hub(connection.query(_READ, reference=label, lease=lease)), reading):
        return version
    raise SpineError("NOT_FOUND", f"The record of the reference {label!r} has been erased.")


async def report_fetch(connection: Connection, lease: str, label: str, uri: str, digest: str) -> None:
    """The hub compares the digests, and logs the read only if they agree."""
    await connection.query(_REPORT, uri=uri, digest=digest, reference=label, lease=lease)


def _opened(stored: Mapping[str, Any] | None, reading: Reading[Value, Any] | None) -> ReadVersion[Value] | None:
    """None too where it was erased between the read and the answer."""
    if stored is None or stored["value"] is None:
        return None
    value = json.loads(stored["value"])
    if reading and contract_name(stored["contract"] or "") != reading.contract.name:
        written_under = stored["contract"] or "no contract"
        fault = f"{stored['id']} was written under {written_under}, and not under {reading.contract.name}."
        raise SpineError("CONTRACT_VIOLATION", fault)
    return ReadVersion.model_validate({**stored, "value": reading.parse(value) if reading else value})
