"""What crosses between agents. Both sides import this file."""

from pydantic import BaseModel

from shared_spine import Contract


class Request(BaseModel):
    text: str


class Reply(BaseModel):
    words: int


REPLY = Contract("my-agent.reply", 1, owner="my-team", schema=Reply)
REQUEST = Contract("my-agent.request", 1, owner="my-team", schema=Request, reply=REPLY)
