import os
import re
from collections.abc import Mapping
from typing import Annotated, Any, NotRequired

from pydantic import AfterValidator, BeforeValidator, Field, TypeAdapter, with_config
from typing_extensions import TypedDict

from . import limits
from .digest import base64url, decode_base64url, sha256
from .duration import MAX_DURATION_MS
from .errors import SpineError
from .names import CONTRACT_REF, MESSAGE_ID, NAME
from .strict_json import CLOSED, byte_length, is_well_formed, parse_strict_json, require_form, require_shallow, to_json

_SALT_BYTES = 16
_MAX_APPLIED = 16


def _like(pattern: str, advice: str) -> AfterValidator:
    """pydantic's own constraints would refuse a lone surrogate, which is plain data here."""
    compiled = re.compile(pattern, re.DOTALL)

    def check(text: str) -> str:
        if not compiled.fullmatch(text):
            raise ValueError(f"must be {advice}")
        return text

    return AfterValidator(check)


def _distinct(ids: list[str]) -> list[str]:
    if len(set(ids)) < len(ids):
        raise ValueError("names a parent twice")
    return ids


def _whole(number: object) -> object:
    return int(number) if isinstance(number, float) and number.is_integer() else number


_Name = Annotated[str, _like(NAME, "1 to 64 letters, digits, dots, dashes or underscores")]
_MessageId = Annotated[str, _like(MESSAGE_ID, "the sender's name, a colon and a UUID")]
_SourceId = Annotated[
    str,
    _like(
        MESSAGE_ID + "|(record|outside):[1-9][0-9]{0,14}",
        "the id of a message, of a version of a record, or of an outside read",
    ),
]
_ShortText = Annotated[str, _like(".{1,1024}", "1 to 1024 characters")]
_Milliseconds = Annotated[int, Field(ge=1, le=MAX_DURATION_MS), BeforeValidator(_whole)]
_Action = Annotated[
    str,
    _like(
        r"(?=.{1,256}\Z)(\*|send:([A-Za-z0-9_.-]+\*?|\*)|(effect|read|write):.+)",
        "send:CONTRACT, with no version, effect:NAME, read:RECORD or write:RECORD. It may end in *",
    ),
]
_Moment = Annotated[str, _like(r"[0-9-]{10}T[0-9:.]{5,}(Z|[+-][0-9:]{5})", "a time with a zone")]
_TraceParent = Annotated[str, _like("00-(?!0{32})[0-9a-f]{32}-(?!0{16})[0-9a-f]{16}-[0-9a-f]{2}", "in W3C form")]


@with_config(CLOSED)
class Header(TypedDict):
    id: _MessageId
    contract: Annotated[str, _like(CONTRACT_REF, "name@version, such as claims.raw@1")]
    parents: NotRequired[Annotated[list[_MessageId], AfterValidator(_distinct)]]
    sources: NotRequired[list[_SourceId]]
    confidence: NotRequired[Annotated[float, Field(ge=0, le=1)]]
    to: NotRequired[_Name]
    replyTo: NotRequired[_MessageId]
    deadlineMs: NotRequired[_Milliseconds]
    priority: NotRequired[Annotated[int, Field(ge=0, le=9), BeforeValidator(_whole)]]
    applies: NotRequired[Annotated[dict[_Name, _Name], Field(max_length=_MAX_APPLIED)]]
    traceparent: NotRequired[_TraceParent]
    tracestate: NotRequired[Annotated[str, _like("[ -~]{1,512}", "1 to 512 printable ASCII characters")]]
    digest: Annotated[str, _like("[A-Za-z0-9_-]{43}", "a SHA-256 hash in unpadded base64url")]


@with_config(CLOSED)
class _Grant(TypedDict, total=False):
    subject: _ShortText
    actions: Annotated[list[_Action], Field(max_length=64)]
    data: Annotated[list[_ShortText], Field(max_length=64)]
    until: _Moment


@with_config(CLOSED)
class _ToRecord(TypedDict):
    record: _ShortText
    version: NotRequired[Annotated[int, Field(ge=1), BeforeValidator(_whole)]]
    maxAgeMs: NotRequired[_Milliseconds]


@with_config(CLOSED)
class _ToUri(TypedDict):
    uri: Annotated[str, _like(r"(?=.{1,4096}\Z)[A-Za-z][A-Za-z0-9+.-]*:[!-~\xa1-\U0010ffff]+", "a URI with no spaces")]
    digest: Annotated[str, _like("sha256:[0-9a-f]{64}", "sha256: and 64 hex digits, in lower case")]
    maxAgeMs: NotRequired[_Milliseconds]


@with_config(CLOSED)
class Body(TypedDict):
    payload: Any
    key: NotRequired[_ShortText]
    objective: NotRequired[Annotated[str, _like(".+", "at least one character")]]
    grant: NotRequired[_Grant]
    references: NotRequired[Annotated[dict[_Name, _ToRecord | _ToUri], Field(max_length=limits.REFERENCES.max)]]


class WireMessage(TypedDict):
    """A message as it travels: three strings that nobody rewrites."""

    header: str
    body: str
    salt: str


_HEADER = TypeAdapter(Header)
_BODY = TypeAdapter(Body)


def parse_header(text: str) -> Header:
    limits.HEADER_BYTES.require(byte_length(text))
    value = parse_strict_json(text, "header", "MESSAGE_MALFORMED")
    header = require_form(_HEADER, value, "MESSAGE_MALFORMED", "The header is malformed")
    if "tracestate" in header and "traceparent" not in header:
        raise SpineError("MESSAGE_MALFORMED", "The header has a `tracestate` and no `traceparent`.")
    limits.PARENTS.require(len(header.get("parents", ())))
    return header


def open_body(body: str, salt: str, header: Header) -> Body:
    """Checks that a body is the one that its header commits to, and parses it."""
    limits.BODY_BYTES.require(byte_length(body))
    salt_bytes = decode_base64url(salt, _SALT_BYTES)
    if salt_bytes is None:
        raise SpineError("MESSAGE_MALFORMED", f"The salt must be {_SALT_BYTES} bytes in unpadded base64url.")
    # A body with no UTF-8 form has no digest to compare; the parser names that fault.
    if is_well_formed(body) and sha256(body, salt_bytes) != header["digest"]:
        raise SpineError("DIGEST_MISMATCH", "The body is not the one that the header names.")
    value = parse_strict_json(body, "body", "MESSAGE_MALFORMED")
    return require_form(_BODY, value, "MESSAGE_MALFORMED", "The body is malformed")


def compose_message(header: Mapping[str, object], payload: object, beside: Mapping[str, object]) -> WireMessage:
    """`beside` is the rest of the body. Members that are None are left out of it, and of the header."""
    content = {"payload": payload, **without_none(beside)}
    require_form(_BODY, content, "BAD_REQUEST", "An option is wrong")
    require_shallow(content)
    body, salt = to_json(content), os.urandom(_SALT_BYTES)
    limits.BODY_BYTES.require(byte_length(body))
    members = {**without_none(header), "digest": sha256(body, salt)}
    require_form(_HEADER, members, "BAD_REQUEST", "An option is wrong")
    return WireMessage(header=to_json(members), body=body, salt=base64url(salt))


def without_none(members: Mapping[str, object]) -> dict[str, Any]:
    return {name: value for name, value in members.items() if value is not None}
