"""The command line: a thin layer over the Python API, and the only place that prints or exits.

Commands import the API inside their functions, so that `eleval --help` starts quickly.
"""

from eleval.cli.app import main

__all__ = ["main"]
