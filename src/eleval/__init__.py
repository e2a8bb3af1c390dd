"""Evaluate entity linkers: fair scores, and the errors behind them."""

from importlib import import_module
from typing import TYPE_CHECKING

from eleval.version import __version__

if TYPE_CHECKING:
    from eleval.api.checking import check
    from eleval.api.converting import convert
    from eleval.api.jobs import Options
    from eleval.api.scoring import score, score_all, score_labels
    from eleval.problems import InputError
    from eleval.scores.leaderboard import Leaderboard
    from eleval.scores.result import Result

__all__ = [
    "InputError",
    "Leaderboard",
    "Options",
    "Result",
    "__version__",
    "check",
    "convert",
    "score",
    "score_all",
    "score_labels",
]

# Loaded on first use, so that `eleval --help` does not wait for NumPy.
_HOMES = {
    "InputError": "problems",
    "Leaderboard": "scores.leaderboard",
    "Options": "api.jobs",
    "Result": "scores.result",
    "check": "api.checking",
    "convert": "api.converting",
    "compare": "api.comparing",
    "dictionary": "api.dictionaries",
    "profile": "api.profiling",
    "build_kb": "api.knowledge",
    "kb_info": "api.knowledge",
    "kb_lookup": "api.knowledge",
    "export_dictionary": "api.knowledge",
    "report": "api.reporting",
    "prepare": "api.preparing",
    "link": "api.linking",
    "score": "api.scoring",
    "score_all": "api.scoring",
    "score_labels": "api.scoring",
}

if not TYPE_CHECKING:

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'eleval' has no attribute {name!r}")
        return getattr(import_module(f"eleval.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
