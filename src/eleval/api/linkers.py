"""What `LINKER` may be, and the options that go with each kind."""

import math
import os
import re
from collections.abc import Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypedDict

from eleval.api.facts import files_behind, open_facts
from eleval.files.source import PathLike, Source
from eleval.linkers.function import Function, LinkFunction, import_function
from eleval.linkers.journal import FORMAT
from eleval.linkers.linker import Linker
from eleval.linkers.questions import Question
from eleval.linkers.secrets import shown
from eleval.problems import InputError, Note, need_extra
from eleval.settings import Convention, IdRule, Task, check_choice

if TYPE_CHECKING:
    from eleval.linkers.candidates import Candidates, Lexicon

DEFAULT_K = 30
DEFAULT_RETRIES = 3
MAX_CONCURRENCY = 256
MAX_TIMEOUT = 86_400


class CandidateOptions(TypedDict, total=False):
    """Where candidates come from. `dictionary_format` is --from."""

    dictionary: PathLike | None
    k: int | None
    kb: PathLike | None
    inlinks: PathLike | None
    ids: IdRule | None
    dictionary_format: str | None
    skip_malformed: bool | None


class LinkerOptions(CandidateOptions, total=False):
    """The options of `eleval link` and `eleval serve`. `parameters` is --param."""

    model: str | None
    prompt: PathLike | None
    parameters: Mapping[str, Any] | None
    offsets: Convention | None
    concurrency: int | None
    timeout: float | None
    retries: int | None


@dataclass(frozen=True)
class _Kind:
    target: str
    options: tuple[str, ...]
    concurrency: int = 1
    timeout: float = 60


_READING = "kb", "inlinks", "ids", "dictionary_format", "skip_malformed"
_WEB = "concurrency", "timeout", "retries"
# Models are slow to load and to write, and REL's server takes one request at a time.
_KINDS = {
    "dictionary": _Kind("PATH", _READING),
    "python": _Kind("MODULE:FUNCTION", ("dictionary", "offsets", "concurrency")),
    "command": _Kind("CMD", ("dictionary", "offsets", "timeout"), timeout=300),
    "nif": _Kind("URL", (*_WEB, "offsets"), 4),
    "spotlight": _Kind("URL", (*_WEB, "parameters"), 4),
    "rel": _Kind("URL", _WEB),
    "chat": _Kind("URL", (*_WEB, "dictionary", "model", "prompt", "parameters"), 4, 300),
}
_FLAGS = {"dictionary_format": "from", "parameters": "param", "skip_malformed": "skip-malformed"}


class Setup:
    """A linker, ready for `questions`; without them, for any text."""

    def __init__(
        self,
        linker: str | LinkFunction,
        task: Task,
        options: LinkerOptions,
        questions: list[Question] | None = None,
    ) -> None:
        self.task, self._options, self._questions = task, options, questions
        self._kind, self._target = _parse(linker)
        self.name = shown(f"{self._kind}:{self._target}")
        self.notes: list[Note] = []
        self._k = _check(self._kind, task, options)
        self.linker = self._open(linker)
        self.linker.concurrency = options.get("concurrency") or _KINDS[self._kind].concurrency
        dictionary = options.get("dictionary")
        self._candidates = self._load(dictionary) if dictionary else None

    def offer(self, questions: list[Question]) -> None:
        if self._candidates:
            self._candidates.offer(questions, self._k)

    def record(self) -> dict[str, Any]:
        """What each document of the run says of its linker."""
        record = {"format": FORMAT, "name": self.name, "task": self.task, **self.linker.settings()}
        record |= {"k": self._k} if self._candidates else {}
        for name in ("dictionary", "kb", "inlinks", "ids", "offsets"):
            if value := self._options.get(name):
                record[name] = shown(str(value))
        return record | {"concurrency": self.linker.concurrency}

    def _open(self, linker: str | LinkFunction) -> Linker:
        options, kind, target = self._options, self._kind, self._target
        offsets, timeout = options.get("offsets"), options.get("timeout") or _KINDS[kind].timeout
        if kind == "python":
            return Function(linker if callable(linker) else import_function(target), offsets)
        if kind == "command":
            from eleval.linkers.command import Command

            return Command(target, timeout, offsets)
        if kind == "dictionary":
            need_extra("ahocorasick_rs", "baseline")
            from eleval.linkers.baseline import Baseline

            return Baseline(self._load(target), self.task)

        from eleval.linkers import annotators, chat, prompts
        from eleval.linkers.service import Connection

        retries, parameters = options.get("retries"), dict(options.get("parameters") or {})
        retries = DEFAULT_RETRIES if retries is None else retries
        connection = Connection(target, timeout, retries, parameters, offsets)
        if kind == "chat":
            path, task = options.get("prompt"), self.task
            prompt = (
                prompts.read_template(Source.of(path), task) if path else prompts.DEFAULTS[task]
            )
            return chat.Chat(connection, task, options.get("model"), prompt)
        if kind == "spotlight":
            return annotators.Spotlight(connection, self.task)
        return annotators.Nif(connection) if kind == "nif" else annotators.Rel(connection)

    def _load(self, path: PathLike) -> "Candidates":
        from eleval.linkers.candidates import among_spans, perhaps_in_texts

        needed = perhaps_in_texts if self.task == "linking" else among_spans
        wanted = None if self._questions is None else needed(self._questions)
        candidates = open_lexicon(path, self._options).load(wanted)
        self.notes += candidates.notes
        return candidates


