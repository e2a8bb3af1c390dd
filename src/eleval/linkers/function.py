"""A Python function as a linker."""

import sys
import time
import traceback
from collections.abc import Callable, Mapping
from functools import reduce
from importlib import import_module
from pathlib import Path
from typing import Any

import msgspec

from eleval.formats.objects import in_memory
from eleval.linkers.linker import Answer, Linker, LinkError
from eleval.linkers.questions import Question
from eleval.linkers.replies import checked, read_plain
from eleval.linkers.secrets import shown
from eleval.problems import InputError, quote
from eleval.settings import Convention

LinkFunction = Callable[[dict[str, Any]], Any]


class Function(Linker):
    def __init__(self, function: LinkFunction, offsets: Convention | None) -> None:
        self._function, self._offsets = function, offsets

    def answer(self, question: Question) -> Answer:
        document = msgspec.to_builtins(question)
        started = time.perf_counter()
        try:
            result = self._function(document)
            if not (result is None or isinstance(result, Mapping) or hasattr(result, "ents")):
                result = {"mentions": list(result)}
        except (Exception, SystemExit) as error:
            raise LinkError(_described(error)) from error
        seconds = time.perf_counter() - started
        if result is None:
            raise LinkError("the function returned None; return a list of mentions, or []")
        try:
            reply = read_plain(in_memory("reply", [result]).whole(), question)
        except InputError as error:
            raise LinkError(error.cause) from None
        return msgspec.structs.replace(checked(reply, question, self._offsets), seconds=seconds)


def import_function(target: str) -> LinkFunction:
    """MODULE:FUNCTION, where the module may lie in the current folder, or FILE.py:FUNCTION."""
    module, _, name = target.rpartition(":")
    if not module or not name:
        raise InputError(f"{quote(target)} names no function; write python:MODULE:FUNCTION")
    folder, file = Path.cwd(), None
    if module.endswith(".py"):
        file = Path(module).expanduser().resolve()
        folder, module = file.parent, file.stem
    if str(folder) not in sys.path:
        sys.path.insert(0, str(folder))
    try:
        loaded = import_module(module)
        if file and Path(getattr(loaded, "__file__", None) or "").resolve() != file:
            raise ImportError(
                f"the name {module} leads to another module; check or rename the file"
            )
        function: object = reduce(getattr, name.split("."), loaded)
    except (Exception, SystemExit) as error:
        raise InputError(
            f"cannot be loaded: {shown(_described(error))}", f"python:{target}"
        ) from error
    if not callable(function):
        raise InputError("this is no function; name one that takes a document", f"python:{target}")
    return function


def _described(error: BaseException) -> str:
    """With the last line of the user's code that it passed."""
    frames = traceback.extract_tb(error.__traceback__)[1:]
    own = [frame for frame in frames if "importlib" not in frame.filename]
    place = f" ({Path(own[-1].filename).name}:{own[-1].lineno})" if own else ""
    return f"{type(error).__name__}: {error}{place}"
