"""Check the shop's data, the documents and the index, then try the configured model.

Of the model it tries the key, the name, tool calls, embeddings, and a server's context and queue, in three
calls to Gemini or six to another server. It exits with 1 if any part fails.
"""

import argparse

from haru.wording import LANGUAGES, say


def configure(parser: argparse.ArgumentParser) -> None:
    parser.add_argument("--model", choices=["gemini", "openai", "offline"], help="default: the settings'")
    parser.add_argument("--lang", choices=LANGUAGES, default="en", help="language of the report")


def run(args: argparse.Namespace) -> int:
    from haru.checkup import check_files
    from haru.models.check import check_model
    from haru.models.choice import choose_model
    from haru.models.cost import cost
    from haru.settings import load_settings

    settings = load_settings()
    sound = True
    for outcome, message in check_files(settings, args.lang):
        print(f"[{say(f'models.outcome.{outcome}', args.lang)}] {message}", flush=True)
        sound &= outcome != "failed"
    checkup = check_model(choose_model(settings, args.model), with_capacity=True)
    for finding in checkup.findings:
        print(f"[{say(f'models.outcome.{finding.outcome}', args.lang)}] {finding.message(args.lang)}")
    used = [say("models.usage.calls", args.lang, calls=checkup.calls)]
    if checkup.tokens:
        sent, received = checkup.tokens
        used.append(say("models.usage.tokens", args.lang, sent=sent, received=received))
    if (dollars := cost(settings, checkup.tokens)) is not None:
        used.append(say("models.usage.cost", args.lang, dollars=dollars))
    print(", ".join(used))
    return 0 if sound and checkup.ok else 1
