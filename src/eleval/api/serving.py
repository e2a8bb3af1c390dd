"""Offering a linker as a NIF web service."""

import logging
import socket
from collections.abc import Callable
from contextlib import closing
from typing import Unpack

from eleval.api.linkers import LinkerOptions, Setup
from eleval.linkers.function import LinkFunction
from eleval.linkers.server import NifService
from eleval.problems import InputError, Note, need_extra
from eleval.settings import Task


def serve(
    linker: str | LinkFunction,
    *,
    task: Task = "linking",
    host: str = "127.0.0.1",
    port: int = 8080,
    max_bytes: int = 10_000_000,
    on_ready: Callable[[str, list[Note]], None] | None = None,
    **options: Unpack[LinkerOptions],
) -> None:
    """Answer NIF requests until Ctrl-C. `on_ready` gets the URL, and the notes on the linker."""
    need_extra("waitress", "serve")
    from waitress.server import create_server

    if max_bytes < 1:
        raise InputError(f"--max-bytes is {max_bytes}; give a number from 1 up")
    with _listen(host, port) as listener:
        setup = Setup(linker, task, options)
        # Requests that wait for their turn are no fault.
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)
        server = create_server(
            NifService(setup.linker, task, setup.offer),
            sockets=[listener],
            threads=setup.linker.concurrency,
            max_request_body_size=max_bytes + 1,  # The first size that it refuses.
        )
        if on_ready:
            name = f"[{host}]" if ":" in host else host
            on_ready(f"http://{name}:{listener.getsockname()[1]}/", setup.notes)
        with closing(setup.linker), closing(server):
            server.run()


def _listen(host: str, port: int) -> socket.socket:
    """Before the linker is loaded, which can take minutes."""
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        if not host:  # That would be every interface, and is likely an unset variable.
            raise OSError("no host")
        return socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        cause = f"cannot listen on {host}:{port} ({error}); choose another --host or --port"
        raise InputError(cause) from None
