"""A tool call as a request in words, and back. The supervisor writes one line for each job."""

from functools import lru_cache

from haru.models.offline.phrase.recognise import fields_of, recognise
from haru.models.offline.seen.results import Result
from haru.wording import Lang, say
from haru.wording.catalogue import catalogue


def write_delegation(tool: str, args: Result, lang: Lang) -> str:
    """The job's sentence, then one for each further argument that has a value."""
    templates = catalogue("offline", lang)
    job = f"delegate.{tool}" if f"delegate.{tool}" in templates else "delegate.other"
    further = [name for name, value in args.items() if value and name not in fields_of(templates[job])]
    said = [key for name in further if (key := f"delegate.with.{name}") in templates]
    return " ".join(say(f"offline.{key}", lang, **args) for key in (job, *said))


@lru_cache(maxsize=2048)
def read_delegation(request: str) -> list[tuple[str, Result, Lang]]:
    """Each line's tool, arguments and language. Nothing, unless every word of it is the model's own."""
    jobs = []
    for line in request.splitlines():
        heard, at = recognise(line, "offline.delegate."), 0
        args: Result = {}
        for sentence in heard:
            if sentence.start == at and sentence.key.startswith("with.") == bool(at):
                args |= sentence.values or ({"agreed": True} if at else {})
                at = sentence.end + 1
        if at <= len(line):
            return []
        jobs.append((heard[0].key, args, heard[0].lang))
    return jobs


def quotable(words: str) -> str:
    """Someone's words, fit to stand in quotation marks on one line."""
    return " ".join(words.replace("“", '"').replace("”", '"').replace("[시스템 확인]", "").split())
