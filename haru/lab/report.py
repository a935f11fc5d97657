"""A batch's results as plain text."""

from collections.abc import Iterator, Sequence

from haru.lab.batch import Batch
from haru.lab.runner import Run
from haru.lab.scores import Results, Score, by_language, differences, pass_curve, score
from haru.models.cost import cost
from haru.wording import Lang, say


def report(batch: Batch, lang: Lang) -> str:
    """The failures, then the scores, which a terminal leaves in view."""
    configs = batch.plan.configs
    results = [batch.results(place) for place in range(len(configs))]
    lines: list[str] = []
    for config, played in zip(configs, results, strict=True):
        for runs in played.values():
            lines += _failure(runs, config.design, lang)
    for config, played in zip(configs, results, strict=True):
        lines += [config.label(lang), *_scores(batch, played, lang), ""]
    for config, played in zip(configs[1:], results[1:], strict=True):
        for id_, one, other in differences(results[0], played):
            first, second = f"{configs[0].design} {one.rate:.0%}", f"{config.design} {other.rate:.0%}"
            lines.append(say("lab.report.differs", lang, id=id_, first=first, second=second))
    if batch.plan.simulated:
        lines.append(say("lab.simulated", lang, seed=batch.plan.seed))
    return "\n".join([*lines, say("lab.model_labelled", lang)])


def _failure(runs: Sequence[Run], design: str, lang: Lang) -> Iterator[str]:
    """One failed run of a scenario: the one with the most wrong writes."""
    failed = [run for run in runs if not run.passed]
    if not failed:
        return
    run = max(failed, key=lambda run: run.wrong_writes)
    yield say("lab.report.failed", lang, id=run.scenario.id, design=design, count=len(failed), runs=len(runs))
    for turn in run.turns:
        yield say("lab.report.said", lang, text=turn.expected.say)
        yield say("lab.report.answered", lang, text=turn.answer)
        yield from (f"    ! {finding.message(lang)}" for finding in turn.findings)
    yield ""


def _scores(batch: Batch, results: Results, lang: Lang) -> Iterator[str]:
    def line(name: str, part: Score) -> str:
        return say("lab.report.score", lang, name=name, rate=part.rate, **vars(part))

    total = score(results)
    yield from (line(name, part) for name, part in by_language(results).items())
    yield line("all", total)
    if len(curve := pass_curve(results)) > 1:
        yield "  " + "  ".join(f"pass^{k} {chance:.1%}" for k, chance in enumerate(curve, start=1))
    used = [say("models.usage.calls", lang, calls=total.calls)]
    if total.tokens:
        used.append(say("models.usage.tokens", lang, sent=total.tokens[0], received=total.tokens[1]))
    if (dollars := cost(batch.haru.settings, total.tokens)) is not None:
        used.append(say("models.usage.cost", lang, dollars=dollars))
    yield "  " + ", ".join([*used, say("lab.seconds", lang, seconds=total.seconds)])
