"""The command as a process of its own."""

import gc
import os
import sys


def run() -> None:
    # Jobs make many objects and few cycles, and at the end the system frees them all at once.
    gc.set_threshold(200_000)
    # Idle BLAS threads spin, and cost more than they gain here. Users' linkers may need them.
    if sys.argv[1:2] not in (["link"], ["serve"]):
        os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")
    try:
        from eleval.cli import main

        main()
    except KeyboardInterrupt:  # While Python was still importing.
        sys.exit(130)
    finally:
        gc.freeze()


if __name__ == "__main__":
    run()
