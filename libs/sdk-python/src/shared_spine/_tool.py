"""A contract as a model sees it. It belongs to no framework, and sends nothing."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any, Generic, Literal, TypeVar

from ._contract import Contract, require_contract
from ._json_schema import Path, Schema, branches_of, resolve, rewrite
from ._protocol.errors import Issue, SpineError, pointer
from ._protocol.strict_json import parse_strict_json, to_json
from ._shape import as_json

Payload = TypeVar("Payload")

_MAX_NAME_LENGTH = 64
# More would crowd the model's context, and the next call shows what is left.
_LISTED_FAULTS = 20
# The one argument of a tool whose payload is no plain object.
_WRAPPER = "payload"
_STRICT_FORMATS = ("date-time", "time", "date", "duration", "email", "hostname", "ipv4", "ipv6", "uuid")


@dataclass(frozen=True)
class ValidCall(Generic[Payload]):
    payload: Payload
    ok: Literal[True] = True


@dataclass(frozen=True)
class InvalidCall:
    error: str
    """Worded for the model. Hand it back as the tool's result."""
    ok: Literal[False] = False


class Tool(Generic[Payload]):
    def __init__(self, contract: Contract[Payload, Any], name: str, description: str | None, strict: bool) -> None:
        self._shape = contract.shape
        schema = contract.json_schema
        root = {word: value for word, value in resolve(schema, schema).items() if word != "$defs"}
        self._is_wrapped = "properties" not in root
        top = {"type": "object", "properties": {_WRAPPER: root}, "required": [_WRAPPER]} if self._is_wrapped else root
        definitions = {"$defs": schema["$defs"]} if "$defs" in schema else {}
        self.name = name
        self.description: str = description or root.get("description") or f"Takes a {contract.ref} message."
        self.parameters: dict[str, Any] = rewrite({"required": [], **top, **definitions}, _closed)
        """JSON Schema. A payload that is no plain object is the one argument, `payload`."""
        if strict:
            try:
                self.parameters = rewrite(self.parameters, _strictly)
            except ValueError as error:
                raise ValueError(f"{contract.ref} cannot be a strict tool: {error}. Leave `strict` out.") from None

    def parse(self, arguments: object) -> ValidCall[Payload] | InvalidCall:
        """Takes a call's arguments as JSON text or as a value. A model's mistake never makes it raise."""
        try:
            # A value goes through JSON too, so that what is checked is what would travel.
            text = arguments if isinstance(arguments, str) else to_json(as_json(arguments, "value"))
            # For a call with no arguments, some APIs give no text at all.
            value = parse_strict_json(text.strip() or "{}", "text", "MESSAGE_MALFORMED")
        except SpineError as error:
            return self._refuse([Issue(path="", message=error.message)])
        if not isinstance(value, dict):
            return self._refuse([Issue(path="", message="must be a JSON object")])
        payload, issues = self._check_wrapped(value) if self._is_wrapped else self._check(value)
        return self._refuse(issues) if issues else ValidCall(payload)

    def _check(self, value: object) -> tuple[Any, list[Issue]]:
        return self._shape.check(value, is_closed=True, drop_nulls=True)

    def _check_wrapped(self, arguments: dict[str, Any]) -> tuple[Any, list[Issue]]:
        payload, issues = None, [Issue(path="", message="is required")]
        if _WRAPPER in arguments:
            payload, issues = self._check(arguments[_WRAPPER])
        inside = [Issue(path=f"/{_WRAPPER}{issue['path']}", message=issue["message"]) for issue in issues]
        beside = [
            Issue(path=pointer([name]), message="is not a known member") for name in arguments if name != _WRAPPER
        ]
        return payload, inside + beside

    def _refuse(self, issues: Sequence[Issue]) -> InvalidCall:
        faults = [f"- {issue['path'] or '(arguments)'}: {issue['message']}" for issue in issues]
        if len(faults) > _LISTED_FAULTS:
            faults[_LISTED_FAULTS:] = [f"- and {len(faults) - _LISTED_FAULTS} more"]
        lines = [f"The arguments of {self.name} are not valid:", *faults, f"Correct them, and call {self.name} again."]
        return InvalidCall("\n".join(lines))


def tool(
    contract: Contract[Payload, Any], *, name: str | None = None, description: str | None = None, strict: bool = False
) -> Tool[Payload]:
    """Lets a model write a contract's payload, and repair it.

    `name` is by default the contract's, with `_` for each dot and hyphen, and `description` is its model's docstring.
    `strict` gives `parameters` for OpenAI's strict mode: every field is required, and an optional one may be null.
    """
    require_contract(contract)
    # Letters, digits and `_`, with a letter first, suit every model API.
    derived = re.sub("[.-]", "_", re.sub(r"^(?=\d)", "send_", contract.name))[:_MAX_NAME_LENGTH]
    return Tool(contract, name or derived, description, strict)


def _closed(schema: Schema, _path: Path) -> Schema:
    """The hub refuses a field that is not declared, which JSON Schema by itself allows. The model should know."""
    return {"additionalProperties": False, **schema} if "properties" in schema else schema


def _strictly(schema: Schema, path: Path) -> Schema:
    if fault := _strict_fault(schema):
        raise ValueError(f"it has {fault} at {pointer(path) or 'its root'}")
    if "$ref" in schema:
        return {"$ref": schema["$ref"]}
    # What strict mode refuses here is only a hint to the model, since a call is checked against the contract itself.
    for hint in ("default", "discriminator", "contentEncoding", "uniqueItems"):
        schema.pop(hint, None)
    if schema.get("format") not in _STRICT_FORMATS:
        schema.pop("format", None)
    if "oneOf" in schema:
        schema["anyOf"] = schema.pop("oneOf")
    if "properties" in schema:
        # In strict mode a model writes every field, so it needs null to leave one out.
        for name, field in schema["properties"].items():
            if name not in schema.get("required", ()) and not _is_nullable(field):
                schema["properties"][name] = {"anyOf": [field, {"type": "null"}]}
        schema["required"] = list(schema["properties"])
    return schema


def _strict_fault(schema: Schema) -> str | None:
    if "prefixItems" in schema:
        return "a tuple"
    if schema.get("type") == "object" and schema.get("additionalProperties") is not False:
        return "an object with fields of any name"
    return None if schema.keys() & {"type", "$ref", "anyOf", "oneOf", "enum", "const"} else "a value of any type"


def _is_nullable(schema: Schema) -> bool:
    return schema.get("type") == "null" or any(map(_is_nullable, branches_of(schema)))
