"""Ending a job in good order when CI cancels it or its terminal closes."""

import signal
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager


@contextmanager
def stop_as_on_ctrl_c() -> Iterator[None]:
    """So that child processes are ended and scratch files removed."""
    with ExitStack() as stack:
        for sign in signal.Signals:
            # `nohup` has SIGHUP ignored, and Windows has none.
            if sign.name in ("SIGTERM", "SIGHUP") and signal.getsignal(sign) == signal.SIG_DFL:
                signal.signal(sign, signal.default_int_handler)
                stack.callback(signal.signal, sign, signal.SIG_DFL)
        yield
