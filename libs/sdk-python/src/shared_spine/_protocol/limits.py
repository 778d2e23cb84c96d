"""The hub's limits that a client has to know."""

from collections.abc import Sequence
from typing import NamedTuple

from .errors import SpineError

_KIB = 1024
_MIB = 1024 * _KIB


class Limit(NamedTuple):
    name: str
    max: int
    of: str

    def exceeded(self, actual: int | None = None) -> SpineError:
        message = f"The limit is {self.max} {self.of}, and this has {actual or 'more'}."
        return SpineError("LIMIT_EXCEEDED", message, {"limit": self.name, "max": self.max})

    def require(self, actual: int) -> None:
        if actual > self.max:
            raise self.exceeded(actual)

    def filled(self, named: Sequence[str], earlier_first: Sequence[str]) -> list[str]:
        """Fills the room that `named` leaves with the latest ids, since the earlier ones are mostly their ancestors."""
        room = self.max - len(named)
        return list(dict.fromkeys([*named, *(earlier_first[-room:] if room > 0 else ())]))


REQUEST_BYTES = Limit("requestBytes", 8 * _MIB, "bytes in one request")
BODY_BYTES = Limit("bodyBytes", _MIB, "bytes in a message body")
HEADER_BYTES = Limit("headerBytes", 64 * _KIB, "bytes in a message header")
SEAL_BYTES = Limit("sealBytes", 16 * _KIB, "bytes in a seal")
DEPTH = Limit("depth", 64, "levels of nesting in a body")
PARENTS = Limit("parents", 512, "parents of one message")
SOURCES = Limit("sources", 1024, "sources and citations of one message or version of a record")
MESSAGES_PER_SEAL = Limit("messagesPerSeal", 128, "messages in one publish")
OUTPUTS_PER_ACK = Limit("outputsPerAck", 1024, "outputs of one ack")
LEASES_PER_CALL = Limit("leasesPerCall", 1024, "leases in one call or subscription")
REFERENCES = Limit("references", 256, "references in one message")
WRITES_PER_ACK = Limit("writesPerAck", 64, "records that one ack writes")
RECORD_BYTES = Limit("recordBytes", 32 * _MIB, "bytes in a record's value")
PART_BYTES = Limit("partBytes", _MIB, "bytes in one part of a record's value")
MEMORY_BYTES = Limit("memoryBytes", 16 * _KIB, "bytes in an episodic or canonical entry")
