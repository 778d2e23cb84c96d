import asyncio
import json
import os
import re
import time
import uuid
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeAlias
from urllib.parse import urlencode

from ._http import NotAHub, is_hubs_fault
from ._hubs import Hubs
from ._protocol.errors import SpineError
from ._protocol.keys import SigningKey
from ._result import refusal_in
from ._sides import spawn_shared

Key: TypeAlias = str | os.PathLike[str] | Mapping[str, str]
"""The path of a key file, or its content."""

_ASSERTION_LIFETIME_S = 120
# A token is replaced once this share of its life has passed.
_RENEW_AFTER = 0.7

_STRING = r'("(?:\\.|[^"\\])*")'
_COMMENT = re.compile(_STRING + r"|//[^\n]*|/\*.*?\*/", re.DOTALL)
_LAST_COMMA = re.compile(_STRING + r"|,(?=\s*})")


class AccessToken(NamedTuple):
    value: str
    renew_at_s: float
    """On the scale of `time.monotonic`."""


def read_key(source: Key) -> SigningKey:
    if isinstance(source, Mapping):
        return SigningKey(source, "The `key` option")
    if isinstance(source, str) and source.lstrip().startswith("{"):
        raise ValueError("SPINE_KEY and `key` take the path of a key file, and not its text.")
    try:
        data = Path(source).read_bytes()
    except OSError as error:
        raise ValueError(f"Cannot read the key file {source}: {error.strerror}.") from error
    # People note in a key file what it is for, and their editors allow that.
    text = data.decode(json.detect_encoding(data), errors="replace")
    text = _COMMENT.sub(lambda found: found[1] or "\n" * found[0].count("\n"), text)
    try:
        content = json.loads(_LAST_COMMA.sub(r"\1", text))
    except json.JSONDecodeError as error:
        # Only the place: the error itself holds the key.
        raise ValueError(f"{source} is not a Spine key: it is not JSON at line {error.lineno}.") from None
    return SigningKey(content, str(source))


class Credentials:
    """A principal's key, and a token that is always fresh."""

    def __init__(self, hubs: Hubs, source: Key, scope: str | None) -> None:
        self.key = read_key(source)
        self._hubs = hubs
        self._source = source
        self._scope = scope
        self._current: AccessToken | None = None
        self._fetching: asyncio.Task[AccessToken] | None = None

    async def token(self) -> AccessToken:
        if self._current and time.monotonic() < self._current.renew_at_s:
            return self._current
        if self._fetching is None or self._fetching.done():
            self._fetching = spawn_shared(self._fetch_from_any())
        self._current = await asyncio.shield(self._fetching)
        return self._current

    def forget(self, token: AccessToken) -> None:
        """Drops a token that the hub refused, unless another call has replaced it already."""
        if self._current is token:
            self._current = None

    def rotated_from(self, refused: SigningKey) -> bool:
        """Reads the key file again, so that a rotation needs no restart. True if the key is now another."""
        # A file that is gone or half written has no newer key to offer, and the refusal stands.
        with suppress(ValueError):
            on_disk = read_key(self._source)
            if on_disk.client_id == self.key.client_id:
                self.key = on_disk
        return self.key.kid != refused.kid

    async def _fetch_from_any(self) -> AccessToken:
        """Asking is always safe to repeat, so even a caller that never retries finds a hub that is up."""
        untried = len(self._hubs)
        while True:
            url, key = self._hubs.current, self.key
            try:
                return await self._fetch(url, key)
            except SpineError as error:
                if is_hubs_fault(error):
                    self._hubs.leave(url)
                    if (untried := untried - 1) == 0:
                        raise
                elif not self.rotated_from(key):
                    raise

    async def _fetch(self, url: str, key: SigningKey) -> AccessToken:
        asked_at_s = time.monotonic()
        form = {
            "grant_type": "client_credentials",
            "client_assertion_type": "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
            "client_assertion": _assertion(key, await self._issuer_of(url)),
            **({"scope": self._scope} if self._scope else {}),
        }
        headers = {"content-type": "application/x-www-form-urlencoded"}
        # At our own URL, not the metadata's: hubs that share an issuer may each be reached under another address.
        status, answer = await self._hubs.exchange(url, "/oauth/token", urlencode(form).encode(), headers)
        match answer:
            case {"access_token": str(value), "expires_in": int(lifetime_s)}:
                # The hub counts whole seconds, so a token may have up to one less than it says.
                return AccessToken(value, asked_at_s + (lifetime_s - 1) * _RENEW_AFTER)
            case {"error": error, "error_description": str(description)} if not refusal_in(answer):
                codes = {"invalid_scope": "FORBIDDEN", "temporarily_unavailable": "UNAVAILABLE"}
                raise SpineError(codes.get(error, "UNAUTHENTICATED"), description)
        raise refusal_in(answer) or NotAHub.at(url, status)

    async def _issuer_of(self, url: str) -> str:
        status, metadata = await self._hubs.exchange(url, "/.well-known/oauth-authorization-server")
        if isinstance(issuer := metadata.get("issuer"), str):
            return issuer
        raise NotAHub.at(url, status)


def _assertion(key: SigningKey, issuer: str) -> str:
    expiry = int(time.time()) + _ASSERTION_LIFETIME_S
    client = key.client_id
    return key.sign_jwt({"iss": client, "sub": client, "aud": issuer, "exp": expiry, "jti": str(uuid.uuid4())})
