"""What happened in a turn, as typed events. Chat, sandbox, lessons, lab and CLI all read this."""

from haru.trace.events import (
    ACTOR,
    AnyEvent,
    CodeStep,
    Delegation,
    Event,
    Guard,
    GuardCheck,
    Member,
    ModelCall,
    RecordMade,
    RuleCheck,
    ToolCall,
    Wait,
)
from haru.trace.recorder import Trace, active_trace

__all__ = [
    "ACTOR",
    "AnyEvent",
    "CodeStep",
    "Delegation",
    "Event",
    "Guard",
    "GuardCheck",
    "Member",
    "ModelCall",
    "RecordMade",
    "RuleCheck",
    "ToolCall",
    "Trace",
    "Wait",
    "active_trace",
]
