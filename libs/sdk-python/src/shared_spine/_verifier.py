from collections.abc import Awaitable, Collection, Mapping
from datetime import datetime
from typing import Any, NamedTuple

from ._connection import Connection
from ._protocol.errors import SpineError
from ._protocol.keys import thumbprint
from ._protocol.message import Body, Header, open_body, parse_header
from ._protocol.names import contract_name, sender_of
from ._protocol.seal import Attester, Seal, invalid_seal

_KEYS = "query Keys($name: String!) { agent(name: $name) { keys { jwk status validFrom validUntil } } }"
_SEALS_KEPT = 1000


class SealPolicy(NamedTuple):
    pinned_keys: Mapping[str, Collection[str]]
    accept_gateway: bool


class Verified(NamedTuple):
    header: Header
    body: Body
    attested_by: Attester


class Verifier:
    """Checks again, on the reader's side, all that the hub checked at admission."""

    def __init__(self, connection: Connection, policy: SealPolicy) -> None:
        self._connection = connection
        self._policy = policy
        self._keys_by_signer: dict[str, dict[str, Any]] = {}
        # One signature check serves all the messages under a seal.
        self._seals: dict[str, tuple[Seal, list[Any]]] = {}

    async def verify(self, message: Mapping[str, Any], token: str, contract: str, is_witness: bool = False) -> Verified:
        """`contract` is a name. Any version of it will do, since the payload is then parsed as the reader's own.

        A retryable error means that the message could not be checked, and says nothing against it. An evaluator is a
        witness, and reads what is addressed to others.
        """
        header = parse_header(message["header"])
        seal, keys = self._seals.get(token) or await self._check_seal(token)
        admitted_at_s = datetime.fromisoformat(message["admittedAt"]).timestamp()
        seal.require_covers(message["header"], admitted_at_s, sender_of(header["id"]))
        if not all(_is_valid_at(key, int(message["position"])) for key in keys):
            raise invalid_seal("was made with a key that was not valid when the message was admitted")

        reader = self._connection.name
        if not is_witness and header.get("to", reader) != reader:
            raise SpineError("FORBIDDEN", f"The message is addressed to {header['to']}, not to {reader}.")
        if contract_name(header["contract"]) != contract:
            raise SpineError("FORBIDDEN", f"The message is of {header['contract']}, not of {contract}.")
        if message["body"] is None or message["salt"] is None:
            raise SpineError("DIGEST_MISMATCH", "The message has no body.")
        return Verified(header, open_body(message["body"], message["salt"], header), seal.attested_by)

    async def _check_seal(self, token: str) -> tuple[Seal, list[Any]]:
        seal = Seal(token)
        if seal.attested_by == "gateway" and not self._policy.accept_gateway:
            raise invalid_seal(f"was made by a gateway for {seal.sender}, and this agent has `accept_gateway=False`")
        # Or the hub could speak for a sender whose pins do not include it.
        self._require_pinned(seal.sender, seal.kid)
        keys = [await self._key_of(seal.signer, seal.kid)]
        seal.verify(keys[0]["jwk"], await _looked_up(self._connection.origin()))
        if seal.caller_kid is not None:
            keys.append(await self._key_of(seal.sender, seal.caller_kid))
        if len(self._seals) >= _SEALS_KEPT:
            del self._seals[next(iter(self._seals))]
        self._seals[token] = (seal, keys)
        return seal, keys

    def _require_pinned(self, name: str, kid: str) -> None:
        if kid not in self._policy.pinned_keys.get(name, [kid]):
            raise invalid_seal(f"was made with the key {kid}, which is not pinned for {name}")

    async def _key_of(self, name: str, kid: str) -> Any:
        self._require_pinned(name, kid)
        if kid not in self._keys_by_signer.get(name, ()):
            agent = await _looked_up(self._connection.query(_KEYS, name=name)) or {"keys": []}
            # By our own thumbprint of each key, or a pin would hold only as long as the registry is honest.
            self._keys_by_signer[name] = {thumbprint(key["jwk"]): key for key in agent["keys"]}
        if kid not in self._keys_by_signer[name]:
            raise invalid_seal(f"was made with a key that is not {name}'s")
        return self._keys_by_signer[name][kid]


def _is_valid_at(key: Mapping[str, Any], position: int) -> bool:
    return key["status"] != "REVOKED" and int(key["validFrom"]) <= position <= int(key["validUntil"] or position)


async def _looked_up(lookup: Awaitable[Any]) -> Any:
    try:
        return await lookup
    except SpineError as error:
        raise SpineError("UNAVAILABLE", f"Its sender's keys could not be looked up. {error.message}") from error
