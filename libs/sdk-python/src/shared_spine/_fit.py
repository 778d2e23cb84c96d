"""What the hub checks and pydantic does not: JSON types as they are, undeclared fields, and times with a zone.

pydantic's strict mode cannot do it. Given values it wants `datetime` objects, and given text it refuses `1.0` as an
integer and any lone surrogate, both of which the hub admits.
"""

import math
import re
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Any

from ._json_schema import Path, Schema, branches_of, resolve
from ._protocol.errors import Issue, pointer
from ._protocol.strict_json import MAX_SAFE_INTEGER, to_json

_TYPES = {type(None): "null", bool: "boolean", int: "number", float: "number", str: "string", list: "array"}
_TIME = r"\d\d:\d\d:\d\d(\.\d+)?([Zz]|[+-]\d\d:\d\d)"
_FORMATS = {
    "date-time": (
        rf"\d{{4}}-\d\d-\d\d[Tt]{_TIME}",
        "must be a date and time with a zone, such as 2027-03-31T17:00:00Z",
    ),
    "time": (_TIME, "must be a time with a zone, such as 17:00:00Z"),
    "date": (r"\d{4}-\d\d-\d\d", "must be a date, such as 2027-03-31"),
    "duration": ("P.+", "must be a duration that is not negative, such as PT5M"),
}


@dataclass
class Fit:
    value: Any
    """Without its undeclared fields."""
    faults: list[Issue] = field(default_factory=list)
    undeclared: list[Issue] = field(default_factory=list)

    def take(self, inner: "Fit") -> Any:
        self.faults += inner.faults
        self.undeclared += inner.undeclared
        return inner.value


def fit(root: Schema, value: object, *, drop_nulls: bool = False) -> Fit:
    """With `drop_nulls`, a field that is null and may not be counts as absent."""
    return _Fitting(root, drop_nulls).fit(root, value, ())


def unsendable_numbers(value: object, path: Path = ()) -> Iterable[Issue]:
    if isinstance(value, dict | list):
        for step, member in value.items() if isinstance(value, dict) else enumerate(value):
            yield from unsendable_numbers(member, (*path, step))
    elif isinstance(value, float) and not math.isfinite(value):
        yield Issue(path=pointer(path), message="must be a finite number")
    elif isinstance(value, int) and abs(value) > MAX_SAFE_INTEGER:
        yield Issue(path=pointer(path), message="is an integer past ±(2^53 - 1). Send it as a string")


class _Fitting:
    def __init__(self, root: Schema, drop_nulls: bool) -> None:
        self._root = root
        self._drop_nulls = drop_nulls
        # Without it, nested unions would take exponential time.
        self._unions: dict[tuple[int, Path], Fit] = {}

    def fit(self, node: Any, value: Any, path: Path) -> Fit:
        schema = resolve(node, self._root)
        if not isinstance(schema, dict):
            return Fit(value)
        if branches_of(schema):
            if (key := (id(schema), path)) not in self._unions:
                self._unions[key] = self._fit_union(schema, value, path)
            return self._unions[key]
        if fault := _fault_in(schema, value):
            return _failed(value, path, fault)
        if isinstance(value, dict):
            return self._fit_object(schema, value, path)
        whole = Fit(value)
        if isinstance(value, list):
            firsts, rest = schema.get("prefixItems", ()), schema.get("items")
            items = (self.fit(firsts[at] if at < len(firsts) else rest, v, (*path, at)) for at, v in enumerate(value))
            whole.value = [whole.take(item) for item in items]
        return whole

    def _fit_object(self, schema: Schema, value: dict[str, Any], path: Path) -> Fit:
        whole = Fit({})
        declared = schema.get("properties", {})
        for name, node in declared.items():
            inner = self.fit(node, value[name], (*path, name)) if name in value else None
            if inner and not (self._drop_nulls and inner.value is None and inner.faults):
                whole.value[name] = whole.take(inner)
            elif name in schema.get("required", ()):
                whole.take(_failed(None, (*path, name), "is required"))
        others = schema.get("additionalProperties", "properties" not in schema)
        for name in (name for name in value if name not in declared):
            if others is False:
                whole.undeclared.append(Issue(path=pointer((*path, name)), message="is not declared by the contract"))
            else:
                whole.value[name] = whole.take(self.fit(others, value[name], (*path, name)))
        return whole

    def _fit_union(self, schema: Schema, value: Any, path: Path) -> Fit:
        """By the branch that the value's tag or type selects, and among several, the one with the least wrong."""
        if "discriminator" in schema and isinstance(value, dict):
            tag = schema["discriminator"]["propertyName"]
            if tag not in value:
                return _failed(value, (*path, tag), "is required")
            branches = [node for node in branches_of(schema) if value[tag] in self._tags_of(node, tag)]
            if not branches:
                return _failed(value, (*path, tag), _one_of(self._tags_of(schema, tag)))
        else:
            branches = [node for node in branches_of(schema) if _is_among(value, self._types_of(node))]
            if not branches:
                return _failed(value, path, _mistyped(value, self._types_of(schema)))
        fits = [self.fit(node, value, path) for node in branches]
        return min(fits, key=lambda each: (bool(each.faults), len(each.faults) + len(each.undeclared)))

    def _leaves_of(self, node: Any) -> list[Schema]:
        schema = resolve(node, self._root)
        if not isinstance(schema, dict):
            return [{}]
        return [leaf for branch in branches_of(schema) for leaf in self._leaves_of(branch)] or [schema]

    def _types_of(self, node: Any) -> list[str]:
        return [name for leaf in self._leaves_of(node) for name in _named_types(leaf)]

    def _tags_of(self, node: Any, tag: str) -> list[object]:
        fields = (leaf.get("properties", {}).get(tag) for leaf in self._leaves_of(node))
        return [option for each in fields for leaf in self._leaves_of(each) for option in _options_of(leaf)]


def _fault_in(schema: Schema, value: Any) -> str | None:
    if options := _options_of(schema):
        is_listed = any(value == option and _type_of(value) == _type_of(option) for option in options)
        return None if is_listed else _one_of(options)
    if not _is_among(value, types := _named_types(schema)):
        return _mistyped(value, types)
    if isinstance(value, float) and not value.is_integer() and not {"number", "any"} & {*types}:
        return "expected int, received number"
    if isinstance(value, str) and schema.get("format") in _FORMATS:
        pattern, advice = _FORMATS[schema["format"]]
        return None if re.fullmatch(pattern, value) else advice
    return None


def _options_of(schema: Schema) -> list[object]:
    return [schema["const"]] if "const" in schema else list(schema.get("enum", ()))


def _named_types(schema: Schema) -> list[str]:
    named = schema.get("type", "any")
    return named if isinstance(named, list) else [named]


def _type_of(value: object) -> str:
    return _TYPES.get(type(value), "object")


def _is_among(value: object, types: list[str]) -> bool:
    return any(name.replace("integer", "number") in ("any", _type_of(value)) for name in types)


def _mistyped(value: object, types: list[str]) -> str:
    expected = dict.fromkeys(name.replace("integer", "number") for name in types)
    return f"expected {' or '.join(expected)}, received {_type_of(value)}"


def _one_of(options: list[object]) -> str:
    listed = "|".join(map(to_json, options))
    return f"expected {listed}" if len(options) == 1 else f"Invalid option: expected one of {listed}"


def _failed(value: object, path: Path, message: str) -> Fit:
    return Fit(value, [Issue(path=pointer(path), message=message)])
