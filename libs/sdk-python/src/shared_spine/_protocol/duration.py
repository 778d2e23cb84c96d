import re
from datetime import timedelta
from typing import TypeAlias

from .errors import SpineError

Duration: TypeAlias = str | timedelta
"""Such as `"30s"`, `"1h 30m"` or `timedelta(minutes=5)`. A bare number has no unit, and is refused."""

MAX_DURATION_MS = 365 * 86_400_000

_UNITS = {
    "ms|milliseconds?": 1,
    "s|secs?|seconds?": 1000,
    "m|mins?|minutes?": 60_000,
    "h|hrs?|hours?": 3_600_000,
    "d|days?": 86_400_000,
}
_TERM = re.compile(r"([0-9]+(?:\.[0-9]+)?)\s*([A-Za-z]+)\s*")


def duration_ms(option: str, given: Duration, least_ms: int = 1) -> int:
    ms = given / timedelta(milliseconds=1) if isinstance(given, timedelta) else _parse(given)
    if ms is not None and least_ms <= ms <= MAX_DURATION_MS:
        return round(ms)
    advice = f"`{option}` must be a duration from {least_ms}ms to 365d, such as '5m' or a timedelta, not {given!r}."
    raise SpineError("BAD_REQUEST", advice)


def _parse(text: object) -> float | None:
    if not isinstance(text, str) or not text.strip() or _TERM.sub("", text.strip()):
        return None
    total_ms = 0.0
    for amount, unit in _TERM.findall(text):
        unit_ms = next((ms for spelling, ms in _UNITS.items() if re.fullmatch(spelling, unit.lower())), None)
        # `1M` could be a minute or a month.
        if unit_ms is None or unit == "M":
            return None
        total_ms += float(amount) * unit_ms
    return total_ms
