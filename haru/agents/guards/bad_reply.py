"""Bad reply: an empty, cut-off or malformed one is asked for again, once."""

from langchain.agents.middleware import wrap_model_call

from haru.agents.middleware import Handler, Request, Response, reply_in, turn_of
from haru.models.replies import fault_in
from haru.trace import ModelCall


@wrap_model_call
def bad_reply(request: Request, handler: Handler) -> Response:
    turn = turn_of(request)
    if not turn.tools_allowed:
        request = request.override(tools=[])
    response = handler(request)
    fault = fault_in(reply_in(response))
    if fault is None or turn.is_off("empty_reply"):
        return response
    turn.intervened("empty_reply", withheld=str(reply_in(response).text) or None)
    if not turn.tools_allowed:  # this was the second try already
        raise fault

    # Silence after a tool's result means that the work is done and only the words are missing.
    so_far = turn.trace.inside(turn.trace.current)
    worked = any(isinstance(event, ModelCall) and event.tools for event in so_far)
    only_words = worked and fault.key == "models.failure.empty"
    response = handler(request.override(tools=[]) if only_words else request)
    if fault := fault_in(reply_in(response)):
        raise fault  # `wind_up` answers from the receipts
    return response
