"""Keyword options that a TypedDict describes."""

import difflib
import re
from collections.abc import Iterable, Mapping
from datetime import date, timedelta
from typing import Any


def require_known(options: Iterable[str], described_by: type) -> None:
    """Python checks `**options` against nothing, and a misspelt one must not pass for an absent one."""
    known = list(described_by.__annotations__)
    for name in options:
        if name not in known:
            nearest = difflib.get_close_matches(name, known, n=1)
            advice = f"Did you mean `{nearest[0]}`?" if nearest else f"The options are {', '.join(known)}."
            raise TypeError(f"There is no option `{name}`. {advice}")


def distinct(option: str, given: Iterable[str] | None) -> list[str]:
    """A string is a sequence of strings too, and would be taken letter by letter."""
    if isinstance(given, str):
        raise TypeError(f"`{option}` must be a list, and not one string.")
    return list(dict.fromkeys(given or ()))


def camel_case(name: str) -> str:
    """pydantic's `to_camel` would make `a2A` of `a2a`."""
    return re.sub("_(.)", lambda found: found[1].upper(), name)


def in_hubs_words(value: object) -> Any:
    """Options as JSON: names in camel case, durations and dates as text, and nothing for None."""
    match value:
        case Mapping():
            return {camel_case(name): in_hubs_words(member) for name, member in value.items() if member is not None}
        case timedelta():
            return f"{round(value / timedelta(milliseconds=1))}ms"
        case date():
            return value.isoformat()
        case set() | frozenset():
            return sorted(value)
        case Iterable() if not isinstance(value, str):
            return [in_hubs_words(item) for item in value]
    return value
