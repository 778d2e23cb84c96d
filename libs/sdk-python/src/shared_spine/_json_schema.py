"""From a pydantic type to the JSON Schema that the hub enforces."""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, TypeAlias

from pydantic import TypeAdapter
from pydantic.json_schema import GenerateJsonSchema, JsonSchemaValue
from pydantic_core import core_schema

from ._protocol.errors import pointer

Schema: TypeAlias = dict[str, Any]
Path: TypeAlias = tuple[str | int, ...]

_WITH_ONE = ("items", "additionalProperties", "propertyNames")
_WITH_LIST = ("prefixItems", "anyOf", "oneOf", "allOf")
_WITH_NAMED = ("properties", "patternProperties", "$defs")

# Marks what has a validator, on the way from pydantic's generator to `translate`.
_REFINED = "x-refined"


def translate(adapter: TypeAdapter[Any]) -> tuple[Schema, list[str]]:
    """The schema of what a type takes in, and pointers to the fields with rules that it cannot state."""
    root = adapter.json_schema(schema_generator=_Generator)
    rewrite(root, lambda schema, _: _with_tags_required(schema, root))
    refinements = sorted({pointer(path) for path in _refined_fields(root, root, (), set())})
    return rewrite(root, _as_registered), refinements


def resolve(node: Any, root: Schema) -> Any:
    while isinstance(node, dict) and "$ref" in node:
        node = root.get("$defs", {}).get(node["$ref"].removeprefix("#/$defs/"), True)
    return node


def branches_of(schema: Schema) -> list[Any]:
    return [*schema.get("anyOf", ()), *schema.get("oneOf", ())]


def rewrite(schema: Any, change: Callable[[Schema, Path], Schema], path: Path = ()) -> Any:
    """A copy in which `change` has had each schema, the inner ones first."""
    if not isinstance(schema, dict):
        return schema
    copy = dict(schema)
    for keyword, inner in schema.items():
        at = (*path, keyword)
        if keyword in _WITH_ONE:
            copy[keyword] = rewrite(inner, change, at)
        elif keyword in _WITH_LIST:
            copy[keyword] = [rewrite(node, change, (*at, index)) for index, node in enumerate(inner)]
        elif keyword in _WITH_NAMED:
            copy[keyword] = {name: rewrite(node, change, (*at, name)) for name, node in inner.items()}
    return change(copy, path)


class _Generator(GenerateJsonSchema):
    def function_before_schema(self, schema: core_schema.BeforeValidatorFunctionSchema) -> JsonSchemaValue:
        return _marked(super().function_before_schema(schema), schema)

    def function_after_schema(self, schema: core_schema.AfterValidatorFunctionSchema) -> JsonSchemaValue:
        return _marked(super().function_after_schema(schema), schema)

    def function_wrap_schema(self, schema: core_schema.WrapValidatorFunctionSchema) -> JsonSchemaValue:
        return _marked(super().function_wrap_schema(schema), schema)

    def function_plain_schema(self, schema: core_schema.PlainValidatorFunctionSchema) -> JsonSchemaValue:
        return _marked(super().function_plain_schema(schema), schema)

    def str_schema(self, schema: core_schema.StringSchema) -> JsonSchemaValue:
        pattern = schema.get("pattern")
        # Without its flag the hub's pattern would refuse what the SDK accepts.
        if isinstance(pattern, re.Pattern) and pattern.flags & ~re.UNICODE:
            raise ValueError(f"a JSON Schema pattern has no flags, so write {pattern.pattern!r} without them")
        return super().str_schema(schema)


def _marked(generated: Schema, validated: Mapping[str, Any]) -> Schema:
    function = validated["function"]["function"]
    module = getattr(getattr(function, "func", function), "__module__", None) or ""
    return generated if module.partition(".")[0] == "pydantic" else {**generated, _REFINED: True}


def _with_tags_required(schema: Schema, root: Schema) -> Schema:
    """A tag with a default looks optional, which makes the branches overlap. pydantic needs it all the same."""

    def require(tag: str, union: Schema) -> None:
        for branch in (resolve(node, root) for node in branches_of(union)):
            if tag in branch.get("properties", ()) and tag not in branch.setdefault("required", []):
                branch["required"].append(tag)
            require(tag, branch)

    if "discriminator" in schema:
        require(schema["discriminator"]["propertyName"], schema)
    return schema


def _as_registered(schema: Schema, _path: Path) -> Schema:
    if schema.get("writeOnly"):
        raise ValueError("it has a secret, which pydantic would send as asterisks")
    # A function that tells the branches apart promises nothing about their schemas.
    if "oneOf" in schema and "discriminator" not in schema:
        schema["anyOf"] = schema.pop("oneOf")
    # A version's schema never changes, and a title would change it with the name of a class.
    return {keyword: value for keyword, value in schema.items() if keyword not in ("title", _REFINED)}


def _refined_fields(node: Any, root: Schema, path: Path, entered: set[str]) -> Iterator[Path]:
    if not isinstance(node, dict):
        return
    if node.get(_REFINED):
        yield path
    if "$ref" in node and node["$ref"] not in entered:
        entered.add(node["$ref"])
        yield from _refined_fields(resolve(node, root), root, path, entered)
    for branch in branches_of(node):
        yield from _refined_fields(branch, root, path, entered)
    inside = [*node.get("properties", {}).items(), *enumerate(node.get("prefixItems", ()))]
    for step, inner in [*inside, ("*", node.get("items")), ("*", node.get("additionalProperties"))]:
        yield from _refined_fields(inner, root, (*path, step), entered)
