from typing import Annotated, Any

import pytest
from hypothesis import given
from pydantic import BaseModel, Field
from test_protocol import JSON

from shared_spine import Contract, InvalidCall, ValidCall, tool


class Line(BaseModel):
    text: str


class Filed(BaseModel):
    """Files a claim."""

    id: str
    cents: Annotated[int, Field(gt=0)]
    lines: list[Line] = []


FILED = Contract("claims.filed", 1, owner="a", schema=Filed)


def test_a_tool_has_the_contracts_name_words_and_closed_schema():
    made = tool(FILED)

    assert (made.name, made.description) == ("claims_filed", "Files a claim.")
    assert made.parameters["additionalProperties"] is made.parameters["$defs"]["Line"]["additionalProperties"] is False
    assert vars(tool(FILED, name="a", description="b")).items() >= {"name": "a", "description": "b"}.items()


def test_a_model_is_told_every_fault_and_can_repair_its_call():
    wrong = tool(FILED).parse('{"cents": "5", "lines": [{"text": "", "colour": 1}]}')

    assert wrong.error.splitlines() == [
        "The arguments of claims_filed are not valid:",
        "- /id: is required",
        "- /cents: expected number, received string",
        "- /lines/0/colour: is not declared by the contract",
        "Correct them, and call claims_filed again.",
    ]
    assert "/cents: Too small" in tool(FILED).parse({"id": "c", "cents": 0}).error
    assert tool(FILED).parse({"id": "c", "cents": 5, "lines": None}) == ValidCall(Filed(id="c", cents=5))


@pytest.mark.parametrize("arguments", ["", "{", "[]", '{"id":"a","id":"b"}', "[" * 5000, object(), {"cents": 1e999}])
def test_a_call_that_is_no_json_object_is_a_fault_too(arguments):
    assert isinstance(tool(FILED).parse(arguments), InvalidCall)


@given(JSON)
def test_no_value_makes_it_raise(value):
    assert tool(FILED).parse({"id": value, "cents": 1}).ok == isinstance(value, str)


def test_a_payload_that_is_no_object_is_the_one_argument():
    numbers = tool(Contract("7.numbers", 1, owner="a", schema=list[int]))

    assert (numbers.name, numbers.parameters["required"]) == ("send_7_numbers", ["payload"])
    assert numbers.parse({"payload": [1]}).payload == [1]
    assert "/payload/0: expected number" in numbers.parse({"payload": ["1"]}).error


def test_a_strict_tool_requires_every_field_and_leaves_the_contract_alone():
    strict = tool(FILED, strict=True).parameters

    assert strict["required"] == ["id", "cents", "lines"]
    assert strict["properties"]["lines"]["anyOf"][1] == {"type": "null"}
    assert FILED.json_schema["properties"]["lines"]["type"] == "array"
    with pytest.raises(ValueError, match="fields of any name at /properties/payload"):
        tool(Contract("map", 1, owner="a", schema=dict[str, Any]), strict=True)
