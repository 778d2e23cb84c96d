"""Agents that exchange typed, signed handoffs through a Spine hub. All that is listed here is a promise to users."""

from ._agent import Agent, manifest_of
from ._async_agent import AsyncAgent
from ._attempt import Message
from ._authority import Approval, Authority, Grant
from ._context import AsyncContext, Context, Decline, Rejection
from ._contract import Contract, Reading
from ._duties import Notice, Submission
from ._join import Branch, Joined
from ._outbox import Receipt
from ._protocol.errors import SpineError
from ._records import AsyncRecords, ReadVersion, Records, RecordVersion
from ._references import RecordReference, UriReference, digest_of
from ._request import TaskError
from ._tool import InvalidCall, Tool, ValidCall, tool
from ._trust import Assessment, Verdict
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
    "Context",
    "Contract",
    "Decline",
    "Grant",
    "InvalidCall",
    "Joined",
    "Message",
    "Notice",
    "ReadVersion",
    "Reading",
    "Receipt",
    "RecordReference",
    "RecordVersion",
    "Records",
    "Rejection",
    "SpineError",
    "Submission",
    "TaskError",
    "Tool",
    "UriReference",
    "ValidCall",
    "Verdict",
    "digest_of",
    "manifest_of",
    "tool",
]
