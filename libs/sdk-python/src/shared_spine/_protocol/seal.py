from collections.abc import Iterable, Mapping
from typing import Annotated, Any, Literal, NotRequired, TypeAlias, TypeVar

from pydantic import Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from . import limits
from .digest import decode_base64url, sha256
from .errors import SpineError, quote
from .keys import SigningKey, signature_holds
from .names import HUB_PRINCIPAL
from .strict_json import CLOSED, parse_strict_json, require_form

T = TypeVar("T")
Attester: TypeAlias = Literal["sender", "gateway"]

_MAX_LIFETIME_S = 300
_CLOCK_SKEW_S = 30
_SIGNATURE_BYTES = 64


@with_config(CLOSED)
class _ProtectedHeader(TypedDict):
    alg: Literal["EdDSA", "Ed25519"]
    typ: Literal["spine-seal+jwt"]
    kid: str


@with_config(CLOSED)
class _Claims(TypedDict):
    iss: str
    sub: NotRequired[str]
    sub_kid: NotRequired[str]
    # One audience only: a seal for two namespaces could be replayed from one into the other.
    aud: str | Annotated[list[str], Field(min_length=1, max_length=1)]
    iat: float
    nbf: NotRequired[float]
    exp: float
    jti: NotRequired[str]
    msgs: Annotated[list[str], Field(min_length=1, max_length=limits.MESSAGES_PER_SEAL.max)]


_PROTECTED_HEADER = TypeAdapter(_ProtectedHeader)
_CLAIMS = TypeAdapter(_Claims)


def create_seal(headers: Iterable[str], key: SigningKey, origin: str, now_s: float) -> str:
    iat = int(now_s)
    claims = {"iss": key.name, "aud": origin, "iat": iat, "exp": iat + _MAX_LIFETIME_S, "msgs": [*map(sha256, headers)]}
    return key.sign_jwt(claims, typ="spine-seal+jwt")


def invalid_seal(fault: str) -> SpineError:
    return SpineError("SEAL_INVALID", f"The seal {fault}.")


class Seal:
    """A seal that has the right form. Nothing in it can be trusted until `verify` has passed."""

    def __init__(self, token: str) -> None:
        parts = token.split(".")
        if len(parts) != 3 or len(token) > limits.SEAL_BYTES.max:
            raise invalid_seal(f"is not a compact JWT of at most {limits.SEAL_BYTES.max} bytes")
        self.kid = _parse_part(_PROTECTED_HEADER, parts[0], "seal's header")["kid"]
        self._claims = claims = _parse_part(_CLAIMS, parts[1], "seal's payload")
        # A signature with spare bits set would verify, and make a second spelling of the same seal.
        signature = decode_base64url(parts[2], _SIGNATURE_BYTES)
        if signature is None:
            raise invalid_seal("has a signature that is not 64 bytes in canonical base64url")
        if not 0 <= claims["exp"] - claims["iat"] <= _MAX_LIFETIME_S:
            raise invalid_seal(f"must expire at most {_MAX_LIFETIME_S} seconds after its `iat`")
        self._signature = signature
        self._signed = f"{parts[0]}.{parts[1]}".encode()
        self.signer = claims["iss"]
        self.sender = claims.get("sub", self.signer)
        self.attested_by: Attester = "gateway" if self.signer == HUB_PRINCIPAL else "sender"
        if self.sender == HUB_PRINCIPAL:
            raise invalid_seal("is the hub's, and names no sender in `sub`")
        if self.attested_by == "sender" and self.sender != self.signer:
            raise invalid_seal(f"is {quote(self.signer)}'s, and only the hub may seal for another")
        self.caller_kid = claims.get("sub_kid")
        if (self.attested_by == "gateway") != (self.caller_kid is not None):
            raise invalid_seal("must have `sub_kid` if it is the hub's, and only then")

    def verify(self, jwk: Mapping[str, Any], origin: str) -> None:
        """Checks that it was made with this key, for the namespace with this origin."""
        if self._claims["aud"] not in (origin, [origin]):
            raise invalid_seal(f"was not made for this namespace, whose origin is {quote(origin)}")
        if not signature_holds(jwk, self._signature, self._signed):
            raise invalid_seal("has a signature that does not verify")

    def require_covers(self, header: str, admitted_at_s: float, sender: str) -> None:
        """Checks that it signs `header` for its sender, and was current when the message was admitted."""
        if self.sender != sender:
            raise invalid_seal(f"is {self.sender}'s, and the message is {sender}'s")
        claims = self._claims
        if sha256(header) not in claims["msgs"]:
            raise invalid_seal("does not list this header")
        if admitted_at_s < max(claims["iat"], claims.get("nbf", 0)) - _CLOCK_SKEW_S:
            raise invalid_seal("was not yet valid when the message was admitted")
        if admitted_at_s > claims["exp"] + _CLOCK_SKEW_S:
            raise SpineError("SEAL_EXPIRED", "The seal had expired when the message was admitted.")


def _parse_part(form: TypeAdapter[T], encoded: str, what: str) -> T:
    text = (decode_base64url(encoded) or b"").decode(errors="replace")
    return require_form(form, parse_strict_json(text, what, "SEAL_INVALID"), "SEAL_INVALID", f"The {what} is wrong")
