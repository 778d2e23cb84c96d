import inspect
import re
from typing import Any, Generic, Unpack, overload

from pydantic import BaseModel, PydanticUserError, RootModel, create_model, field_validator
from typing_extensions import TypeVar

from ._json_schema import Schema
from ._options import in_hubs_words, require_known
from ._protocol.errors import SpineError
from ._protocol.names import CONTRACT_REF
from ._shape import Shape
from ._terms import Terms

Payload = TypeVar("Payload")
Reply = TypeVar("Reply", default=None)


class Reading(Generic[Payload, Reply]):
    """A contract as one reader sees it: all of it, or the fields that the reader picked."""

    def __init__(self, contract: "Contract[Any, Reply]", shape: Shape[Payload], fields: list[str] | None) -> None:
        self.contract = contract
        self.fields = fields
        self.shape = shape

    def parse(self, payload: object) -> Payload:
        """From JSON values to just what the reader declared. Raises CONTRACT_VIOLATION."""
        return self.shape.read(payload)


class Contract(Reading[Payload, Reply]):
    """One version of a contract. Both sides of a seam import the same declaration.

    `schema` is a pydantic model, or any other type that pydantic validates. With a `reply` its messages are tasks.
    Without an `owner` it stands for a version that is registered from elsewhere, such as another language.
    """

    @overload
    def __init__(
        self,
        name: str,
        version: int,
        *,
        schema: type[Payload],
        owner: str | None = None,
        reply: "Contract[Reply, Any] | None" = None,
        **terms: Unpack[Terms],
    ) -> None: ...

    @overload
    def __init__(
        self: "Contract[Any, Reply]",
        name: str,
        version: int,
        *,
        schema: object,
        owner: str | None = None,
        reply: "Contract[Reply, Any] | None" = None,
        **terms: Unpack[Terms],
    ) -> None: ...

    def __init__(
        self,
        name: str,
        version: int,
        *,
        schema: Any,
        owner: str | None = None,
        reply: "Contract[Reply, Any] | None" = None,
        **terms: Unpack[Terms],
    ) -> None:
        self.name = name
        self.version = version
        self.ref = ref = f"{name}@{version!r}"
        self.schema = schema
        self.owner = owner
        self.reply = reply
        self.declared_in = _loading_module()
        self._terms = terms
        require_known(terms, Terms)
        if not re.fullmatch(CONTRACT_REF, ref):
            raise ValueError(f"{ref!r} cannot be a contract: it takes a name such as claims.raw, and a version from 1.")
        if reply is not None and not isinstance(reply, Contract):
            raise TypeError(f"The `reply` of {ref} must be a Contract, and not a model or a name.")
        if terms and owner is None:
            raise TypeError(f"{ref} has no `owner`, so this code does not register it, and cannot set its terms.")
        try:
            super().__init__(self, Shape(ref, schema), None)
        except (PydanticUserError, ValueError, TypeError) as error:
            raise TypeError(f"The schema of {ref} has no JSON Schema: {error}") from error

    def __repr__(self) -> str:
        return f"<Contract {self.ref}>"

    @property
    def json_schema(self) -> Schema:
        """What the hub enforces."""
        return self.shape.json_schema

    def pick(self, *fields: str) -> Reading[Any, Reply]:
        """Declares that a reader relies on these fields of the model only. Its handler gets no others."""
        model = self.schema
        if not (isinstance(model, type) and issubclass(model, BaseModel)) or issubclass(model, RootModel):
            raise TypeError(f"Cannot pick from {self.ref}: its schema is not a model with fields.")
        for name in fields:
            if name not in model.model_fields:
                raise ValueError(f"Cannot pick {name!r}: {model.__name__} has {', '.join(model.model_fields)}.")
        shape: Shape[Any] = Shape(self.ref, _narrowed(model, fields))
        return Reading(self, shape, list(shape.json_schema["properties"]))

    def require_reply(self) -> "Contract[Reply, Any]":
        if self.reply is None:
            raise SpineError("BAD_REQUEST", f"{self.ref} names no `reply`, so it is no task. Publish it instead.")
        return self.reply

    def manifest_entries(self) -> list[dict[str, Any]]:
        """Its own and its reply's, as far as they have an owner."""
        entries = self.reply.manifest_entries() if self.reply else []
        if self.owner is None:
            return entries
        entry = {"name": self.name, "version": self.version, "owner": self.owner, **in_hubs_words(self._terms)}
        if "actionClass" in entry:
            entry["class"] = entry.pop("actionClass")
        if "conditions" in entry:
            entry["conditions"] = dict(self._terms["conditions"])
        if self.reply:
            entry["reply"] = self.reply.ref
        return [*entries, {**entry, "schema": self.json_schema, "refinements": self.shape.refinements}]


def require_contract(given: object, kind: type[Reading[Any, Any]] = Contract) -> None:
    if not isinstance(given, kind):
        name = getattr(given, "__name__", type(given).__name__)
        raise TypeError(f"This takes a Contract, and not {name}. Declare one: Contract(name, version, schema=…).")


def _narrowed(model: type[BaseModel], fields: tuple[str, ...]) -> type[BaseModel]:
    """Keeps the validators of single fields. Those of the whole model may need the others."""
    validators: dict[str, Any] = {}
    for name, found in model.__pydantic_decorators__.field_validators.items():
        if picked := [field for field in fields if field in found.info.fields or "*" in found.info.fields]:
            decorate: Any = field_validator(*picked, mode=found.info.mode)
            validators[name] = decorate(staticmethod(found.func))
    kept: dict[str, Any] = {name: (model.model_fields[name].annotation, model.model_fields[name]) for name in fields}
    config = model.model_config.copy()
    config["extra"] = "ignore"
    return create_model(model.__name__, __config__=config, __validators__=validators, **kept)


def _loading_module() -> str | None:
    """The module whose top level is running, be it through a function of another."""
    frame = inspect.currentframe()
    while frame and frame.f_code.co_name != "<module>":
        frame = frame.f_back
    return frame.f_globals.get("__name__") if frame else None
