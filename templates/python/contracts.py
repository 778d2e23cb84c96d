"""What crosses between agents. Both sides import this file."""

from pydantic import BaseModel, Field

from shared_spine import Contract


class Request(BaseModel):
    text: str
    min_length: int = Field(default=1, ge=1)


class Reply(BaseModel):
    words: int


REPLY = Contract("my-agent.reply", 1, owner="my-team", schema=Reply)
REQUEST = Contract("my-agent.request", 1, owner="my-team", schema=Request, reply=REPLY)
