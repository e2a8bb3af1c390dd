"""Entities as a reader sees them: the id as it is written, a name, and a page to look at."""

from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple
from urllib.parse import quote

from eleval.comparison.panel import HEDGE
from eleval.corpus.ids import MESH, NIL, WIKIDATA, normalise, title_language
from eleval.kb.spellings import Spellings
from eleval.scores.shards import Job


class Entity(NamedTuple):
    id: str
    name: str | None
    url: str | None


def as_written(keys: Iterable[str], written: Iterable[str], ids: Spellings) -> dict[str, str]:
    """A spelling of each key. A title or redirect that leads to it is none."""
    pairs = dict.fromkeys(zip(keys, written, strict=True))
    return {key: id.strip() for key, id in pairs if key == id or key == ids.id(id).key}


def describe_entities(
    keys: Sequence[str], job: Job, written: Mapping[str, str], stated: Mapping[str, str]
) -> list[Entity]:
    """`stated` are the gold's own names, for entities that the knowledge base does not name."""
    return [
        Entity(key.lstrip(HEDGE), None, None)  # Some spellings of NIL hold the mention's words.
        if key == NIL or key.startswith(HEDGE)
        else _entity(key, written.get(key, key), name or stated.get(key), job)
        for key, name in zip(keys, job.facts.names(keys), strict=True)
    ]


def _entity(key: str, written: str, name: str | None, job: Job) -> Entity:
    rule = job.settings.ids
    id = normalise(written, verbatim=rule == "verbatim")
    if id.space == WIKIDATA:
        return Entity(written, name, f"https://www.wikidata.org/wiki/{key}")
    if id.space == MESH:
        return Entity(written, name, f"https://id.nlm.nih.gov/mesh/{key}")
    # A bare id may be a private one, which a click must not send to Wikipedia.
    titles = rule == "titles" or (rule is None and job.gold.titles)
    if title_language(id.space or "") and (titles or not id.bare):
        return Entity(written, name or (None if id.bare else key), _wikipedia_url(key))
    iri = written.strip("<>")
    return Entity(written, name, iri if iri.startswith(("http://", "https://")) else None)


def _wikipedia_url(key: str) -> str:
    # A title starts with a capital, so small letters before a colon name its edition.
    language, _, title = key.partition(":")
    if not (
        title and language.isascii() and language.replace("-", "").isalpha() and language.islower()
    ):
        language, title = "en", key
    return f"https://{language}.wikipedia.org/wiki/{quote(title.replace(' ', '_'))}"
