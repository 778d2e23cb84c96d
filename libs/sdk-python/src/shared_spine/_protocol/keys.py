import re
from collections.abc import Mapping
from typing import Any, NoReturn

from cryptography.exceptions import InvalidSignature
from cryptography.hazmat.primitives.asymmetric.ed25519 import Ed25519PrivateKey, Ed25519PublicKey

from .digest import base64url, decode_base64url, sha256
from .names import NAME
from .strict_json import to_json

_KEY_BYTES = 32


def thumbprint(jwk: Mapping[str, Any]) -> str:
    """RFC 7638: a hash of the required members, in alphabetical order."""
    return sha256(to_json({member: jwk.get(member) for member in ("crv", "kty", "x")}))


def signature_holds(jwk: Mapping[str, Any], signature: bytes, signed: bytes) -> bool:
    try:
        Ed25519PublicKey.from_public_bytes(decode_base64url(jwk["x"]) or b"").verify(signature, signed)
    except (InvalidSignature, ValueError):
        return False
    return True


def generate_key_file(client_id: str) -> dict[str, str]:
    private = Ed25519PrivateKey.generate()
    jwk = _public_jwk(private)
    return {**jwk, "d": base64url(private.private_bytes_raw()), "kid": thumbprint(jwk), "client_id": client_id}


def _public_jwk(private: Ed25519PrivateKey) -> dict[str, str]:
    return {"kty": "OKP", "crv": "Ed25519", "x": base64url(private.public_key().public_bytes_raw())}


class SigningKey:
    """The checked content of a key file. `source` names it in errors, which never quote the key."""

    def __init__(self, content: object, source: str) -> None:
        def refuse(fault: str) -> NoReturn:
            raise ValueError(f"{source} is not a Spine key: {fault}.")

        if not isinstance(content, Mapping):
            refuse("it is not a JSON object")
        for member in ("kty", "crv", "x", "d", "kid", "client_id"):
            if not isinstance(content.get(member), str):
                refuse(f"it has no `{member}`")
        secret = decode_base64url(content["d"], _KEY_BYTES) or refuse("`d` must be 32 bytes in unpadded base64url")
        self._private = Ed25519PrivateKey.from_private_bytes(secret)
        self.public_jwk = _public_jwk(self._private)
        self.kid = thumbprint(self.public_jwk)
        self.client_id: str = content["client_id"]
        if thumbprint(content) != self.kid:
            refuse("`x` is not the Ed25519 public half of `d`")
        if content["kid"] != self.kid:
            refuse("`kid` is not the key's RFC 7638 thumbprint")
        if not re.fullmatch(f"({NAME}/)?{NAME}", self.client_id):
            refuse("`client_id` must be a name, or namespace/name")

    @property
    def name(self) -> str:
        """Its principal, without the namespace."""
        return self.client_id.rpartition("/")[2]

    def sign_jwt(self, claims: Mapping[str, object], **header: str) -> str:
        parts = ({"alg": "EdDSA", **header, "kid": self.kid}, claims)
        signed = ".".join(base64url(to_json(part).encode()) for part in parts)
        return f"{signed}.{base64url(self._private.sign(signed.encode()))}"
