"""Entities as a reader sees them: a name, and a page to look at."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from eleval.comparison.panel import HEDGE
from eleval.corpus.ids import MESH, NIL, WIKIDATA, normalise, title_language
from eleval.scores.shards import Job


class Entity(NamedTuple):
    id: str
    name: str | None
    url: str | None


def describe_entities(keys: Sequence[str], job: Job, stated: Mapping[str, str]) -> list[Entity]:
    """`stated` are the gold's own names, for entities that the knowledge base does not name."""
    titles = job.settings.ids != "verbatim"
    return [
        Entity(key.lstrip(HEDGE), None, None)
        if key == NIL or key.startswith(HEDGE)
        else Entity(key, name or stated.get(key), _url(key, titles))
        for key, name in zip(keys, job.facts.names(keys), strict=True)
    ]


def _url(key: str, titles: bool) -> str | None:
    space = normalise(key, verbatim=not titles).space or ""
    if space == WIKIDATA:
        return f"https://www.wikidata.org/wiki/{key}"
    if space == MESH:
        return f"https://id.nlm.nih.gov/mesh/{key}"
    if key.startswith("http://"):
        return key
    if not titles or not title_language(space):
        return None
    # A title starts with a capital, so small letters before a colon name its edition.
    language, _, title = key.partition(":")
    if not (
        title and language.isascii() and language.replace("-", "").isalpha() and language.islower()
    ):
        language, title = "en", key
    page = f"?{title}" if title.startswith("curid=") else f"wiki/{quote(title.replace(' ', '_'))}"
    return f"https://{language}.wikipedia.org/{page}"
