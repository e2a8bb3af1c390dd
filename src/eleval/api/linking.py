"""Running a linker on a benchmark."""

from contextlib import closing
from pathlib import Path
from typing import Unpack

from eleval.api.inputs import Input
from eleval.api.linkers import LinkerOptions, Setup, input_files
from eleval.api.preparing import check_output, open_questions
from eleval.files.source import PathLike
from eleval.linkers.function import LinkFunction
from eleval.linkers.journal import journal_path
from eleval.linkers.running import Run, run_linker
from eleval.settings import Convention, Task


def link(
    linker: str | LinkFunction,
    benchmark: Input,
    output: PathLike | None = None,
    *,
    task: Task | None = None,
    keep_going: bool = False,
    gold_format: str | None = None,
    gold_offsets: Convention | None = None,
    **options: Unpack[LinkerOptions],
) -> Run:
    """Run a linker, such as "nif:URL" or a function, on a benchmark whose gold it never sees.

    The task is linking, unless the benchmark is the result of `prepare`. If a document fails,
    this raises `UnfinishedError`; with an `output`, the same call then goes on where it stopped.
    """
    asked = open_questions(benchmark, task, gold_format, gold_offsets)
    path = None if output is None else Path(output).expanduser()
    if path:
        inputs = [*asked.files, *input_files(options, linker)]
        check_output(path, inputs)
        check_output(journal_path(path), inputs)
    setup = Setup(linker, asked.task, options, asked.questions)
    setup.offer(asked.questions)
    with closing(setup.linker):
        run = run_linker(setup.linker, setup.record(), asked.questions, path, keep_going)
    run.notes[:0] = asked.notes + setup.notes
    return run
