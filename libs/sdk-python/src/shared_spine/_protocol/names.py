import os
import time
import uuid
from collections.abc import Sequence

from .strict_json import to_json

HUB_PRINCIPAL = "spine"

NAME = "[A-Za-z0-9][A-Za-z0-9._-]{0,63}"
CONTRACT_REF = NAME + "@[1-9][0-9]{0,8}"
MESSAGE_ID = NAME + ":[0-9a-fA-F]{8}(?:-[0-9a-fA-F]{4}){3}-[0-9a-fA-F]{12}"

# Changing it would make every repeated publish a new message.
_DERIVED_IDS = uuid.UUID("0c5f6a52-3d0b-4f0e-8f0a-7370696e6531")


def contract_name(ref: str) -> str:
    return ref.partition("@")[0]


def sender_of(message_id: str) -> str:
    return message_id.partition(":")[0]


def derived_uuid(parts: Sequence[str]) -> str:
    """The same for the same parts, in every process and every SDK."""
    return str(uuid.uuid5(_DERIVED_IDS, to_json(list(parts))))


def time_ordered_uuid() -> str:
    """Version 7, which keeps the hub's index compact. The standard library has it only from Python 3.14."""
    data = bytearray((time.time_ns() // 1_000_000).to_bytes(6) + os.urandom(10))
    data[6] = data[6] & 0x0F | 0x70
    data[8] = data[8] & 0x3F | 0x80
    return str(uuid.UUID(bytes=bytes(data)))
