/** What every generated module starts with. It needs nothing but pydantic and what pydantic itself needs. */
export const PRELUDE = `# ruff: noqa: E501, F401

from __future__ import annotations

from datetime import date as Date
from typing import Annotated, Any, Literal
from uuid import UUID

from pydantic import (
    AfterValidator,
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    RootModel,
    StrictBool,
    StrictFloat,
    StrictInt,
)
from typing_extensions import TypeAliasType


def _whole(value: Any) -> Any:
    # To JSON Schema, 1.0 is an integer.
    return int(value) if isinstance(value, float) and value.is_integer() else value


def _not_null(value: Any) -> Any:
    if value is None:
        raise ValueError("may be left out, but may not be null")
    return value


_Int = Annotated[StrictInt, BeforeValidator(_whole)]
_NOT_NULL = AfterValidator(_not_null)
_Never = Annotated[None, _NOT_NULL]


class _Model(BaseModel):
    """Dumps as the hub takes it: JSON values, the contract's names, and no field that was never set."""

    model_config = ConfigDict(populate_by_name=True, protected_namespaces=())

    def model_dump(self, **options: Any) -> Any:
        return super().model_dump(**{"mode": "json", "by_alias": True, "exclude_unset": True, **options})

    def model_dump_json(self, **options: Any) -> str:
        return super().model_dump_json(**{"by_alias": True, "exclude_unset": True, **options})`;
