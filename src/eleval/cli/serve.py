"""`eleval serve`."""

import sys

from eleval.cli.linker_options import (
    LINKER_DEFAULTS,
    NO_CANDIDATES,
    CandidateOptions,
    LinkerOptions,
)
from eleval.problems import Note
from eleval.settings import Task


def serve(
    linker: str,
    /,
    *,
    task: Task = "linking",
    host: str = "127.0.0.1",
    port: int = 8080,
    max_bytes: int = 10_000_000,
    candidates: CandidateOptions = NO_CANDIDATES,
    options: LinkerOptions = LINKER_DEFAULTS,
) -> None:
    """Offer a linker as a NIF web service that GERBIL and ELEVANT can call.

    Parameters
    ----------
    linker
        dictionary:PATH, python:MODULE:FUNCTION, command:CMD, or nif:, spotlight:, rel: or chat:URL.
    task
        Disambiguation links the spans of each request (GERBIL's D2KB); linking finds its own.
    host
        The address to listen on. Anyone who reaches it can use the linker.
    port
        The port to listen on; 0 picks a free one.
    max_bytes
        The size of the largest request that is accepted.
    """
    from eleval.api import serving
    from eleval.views.linking import show_notes

    def announce(url: str, notes: list[Note]) -> None:
        sys.stderr.write(show_notes(notes))
        print(f"Serving {task} at {url}", flush=True)

    serving.serve(
        linker,
        task=task,
        host=host,
        port=port,
        max_bytes=max_bytes,
        on_ready=announce,
        **candidates.for_api(),
        **options.for_api(),
    )
