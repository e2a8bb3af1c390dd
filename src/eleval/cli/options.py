"""Options that mean the same in every command."""

from dataclasses import asdict, dataclass
from typing import TYPE_CHECKING, Annotated, cast

from cyclopts import Parameter

from eleval.selection import Kind
from eleval.settings import Convention, Grouping, IdRule, NilMode, Protocol, Task

if TYPE_CHECKING:
    from eleval import Options


@Parameter(name="*")
@dataclass(frozen=True, kw_only=True)
class ScoringOptions:
    """
    Parameters
    ----------
    protocol
        How predictions are matched to labels and judged.
    nil
        Whether mentions of unknown entities must be found too.
    task
        Disambiguation is for systems that were given the spans.
    kb
        A knowledge base, for titles, redirects, types and the kinds of wrong link: a built file,
        a folder of tables, wikidata (looks ids up online), or none.
    type
        Require only the labels of this entity type, by id or name. Can be repeated.
    kind
        Require only the labels of this kind. Can be repeated.
    measures
        GERBIL's or neleval's measures, such as gerbil:a2kb-weak, neleval:b_cubed or neleval:all.
    type_weights
        A file of partial credit for wrong types, for neleval's typed measures.
    by
        Also give neleval's measures for each document or type, with macro and micro averages.
    threshold
        Keep only the predictions with at least this score.
    only_answered
        Score only the documents that the run has.
    ids
        Whether bare ids follow the rules for Wikipedia titles, or stand as they are.
    offsets
        How the runs count offsets, where their content does not prove it.
    gold_offsets
        The same for the gold.
    run_format
        The format of the runs, where their content does not show it.
    gold_format
        The same for the gold.
    scheduler
        The address of a Dask scheduler, whose workers then share the shards.
    """

    protocol: Protocol = "fair"
    nil: NilMode = "ignore"
    task: Task = "linking"
    kb: str | None = None
    type: tuple[str, ...] = ()
    kind: tuple[Kind, ...] = ()
    measures: Annotated[tuple[str, ...], Parameter(name="--measure", consume_multiple=True)] = ()
    type_weights: str | None = None
    by: Grouping | None = None
    threshold: float | None = None
    only_answered: bool = False
    ids: IdRule | None = None
    offsets: Convention | None = None
    gold_offsets: Convention | None = None
    run_format: Annotated[str | None, Parameter(name="--from")] = None
    gold_format: Annotated[str | None, Parameter(name="--gold-from")] = None
    scheduler: str | None = None

    def for_api(self) -> "Options":
        return cast("Options", asdict(self))


DEFAULTS = ScoringOptions()
