"""From options to the analyses of a job. A plain job never imports this."""

from typing import TYPE_CHECKING

from eleval.files.source import Source
from eleval.measures.names import Neleval, find_measures
from eleval.measures.neleval import is_weighted
from eleval.measures.type_weights import read_type_weights
from eleval.problems import InputError
from eleval.scores.analyses.protocols import HEADLINE_MEASURES
from eleval.scores.analyses.request import Analyses
from eleval.settings import Grouping, check_choice

if TYPE_CHECKING:
    from eleval.api.jobs import Options


def plan_analyses(options: "Options") -> Analyses:
    names, path, by = options.get("measures", ()), options.get("type_weights"), options.get("by")
    names = [names] if isinstance(names, str) else list(names or ())
    all_protocols = options.get("all_protocols", False)
    measures = find_measures([*names, *(HEADLINE_MEASURES if all_protocols else ())])
    nelevals = [measure for measure in measures.values() if isinstance(measure, Neleval)]
    weights = read_type_weights(Source.of(path)) if path else {}
    if weights and not any(is_weighted(measure, weights) for measure in nelevals):
        cure = "add one, such as --measure neleval:strong_typed_all_match"
        raise InputError(f"--type-weights applies to neleval's typed set measures; {cure}")
    if by is not None:
        check_choice("by", by, Grouping)
        if not nelevals:
            raise InputError("--by applies to neleval's measures; add --measure neleval:all")
    ks = sorted(set(options.get("recall_at") or ()))
    if ks and ks[0] < 1:
        raise InputError(f"--recall-at is {ks[0]}; give numbers of candidates from 1 up")
    return Analyses(measures, weights, by, options.get("curve", False), ks, all_protocols)
