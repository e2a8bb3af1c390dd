"""The commands together, and how errors become messages and exit codes."""

import io
import os
import sys
from collections.abc import Sequence
from typing import NoReturn

from cyclopts import App, CycloptsError, Parameter

from eleval.cli.signals import stop_as_on_ctrl_c
from eleval.problems import InputError
from eleval.version import __version__

BAD_INPUT = 2
INTERRUPTED = 130
PIPE_CLOSED = 141

app = App(
    name="eleval",
    help="Evaluate entity linkers: fair scores, and the errors behind them.",
    version=__version__,
    default_parameter=Parameter(negative=()),
    help_format="plaintext",
    result_action="return_value",
)

# Each is imported when it is called.
_COMMANDS = {
    "demo": ("demo:demo", "Score two systems on a small bundled sample. Works offline."),
    "score": ("score:score", "Score runs against a benchmark, and show the errors."),
    "check": ("check:check", "List every fault of a benchmark or a run."),
    "convert": ("convert:convert", "Write a benchmark or a run in another format."),
    "compare": ("compare:compare", "Intervals, significance, and where systems differ."),
    "report": ("report:report", "Write one HTML file that shows why linkers fail."),
    "profile": ("profile:profile", "Describe benchmarks: size, types, difficulty and biases."),
    "dictionary": ("dictionary:dictionary", "Measure dictionaries: coverage, ambiguity, recall."),
    "prepare": ("prepare:prepare", "Write a benchmark's spans and candidates, without answers."),
    "link": ("link:link", "Run a linker on a benchmark."),
    "serve": ("serve:serve", "Offer a linker as a NIF web service."),
    "kb": ("kb:app", "Build and inspect knowledge bases."),
    "data": ("data:app", "List and fetch standard benchmarks and published runs."),
}
for _order, (_name, (_target, _help)) in enumerate(_COMMANDS.items()):
    app.command(f"eleval.cli.{_target}", name=_name, help=_help, sort_key=_order)


@stop_as_on_ctrl_c()
def main(arguments: Sequence[str] | None = None) -> NoReturn:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="replace")
    try:
        status = app(arguments, exit_on_error=False)
        sys.stdout.flush()
    except CycloptsError:
        status = BAD_INPUT  # Cyclopts has printed the message.
    except InputError as error:
        print(f"error: {error}", file=sys.stderr)
        status = BAD_INPUT
    except KeyboardInterrupt:
        status = INTERRUPTED
    except BrokenPipeError:  # As in `eleval … | head`.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        status = PIPE_CLOSED
    sys.exit(status or 0)
