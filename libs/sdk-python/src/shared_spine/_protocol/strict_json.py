"""JSON that every language reads in the same way."""

import json
import math
import re
from typing import Any, NoReturn, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from . import limits
from .errors import SpineError, issues_of, quote, refusal_with_issues

T = TypeVar("T")

MAX_SAFE_INTEGER = 2**53 - 1
CLOSED = ConfigDict(strict=True, extra="forbid")
"""For what is signed: an unknown member may be a limit that this version would not enforce."""

_SURROGATE = re.compile("[\ud800-\udfff]")


def to_json(value: object) -> str:
    """Compact JSON. Its strings are spelt as JavaScript spells them, which derived ids rely on."""
    text = json.dumps(value, ensure_ascii=False, separators=(",", ":"), allow_nan=False)
    if is_well_formed(text):
        return text
    paired = text.encode("utf-16-le", "surrogatepass").decode("utf-16-le", "surrogatepass")
    return _SURROGATE.sub(lambda lone: f"\\u{ord(lone[0]):04x}", paired)


def is_well_formed(text: str) -> bool:
    return text.isascii() or _SURROGATE.search(text) is None


def byte_length(text: str) -> int:
    return len(text.encode(errors="surrogatepass"))


def parse_strict_json(text: str, what: str, code: str) -> Any:
    """Refuses duplicate keys, numbers that a double cannot hold, and text that has no UTF-8 form."""

    def refuse(fault: str) -> NoReturn:
        raise SpineError(code, f"The {what} {fault}.") from None

    def members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
        found: dict[str, Any] = {}
        for key, value in pairs:
            if key in found:
                refuse(f"has the key {quote(key)} twice in one object")
            found[key] = value
        return found

    def integer(literal: str) -> int:
        if abs(float(literal)) > MAX_SAFE_INTEGER:
            refuse("has an integer past ±(2^53 - 1). Send it as a string")
        return int(literal)

    def double(literal: str) -> float:
        return number if math.isfinite(number := float(literal)) else refuse("has a number too large for a double")

    if not is_well_formed(text):
        refuse("holds a lone surrogate, which UTF-8 cannot carry. Write it as a \\u escape")
    try:
        value = json.loads(
            text,
            object_pairs_hook=members,
            parse_int=integer,
            parse_float=double,
            parse_constant=lambda name: refuse(f"is not valid JSON: it has {name}"),
        )
    except json.JSONDecodeError as error:
        refuse(f"is not valid JSON at character {error.pos}")
    except RecursionError:
        raise limits.DEPTH.exceeded() from None
    require_shallow(value)
    return value


def require_shallow(value: object, levels_left: int = limits.DEPTH.max) -> None:
    if not isinstance(value, dict | list):
        return
    if levels_left == 0:
        raise limits.DEPTH.exceeded()
    for member in value.values() if isinstance(value, dict) else value:
        require_shallow(member, levels_left - 1)


def require_form(form: TypeAdapter[T], value: object, code: str, summary: str) -> T:
    try:
        return form.validate_python(value)
    except ValidationError as error:
        raise refusal_with_issues(code, summary, issues_of(error.errors(), value)) from None
