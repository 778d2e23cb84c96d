"""Agents that exchange typed, signed handoffs through a Spine hub. All that is listed here is a promise to users."""

from ._agent import Agent, manifest_of
from ._async_agent import AsyncAgent
from ._attempt import Message
from ._authority import Approval, Authority, Grant
from ._composition import SendOptions
from ._connection import ConnectOptions
from ._context import AsyncContext, Context, Decline, Rejection
from ._contract import Contract, Reading
from ._duties import Notice, Submission
from ._join import Branch, Joined
from ._outbox import Receipt
from ._protocol.duration import Duration
from ._protocol.errors import SpineError
from ._record_writes import RecordKind, WriteOptions
from ._records import AsyncRecords, ReadVersion, Records, RecordVersion
from ._references import RecordReference, Reference, UriReference, digest_of
from ._request import RequestOptions, TaskError
from ._terms import Circle, Terms
from ._tool import InvalidCall, Tool, ValidCall, tool
from ._trust import Assessment, Standing, Verdict, Verification
from ._usage import Budget

__all__ = [
    "Agent",
    "Approval",
    "Assessment",
    "AsyncAgent",
    "AsyncContext",
    "AsyncRecords",
    "Authority",
    "Branch",
    "Budget",
    "Circle",
    "ConnectOptions",
    "Context",
    "Contract",
    "Decline",
    "Duration",
    "Grant",
    "InvalidCall",
    "Joined",
    "Message",
    "Notice",
    "ReadVersion",
    "Reading",
    "Receipt",
    "RecordKind",
    "RecordReference",
    "RecordVersion",
    "Records",
    "Reference",
    "Rejection",
    "RequestOptions",
    "SendOptions",
    "SpineError",
    "Standing",
    "Submission",
    "TaskError",
    "Terms",
    "Tool",
    "UriReference",
    "ValidCall",
    "Verdict",
    "Verification",
    "WriteOptions",
    "digest_of",
    "manifest_of",
    "tool",
]
