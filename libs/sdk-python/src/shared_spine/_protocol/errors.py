import json
from collections.abc import Iterable, Mapping, Sequence
from contextlib import suppress
from typing import Any, TypedDict

from pydantic_core import ErrorDetails

_SHOWN_IN_MESSAGE = 5
_KEPT_IN_DETAILS = 100
_LONGEST_QUOTE = 120

# By pydantic's type of error, in the words of the TypeScript SDK. A model should meet one wording.
_WORDING = {
    "missing": "is required",
    "extra_forbidden": "is not a known member",
    "greater_than": "Too small: expected number to be >{gt}",
    "greater_than_equal": "Too small: expected number to be >={ge}",
    "less_than": "Too big: expected number to be <{lt}",
    "less_than_equal": "Too big: expected number to be <={le}",
    "string_too_short": "Too small: expected string to have >={min_length} characters",
    "string_too_long": "Too big: expected string to have <={max_length} characters",
    "too_short": "Too small: expected array to have >={min_length} items",
    "too_long": "Too big: expected array to have <={max_length} items",
}


class SpineError(Exception):
    """A refusal. Branch on `code`; the message is for people and says what to do."""

    def __init__(
        self, code: str, message: str, details: Mapping[str, Any] | None = None, retryable: bool | None = None
    ) -> None:
        super().__init__(code, message)
        self.code = code
        self.message = message
        self.details: Mapping[str, Any] = details or {}
        self.retryable = code == "UNAVAILABLE" if retryable is None else retryable
        """Whether the same call may succeed later."""

    def __str__(self) -> str:
        return f"{self.code}: {self.message}"


class Issue(TypedDict):
    """One fault in a document, at a JSON Pointer."""

    path: str
    message: str


def has_code(error: object, *codes: str) -> bool:
    return isinstance(error, SpineError) and error.code in codes


def cause_of(error: BaseException) -> str:
    """Any exception in one line. A foreign one keeps its type, without which a KeyError would say nothing."""
    if isinstance(error, SpineError):
        return str(error)
    return f"{type(error).__name__}: {error}" if str(error) else type(error).__name__


def quote(text: str) -> str:
    """Shortens someone else's text for a message, with control characters escaped."""
    return json.dumps(text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]}…", ensure_ascii=False)


def pointer(path: Iterable[str | int]) -> str:
    return "".join("/" + str(step).replace("~", "~0").replace("/", "~1") for step in path)


def issues_of(faults: Sequence[ErrorDetails], value: object) -> list[Issue]:
    """What pydantic found in `value`, without the input that its own text would quote."""
    issues: list[Issue] = []
    for fault in faults[:_KEPT_IN_DETAILS]:
        path = _path_in(value, fault["loc"])
        if fault["type"] == "missing":
            path = [*_path_in(value, fault["loc"][:-1]), fault["loc"][-1]]
        message = fault["msg"].removeprefix("Value error, ").replace("Input should", "must")
        # A user's own error may have one of these types, and lack what its wording needs.
        with suppress(KeyError):
            message = _WORDING[fault["type"]].format_map(fault.get("ctx", {}))
        if (issue := Issue(path=pointer(path), message=message)) not in issues:
            issues.append(issue)
    return issues


def _path_in(value: Any, location: Sequence[str | int]) -> list[str | int]:
    """Leaves out the names of union branches, which pydantic puts among the steps."""
    path: list[str | int] = []
    for step in location:
        steps = value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()
        if step in steps:
            value = value[step]
            path.append(step)
    return path


def describe_issues(issues: Sequence[Issue]) -> str:
    shown = [f"{i['path']}: {i['message']}" if i["path"] else i["message"] for i in issues[:_SHOWN_IN_MESSAGE]]
    hidden = len(issues) - len(shown)
    return "; ".join(shown) + (f"; and {hidden} more" if hidden else "")


def refusal_with_issues(code: str, summary: str, issues: Sequence[Issue]) -> SpineError:
    return SpineError(code, f"{summary}: {describe_issues(issues)}", {"issues": list(issues[:_KEPT_IN_DETAILS])})
