"""Evaluate entity linkers: fair scores, and the errors behind them."""

from importlib import import_module
from typing import TYPE_CHECKING

from eleval.version import __version__ as __version__

if TYPE_CHECKING:
    from eleval.api.checking import check as check
    from eleval.api.comparing import compare as compare
    from eleval.api.converting import convert as convert
    from eleval.api.dictionaries import dictionary as dictionary
    from eleval.api.jobs import Options as Options
    from eleval.api.knowledge import build_kb as build_kb
    from eleval.api.knowledge import export_dictionary as export_dictionary
    from eleval.api.knowledge import kb_info as kb_info
    from eleval.api.knowledge import kb_lookup as kb_lookup
    from eleval.api.linkers import LinkerOptions as LinkerOptions
    from eleval.api.linking import link as link
    from eleval.api.preparing import prepare as prepare
    from eleval.api.profiling import profile as profile
    from eleval.api.reporting import Report as Report
    from eleval.api.reporting import report as report
    from eleval.api.scoring import score as score
    from eleval.api.scoring import score_all as score_all
    from eleval.api.scoring import score_labels as score_labels
    from eleval.api.serving import serve as serve
    from eleval.checks.report import FileReport as FileReport
    from eleval.comparison.result import Comparison as Comparison
    from eleval.dictionaries.records import DictionaryAnalysis as DictionaryAnalysis
    from eleval.linkers.prepared import Prepared as Prepared
    from eleval.linkers.running import Run as Run
    from eleval.linkers.running import UnfinishedError as UnfinishedError
    from eleval.problems import InputError as InputError
    from eleval.problems import Note as Note
    from eleval.profiles.records import Profiles as Profiles
    from eleval.scores.leaderboard import Leaderboard as Leaderboard
    from eleval.scores.result import Result as Result
else:
    # Loaded on first use, so that `eleval --help` does not wait for NumPy.
    _HOMES = {
        "check": "api.checking",
        "compare": "api.comparing",
        "convert": "api.converting",
        "dictionary": "api.dictionaries",
        "Options": "api.jobs",
        "build_kb": "api.knowledge",
        "export_dictionary": "api.knowledge",
        "kb_info": "api.knowledge",
        "kb_lookup": "api.knowledge",
        "LinkerOptions": "api.linkers",
        "link": "api.linking",
        "prepare": "api.preparing",
        "profile": "api.profiling",
        "Report": "api.reporting",
        "report": "api.reporting",
        "score": "api.scoring",
        "score_all": "api.scoring",
        "score_labels": "api.scoring",
        "serve": "api.serving",
        "FileReport": "checks.report",
        "Comparison": "comparison.result",
        "DictionaryAnalysis": "dictionaries.records",
        "Prepared": "linkers.prepared",
        "Run": "linkers.running",
        "UnfinishedError": "linkers.running",
        "InputError": "problems",
        "Note": "problems",
        "Profiles": "profiles.records",
        "Leaderboard": "scores.leaderboard",
        "Result": "scores.result",
    }
    __all__ = ["__version__", *_HOMES]

    def __getattr__(name: str) -> object:
        if name not in _HOMES:
            raise AttributeError(f"module 'eleval' has no attribute {name!r}")
        return getattr(import_module(f"eleval.{_HOMES[name]}"), name)

    def __dir__() -> list[str]:
        return __all__
