"""Reading GraphQL responses."""

from collections.abc import Mapping
from typing import Any

from pydantic import BaseModel, ConfigDict

from ._options import camel_case
from ._protocol.errors import SpineError


class Answer(BaseModel):
    """Something that the hub says, under Python's names."""

    model_config = ConfigDict(frozen=True, alias_generator=camel_case, validate_by_name=True, defer_build=True)


def refusal_of(error: Mapping[str, Any]) -> SpineError:
    given = error.get("extensions") or {}
    message = error.get("message", "The hub gave no reason.")
    return SpineError(given.get("code", "INTERNAL"), message, given.get("details"), given.get("retryable"))


def refusal_in(result: Mapping[str, Any]) -> SpineError | None:
    """The first error of a response, if that is in a hub's form."""
    match result:
        case {"errors": [{"extensions": {"code": str()}} as error, *_]}:
            return refusal_of(error)
    return None


def data_of(result: Mapping[str, Any]) -> dict[str, Any]:
    """The data of a result that has no error at all."""
    if result.get("errors"):
        raise refusal_of(result["errors"][0])
    data: dict[str, Any] | None = result.get("data")
    if data is None:
        raise SpineError("INTERNAL", "The hub answered with neither data nor an error.")
    return data


def items_of(result: Mapping[str, Any], field: str) -> list[Any]:
    """The items of a list, each either a value or its own refusal. An error for the whole call is raised."""
    items = result["data"].get(field) or data_of(result)[field]
    errors = {error["path"][1]: error for error in result.get("errors", ()) if len(error.get("path", ())) > 1}
    return [refusal_of(errors.get(index, {})) if item is None else item for index, item in enumerate(items)]
