"""What `haru check` finds in the shop's data, the documents and the index. It calls no model."""

from collections.abc import Callable, Iterator
from typing import Literal

from haru.files.rules import load_rules
from haru.files.shop import load_shop
from haru.policy import PolicyIndex, PolicyStore, Splitting
from haru.policy.drift import find_drift
from haru.policy.scoring import QUESTIONS_FILE, load_questions
from haru.settings import Settings
from haru.wording import HaruError, Lang, say

Line = tuple[Literal["passed", "note", "failed"], str]
_MOST_NAMED = 5


def check_files(settings: Settings, lang: Lang) -> Iterator[Line]:
    """A part that fails does not keep the next from being checked."""
    index = PolicyStore(settings.data, settings.home, settings.chroma_url).shared()
    parts: list[Callable[[], Iterator[Line]]] = [
        lambda: _shop(settings, lang),
        lambda: _documents(settings, index, lang),
        lambda: _index(settings, index, lang),
    ]
    for part in parts:
        try:
            yield from part()
        except HaruError as error:
            yield "failed", error.message(lang)


def _shop(settings: Settings, lang: Lang) -> Iterator[Line]:
    shop = load_shop(settings.data, settings.today)
    counts = {name: len(getattr(shop, name)) for name in ("customers", "products", "orders")}
    yield "passed", say("files.check.shop", lang, name=shop.name_in(lang), today=settings.today, **counts)
    if odd := [key for key, o in shop.orders.items() if o.option not in shop.products[o.product_id].options]:
        yield "note", say("files.check.options", lang, count=len(odd), orders=", ".join(odd[:_MOST_NAMED]))
    grade = shop.rules.waiver_grade
    if shop.rules.waivers_per_month and grade and all(c.grade != grade for c in shop.customers.values()):
        yield "note", say("files.check.grade", lang, grade=grade)


def _documents(settings: Settings, index: PolicyIndex, lang: Lang) -> Iterator[Line]:
    documents, chunks = index.library.documents(), index.preview(Splitting())
    yield "passed", say("files.check.documents", lang, documents=len(documents), chunks=len(chunks))
    for title in sorted({d.title for d in documents} - {c.doc_title for c in chunks if c.article}):
        yield "note", say("files.check.no_articles", lang, title=title)
    if (settings.data / "rules.toml").exists():
        for drift in find_drift(documents, load_rules(settings.data)):
            yield "note", drift.message(lang)
    places = {("", "")} | {(chunk.doc_title, chunk.article) for chunk in chunks}
    if lost := [
        q for q in load_questions(settings.data / QUESTIONS_FILE) if (q.doc_title, q.article) not in places
    ]:
        yield "note", say("files.check.questions", lang, file=QUESTIONS_FILE, count=len(lost))


def _index(settings: Settings, index: PolicyIndex, lang: Lang) -> Iterator[Line]:
    status = index.status(settings.embedding_model if settings.model_kind == "gemini" else None)
    if status.damaged:
        yield "failed", status.message(lang)
        return
    index.probe()
    yield "passed" if status.state == "ready" else "note", status.message(lang)
