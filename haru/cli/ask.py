"""Talk to the support bot. Each MESSAGE is one turn of the same conversation."""

import argparse
import sys


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("messages", nargs="+", metavar="MESSAGE", help="put quotes around each message")
    parser.add_argument("--customer", metavar="ID", help="who is logged in (default: C003)")
    parser.add_argument(
        "--json", action="store_true", help="print each turn as one line of JSON, with its trace"
    )


def run(args: argparse.Namespace) -> int:
    from haru.agents.turn import checked_message
    from haru.files.text import json_line
    from haru.wiring import Haru
    from haru.wording import say

    messages = [checked_message(message) for message in args.messages]
    chat = Haru().new_chat(customer_id=args.customer)
    for message in messages:
        turn = chat.say(message)
        if args.json:
            summary = {
                "route": turn.trace.route,
                "model_calls": turn.trace.model_calls,
                "tokens": turn.trace.tokens,
                "records": [made.record for made in turn.records],
            }
            print(json_line(summary | turn.model_dump(mode="json")), flush=True)
        else:
            route = " → ".join(turn.name_of(key, turn.lang) for key in (turn.agent, *turn.trace.route))
            footer = say(
                "agents.footer",
                turn.lang,
                route=route,
                calls=turn.trace.model_calls,
                model=turn.model_label(turn.lang),
            )
            print(f"> {turn.said}\n{turn.answer}\n{footer}\n", flush=True)
        if turn.failure:
            print(f"haru: {turn.failure}", file=sys.stderr)
            return 1
    return 0
