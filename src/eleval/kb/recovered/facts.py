"""A catalog benchmark's facts, derived at first use and cached."""

import hashlib
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path

import msgspec

from eleval.catalog.entries import File, fact_files, load_catalog
from eleval.catalog.fetching import UnavailableError, cache_folder, fetch
from eleval.files.output import whole_file
from eleval.kb.facts import Facts, Strings, Truths
from eleval.kb.recovered.evidence import Evidence, Usage, gather
from eleval.kb.types import LOCATIONS, has_type

REVISION = 2  # Of the rules in `evidence`. It names the cached files, and is in the signature.
_UNSEEN = Usage()


class CatalogFacts(Facts):
    """These facts have gaps, and what they do not settle is None."""

    def __init__(self, evidence: Evidence, signature: str) -> None:
        self._evidence, self.signature = evidence, signature

    def names(self, entities: Strings) -> Sequence[str | None]:
        return list(map(self._evidence.names.get, entities))

    def types(self, entities: Strings) -> Sequence[str | None]:
        types, kinds = self._evidence.types, self._evidence.kinds
        return [
            f"{types.get(e, '')}|{kinds[e]}".lstrip("|") if e in kinds else types.get(e)
            for e in entities
        ]

    def is_demonym(self, texts: Strings) -> Truths:
        return [usage.demonym for usage in self._usages(texts)]

    def top_is_location(self, texts: Strings) -> Truths:
        return [usage.location for usage in self._usages(texts)]

    def is_top(self, texts: Strings, entities: Strings) -> Truths:
        return list(map(self._is_top, self._usages(texts), entities))

    def is_rare(self, texts: Strings, entities: Strings) -> Truths:
        return list(map(self._is_rare, self._usages(texts), entities))

    def outranks(self, texts: Strings, entities: Strings, others: Strings) -> Truths:
        answers = super().outranks(texts, entities, others)
        rows = zip(self._usages(texts), entities, others, answers, strict=True)
        return [
            False if other in usage.no_rarer.get(entity, ()) else answer
            for usage, entity, other, answer in rows
        ]

    def _usages(self, texts: Strings) -> list[Usage]:
        return [self._evidence.texts.get(text, _UNSEEN) for text in texts]

    def _is_top(self, usage: Usage, entity: str) -> bool | None:
        located = has_type(self._evidence.types.get(entity), LOCATIONS)
        if usage.linked is False or (located and usage.location is False):
            return False
        return usage.top.get(entity, False if usage.closed else None)

    def _is_rare(self, usage: Usage, entity: str) -> bool | None:
        is_top = self._is_top(usage, entity)
        if is_top or usage.linked is False or entity in usage.favourites:
            return False
        return True if is_top is False and usage.linked else None


def catalog_facts(benchmark: str) -> CatalogFacts:
    """From all of the benchmark's files or none, so that the cache has no part in a score."""
    files = fact_files(benchmark)
    sums = " ".join([str(REVISION), *(file.sha256 for file in files)])
    signature = f"catalog-{hashlib.sha256(sums.encode()).hexdigest()[:8]}"
    path = cache_folder() / "facts" / f"{signature}.msgpack"
    with suppress(OSError, msgspec.MsgspecError, UnicodeDecodeError):
        digest, content = msgspec.msgpack.decode(path.read_bytes(), type=tuple[bytes, bytes])
        if hashlib.sha256(content).digest() == digest:
            return CatalogFacts(msgspec.msgpack.decode(content, type=Evidence), signature)
    evidence = _derive(files)
    _save(msgspec.msgpack.encode(evidence), path)
    return CatalogFacts(evidence, signature)


def _derive(files: list[File]) -> Evidence:
    benchmarks = load_catalog().benchmarks
    statistics, cases, baselines = (
        [file for file in files if file.path.endswith(f".{kind}.jsonl")]
        for kind in ("benchmark_statistics", "eval_cases", "linked_articles")
    )
    try:
        labels = [(fetch(file), fetch(benchmarks[file.benchmark].file)) for file in statistics]
        return gather(labels, map(fetch, cases), map(fetch, baselines))
    except UnavailableError as error:
        cause = f"{error.cause}, or pass --kb none to go without the benchmark's facts"
        raise UnavailableError(cause, error.source) from None


def _save(content: bytes, path: Path) -> None:
    with suppress(OSError):  # `whole_file` names the cause.
        path.parent.mkdir(exist_ok=True)
    with whole_file(path) as draft:
        draft.write_bytes(msgspec.msgpack.encode((hashlib.sha256(content).digest(), content)))