def open_lexicon(path: PathLike, options: CandidateOptions) -> "Lexicon":
    from eleval.api.dictionaries import open_dictionary
    from eleval.linkers.candidates import Lexicon

    ids, inlinks = options.get("ids"), options.get("inlinks")
    return Lexicon(
        open_dictionary(path, options.get("dictionary_format"), ids),
        open_facts(options.get("kb"), ids, None),
        Source.of(inlinks) if inlinks else None,
        ids,
        bool(options.get("skip_malformed")),
    )


def input_files(options: Mapping[str, Any], linker: str | LinkFunction = "") -> list[Path]:
    """Those that no output may replace."""
    names = [options.get(name) for name in ("dictionary", "kb", "inlinks", "prompt")]
    kind, target = _parse(linker) if linker else ("", "")
    if kind == "dictionary":
        names.append(target)
    elif kind == "python":
        module = target.rpartition(":")[0]
        names.append(module if module.endswith(".py") else f"{module.replace('.', '/')}.py")
    elif kind == "command":  # A folder in it is no input: the run may well go there.
        words = re.split(r"""[\s=:'"]+""", target)
        names += [word for word in words if os.path.isfile(word)]  # noqa: PTH113 (words can be long)
    return [file for name in names if name for file in files_behind(name)]


def check_candidate_options(options: CandidateOptions, shape: type = CandidateOptions) -> int:
    """Gives k."""
    if strange := options.keys() - shape.__annotations__.keys():
        raise TypeError(f"unknown option {min(strange)!r}")
    for name, value in options.items():
        if value == "":  # Taking the default for it would pass unnoticed.
            raise InputError(f"--{_FLAGS.get(name, name)} is empty; give a value, or leave it out")
    if options.get("ids") is not None:
        check_choice("ids", options["ids"], IdRule)
    _check_range(options, "k", 1, math.inf)
    return options.get("k") or DEFAULT_K


def refuse_unused(options: Mapping[str, Any], usable: tuple[str, ...], where: str) -> None:
    if options.get("dictionary") and "dictionary" in usable:
        usable += (*_READING, "k")
    for name, value in options.items():
        if value is not None and value is not False and name not in usable:
            lacking = "dictionary" in usable and name in (*_READING, "k")
            reason = "without --dictionary" if lacking else where
            raise InputError(f"--{_FLAGS.get(name, name)} has no effect {reason}; leave it out")


def _parse(linker: str | LinkFunction) -> tuple[str, str]:
    if callable(linker):
        named = linker if hasattr(linker, "__qualname__") else type(linker)
        return "python", f"{named.__module__}:{named.__qualname__}"
    kind, _, target = linker.partition(":")
    if kind.lower() not in _KINDS or not target.strip():
        forms = ", ".join(f"{name}:{kind.target}" for name, kind in _KINDS.items())
        raise InputError(f"the linker must be one of {forms}")
    return kind.lower(), target.strip()


def _check(kind: str, task: Task, options: LinkerOptions) -> int:
    k = check_candidate_options(options, LinkerOptions)
    check_choice("task", task, Task)
    if options.get("offsets") is not None:
        check_choice("offsets", options["offsets"], Convention)
    refuse_unused(options, _KINDS[kind].options, f"on a linker of the kind {kind}:")
    if options.get("dictionary") and task != "disambiguation":
        raise InputError("--dictionary gives candidates for given spans; add --task disambiguation")
    _check_range(options, "concurrency", 1, MAX_CONCURRENCY)
    _check_range(options, "retries", 0, 100)
    _check_range(options, "timeout", 0.001, MAX_TIMEOUT)
    return k


def _check_range(options: Mapping[str, Any], name: str, least: float, most: float) -> None:
    if (value := options.get(name)) is not None and not least <= value <= most:
        upper = "up" if most == math.inf else f"to {most:,}"
        raise InputError(f"--{name} is {value:g}; give a number from {least:g} {upper}")
