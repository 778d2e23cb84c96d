"""A payload between its Python type and the wire."""

import math
from collections.abc import Collection
from contextlib import suppress
from functools import partial
from typing import Any, Generic, NamedTuple, TypeVar

from pydantic import TypeAdapter, ValidationError

from ._fit import fit, unsendable_numbers
from ._json_schema import translate
from ._protocol.errors import Issue, SpineError, issues_of, refusal_with_issues
from ._protocol.strict_json import require_shallow

T = TypeVar("T")

_ANY: TypeAdapter[Any] = TypeAdapter(Any)
# What `fit` finds too, where pydantic would report it for every branch of a union.
_STRUCTURAL = ("missing", "_type", "literal_error", "enum", "extra_forbidden", "union_tag_invalid", "_not_found")


class Checked(NamedTuple):
    payload: Any
    """Meaningless where there are issues."""
    issues: list[Issue]


class Shape(Generic[T]):
    def __init__(self, ref: str, annotation: Any) -> None:
        self._ref = ref
        self._annotation = annotation
        self._adapter: TypeAdapter[T] = TypeAdapter(annotation)
        self.json_schema, self.refinements = translate(self._adapter)

    def read(self, value: object) -> T:
        """As a reader must: nothing is coerced, and fields that it does not know are dropped."""
        payload: T = self._require(self.check(value, is_closed=False))
        return payload

    def write(self, payload: object) -> Any:
        """The JSON value to send. It is checked in that form, since a model can be changed after it is made."""
        adapter = self._adapter if self._annotation in type(payload).__mro__ else _ANY
        try:
            value = _dump(adapter, payload)
        except ValueError as error:
            raise self._violation([Issue(path="", message=f"has no JSON form: {error}")]) from error
        if issues := list(unsendable_numbers(value)):
            raise self._violation(issues)
        self._require(self.check(value, is_closed=True))
        return value

    def check(self, value: object, *, is_closed: bool, drop_nulls: bool = False) -> Checked:
        fitted = fit(self.json_schema, value, drop_nulls=drop_nulls)
        payload, issues = None, list(fitted.faults)
        try:
            payload = self._adapter.validate_python(fitted.value, strict=False, by_alias=True)
        except ValidationError as error:
            faults = [fault for fault in error.errors() if not fault["type"].endswith(_STRUCTURAL)]
            found = issues_of(faults if faults or issues else error.errors(), fitted.value)
            issues += [issue for issue in found if all(issue["path"] != known["path"] for known in fitted.faults)]
        except Exception:
            # A validator may count on the types that its fields declare.
            if not issues:
                raise
        return Checked(payload, issues + fitted.undeclared if is_closed else issues)

    def _require(self, checked: Checked) -> Any:
        if checked.issues:
            raise self._violation(checked.issues)
        return checked.payload

    def _violation(self, issues: list[Issue]) -> SpineError:
        return refusal_with_issues("CONTRACT_VIOLATION", f"The payload does not satisfy {self._ref}", issues)


def as_json(value: object, what: str) -> Any:
    """The JSON value of something that has no contract. Models, dates and the like are dumped as pydantic does."""
    try:
        dumped = _dump(_ANY, value)
    except ValueError as error:
        raise SpineError("BAD_REQUEST", f"The {what} is not JSON: {error}") from error
    if issues := list(unsendable_numbers(dumped)):
        raise refusal_with_issues("BAD_REQUEST", f"The {what} is not JSON", issues)
    return dumped


def _dump(adapter: TypeAdapter[Any], payload: object) -> Any:
    """Defaults are sent, since a factory would give the reader another value. A None that was never set is not."""
    dump = partial(adapter.dump_python, payload, by_alias=True, round_trip=True, warnings=False)
    value = dump(mode="json")
    require_shallow(value)
    if not _has_null(value):
        return value
    # A set of models has no such dump.
    with suppress(TypeError):
        value = _with_non_finite(value, dump(mode="python"))
    return _without_unset_nulls(value, dump(mode="json", exclude_unset=True))


def _has_null(value: object) -> bool:
    if isinstance(value, dict | list):
        return any(map(_has_null, value.values() if isinstance(value, dict) else value))
    return value is None


def _with_non_finite(value: Any, original: Any) -> Any:
    """Where a field takes any type, pydantic turns NaN and infinity into null. They are put back, to be refused."""
    if isinstance(value, dict) and isinstance(original, dict) and len(value) == len(original):
        return dict(zip(value, map(_with_non_finite, value.values(), original.values()), strict=True))
    if isinstance(value, list) and isinstance(original, Collection) and len(value) == len(original):
        return list(map(_with_non_finite, value, original))
    return original if value is None and isinstance(original, float) and not math.isfinite(original) else value


def _without_unset_nulls(value: Any, given: Any) -> Any:
    if isinstance(value, dict) and isinstance(given, dict):
        kept = (name for name in value if name in given or value[name] is not None)
        return {name: _without_unset_nulls(value[name], given.get(name)) for name in kept}
    if isinstance(value, list) and isinstance(given, list) and len(value) == len(given):
        return list(map(_without_unset_nulls, value, given))
    return value
